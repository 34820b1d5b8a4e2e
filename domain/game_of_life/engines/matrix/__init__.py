"""The engine of bounded boards and compact patterns: a bit matrix."""
