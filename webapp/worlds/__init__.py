"""The World interface with undo and charts, and the two worlds. Nothing here knows Flask."""
