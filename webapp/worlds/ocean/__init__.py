"""The Ocean in the browser."""
