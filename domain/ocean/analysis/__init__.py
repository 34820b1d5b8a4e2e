"""What a run came to: its history, its extinctions and its verdict."""
