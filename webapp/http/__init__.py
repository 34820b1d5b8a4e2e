"""The listening HTTP server: our own, or gunicorn, whose settings the manual names."""
