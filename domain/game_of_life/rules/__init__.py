"""What a board lives by: its transition and its topology."""
