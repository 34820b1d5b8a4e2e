"""Constants that the science and the server share. Importing them loads no engine."""

LARGEST_PATTERN_FILE = 128 * 2**20  # bytes, after unpacking
RULES_VARIABLE = "TIDELIFE_RULES"  # names a folder of rule files, for workers too
