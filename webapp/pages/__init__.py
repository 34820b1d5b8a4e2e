"""Each page's routes, and the two worlds."""
