"""One run of a scenario: its changes, its past, and its recordings."""
