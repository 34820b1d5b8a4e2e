"""What a run came to: its history, its verdict, and sweeps of many."""
