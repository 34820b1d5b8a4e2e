"""How large a pattern file may be. docs/formats.md states the same figures."""

from domain.limits import LARGEST_PATTERN_FILE

MEGABYTE = 2**20

MAX_BYTES = LARGEST_PATTERN_FILE
MAX_HEAD = 4 * MEGABYTE  # the comments and prose before the first cell
MAX_COMMENTS = 100_000
MAX_MEMBERS = 20_000  # of a zip
MAX_DIGITS = 4_000  # of a position or a generation; Python itself converts up to 4,300

# The flat formats, which are all but macrocell, spell out their cells.
MAX_SIDE = 10**15  # and so the longest run of dead cells or of empty rows
MAX_LIVE_RUN = 20_000_000
MAX_CELLS_READ = 200_000_000
MAX_CELLS_WRITTEN = 10_000_000
MAX_AREA_WRITTEN = 100_000_000  # where dead cells take room too: plaintext and the matrix
