"""How far a board reaches."""

from domain.errors import InputError

MAX_JUMP = 2**1000
MAX_LEVEL = 1025  # of a tree's root
MAX_COORDINATE = 2 ** (MAX_LEVEL - 1)
MAX_RUN_COORDINATE = 2**62  # of cells that travel in int64 arrays
MAX_LISTED_CELLS = 2**27
MAX_PICTURE_AREA = 2**30
MAX_SHRINK = 2 * MAX_LEVEL


class TooFar(InputError):
    def __init__(self) -> None:
        super().__init__(f"A cell would lie past the limit of 2**{MAX_LEVEL - 1} from the origin.")
