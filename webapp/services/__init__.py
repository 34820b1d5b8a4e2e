"""What the whole server shares: storage, jobs and limits."""
