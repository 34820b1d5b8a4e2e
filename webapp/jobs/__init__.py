"""Long work on snapshots, in a queue and a pool of processes."""
