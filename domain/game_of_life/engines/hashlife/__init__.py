"""The engine of sparse patterns and long jumps: HashLife on a quadtree."""
