"""Starting child processes and talking to them, for workers and jobs alike."""
