"""A limit that the science and the server share. The server reads it without loading an engine."""

LARGEST_PATTERN_FILE = 128 * 2**20  # bytes, after unpacking
