"""The soup search page."""
