"""A worker process: it edits, steps, draws and saves worlds."""
