"""The two engines behind Board: a bit matrix, and HashLife on a quadtree."""
