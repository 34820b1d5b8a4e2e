"""The engine of many states and of long ranges: a byte for each cell."""
