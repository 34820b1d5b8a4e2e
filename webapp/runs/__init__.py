"""What Life and the Ocean share: a world, played by one background task, for its viewers."""
