"""What every writer shares: notes that cannot break a file, and refusing what will not fit."""

import textwrap
from collections.abc import Iterable, Iterator

import numpy as np

from domain.game_of_life.board import Board
from domain.game_of_life.formats.limits import MAX_AREA_WRITTEN, MAX_CELLS_WRITTEN, MAX_DIGITS
from domain.game_of_life.formats.reading import one_line
from domain.game_of_life.geometry import Rect
from domain.game_of_life.pattern import Pattern, PatternError

LINE_LENGTH = 70
NOTHING = Rect(0, 0, 0, 0)


def joined(*parts: Iterable[str]) -> str:
    return "".join(f"{line}\n" for part in parts for line in part)


def notes(pattern: Pattern, name: str, author: str, comment: str) -> Iterator[str]:
    """The pattern's name, author and comments, each line behind the format's prefix for it."""
    if pattern.name:
        yield name + one_line(pattern.name)
    if pattern.author:
        yield author + one_line(pattern.author)
    for remark in pattern.comments:
        for line in remark.splitlines() or [""]:
            for piece in _wrapped(one_line(line), LINE_LENGTH - len(comment)):
                yield (comment + piece).rstrip()


def _wrapped(line: str, width: int) -> list[str]:
    """A word longer than a line stays whole, since it is most likely a link."""
    return textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) or [""]


def generation_of(pattern: Pattern) -> str:
    if not 0 <= pattern.generation < 10**MAX_DIGITS:
        raise PatternError(f"a generation is 0 or more, with at most {MAX_DIGITS:,} digits")
    return str(pattern.generation)


def too_large(title: str, limit: str) -> PatternError:
    return PatternError(
        f"this board is too large for {title}, which is limited to {limit}; use macrocell"
    )


def check_population(board: Board, title: str) -> None:
    if board.count() > MAX_CELLS_WRITTEN:
        raise too_large(title, f"{MAX_CELLS_WRITTEN:,} live cells")


def drawn_rows(board: Board, dead: str, alive: str, title: str) -> Iterator[str]:
    """Every row of a bounded board, or of the box around the cells of an unbounded one."""
    window = board.rule.area or board.bounds or Rect(0, 0, 1, 1)
    if (window.width + 1) * window.height > MAX_AREA_WRITTEN:
        raise too_large(title, f"a box of {MAX_AREA_WRITTEN:,} cells")
    symbols = np.frombuffer((dead + alive).encode(), np.uint8)
    for packed in board.picture(window, 0):
        yield (
            symbols[np.unpackbits(packed, count=window.width, bitorder="little")].tobytes().decode()
        )
