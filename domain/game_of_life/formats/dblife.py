"""David Bell's dbLife, which is read only: plaintext with counts, and a line that moves a cursor.

! a glider
3k2h@!
.O
2.O
3O
"""

import re
import string

from domain.game_of_life.board import Board
from domain.game_of_life.formats.grid import read_note
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.scanner import (
    ALIVE,
    COMMENT,
    DEAD,
    DIGIT,
    IGNORED,
    NEXT_ROW,
    Scanner,
    alphabet,
)

# Its comments, and then either the cursor's line or rows of which one has a count.
START = re.compile(
    r"""(?:!.*+\n)*+ (?:
        (?:[0-9]*+[hjkl])++ @ !?+ [ \t]*+\n
      | (?<=\n) (?=[.O\n]*+ (?:[2-9]|1[0-9]) [0-9]*+ [.O])
    )""",
    re.VERBOSE,
)
SYMBOLS = alphabet(
    {".": DEAD, "O*": ALIVE, string.digits: DIGIT, "\n": NEXT_ROW, " \t": IGNORED, "!": COMMENT}
)


def read(reading: Reading, start: int) -> Board:
    for number, line in enumerate(reading.text[:start].split("\n"), 1):
        read_note(reading, line.strip(), number)
    scanner = Scanner(reading, SYMBOLS, "dbLife")
    scanner.check(start)
    return scanner.board(start)
