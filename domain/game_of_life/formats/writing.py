"""What every writer shares: safe notes, refusing what will not fit, and warnings about Golly."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.board import Board
from domain.game_of_life.errors import PatternError
from domain.game_of_life.formats.limits import (
    MAX_AREA_WRITTEN,
    MAX_BYTES,
    MAX_CELLS_WRITTEN,
    MAX_COMMENTS,
    MAX_DIGITS,
    MAX_HEAD,
    MEGABYTE,
)
from domain.game_of_life.formats.reading import one_line
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.limits import MAX_RUN_COORDINATE
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.larger_than_life import LargerThanLife

LINE_LENGTH = 70
NOTHING = Rect(0, 0, 0, 0)
PIECE_SIDE = 2**12  # of the squares in which a picture is drawn
ROOM_FOR_NOTES = MAX_HEAD - MEGABYTE // 16  # the rest is for the header and the first cells

GOLLY_REACH = 10**9  # of a coordinate outside macrocell, which Golly reads into 32 bits
LINE_BUFFER = 20_000  # Golly's: a line must fit in it together with its line break
LONGEST_LABEL = len("#D Author: ")


def joined(*parts: Iterable[str], advice: str = "; use macrocell") -> str:
    """Join lines into a file, and give up as soon as it is too large to be read again."""
    lines, size = [], 0
    for line in chain(*parts):
        size += 1 + (len(line) if line.isascii() else len(line.encode()))
        if size > MAX_BYTES:
            raise PatternError(f"the file would be over {MAX_BYTES // MEGABYTE} MB{advice}")
        lines.append(line)
    return "\n".join([*lines, ""])


def notes(pattern: Pattern, name: str, author: str, comment: str) -> Iterator[str]:
    """Yield the pattern's name, author and comments, each line behind its prefix."""
    if pattern.name:
        yield name + one_line(pattern.name)
    if pattern.author:
        yield author + one_line(pattern.author)
    for remark in _comments_that_fit(pattern):
        for line in remark.splitlines() or [""]:
            for piece in _wrapped(one_line(line), LINE_LENGTH - len(comment)):
                yield (comment + piece).rstrip()


def has_too_many_notes(pattern: Pattern) -> bool:
    return len(_comments_that_fit(pattern)) < len(pattern.comments)


def _comments_that_fit(pattern: Pattern) -> tuple[str, ...]:
    """Return as many of the comments as a reader will take."""
    lines, size = 0, len(pattern.name) + len(pattern.author)
    for count, comment in enumerate(pattern.comments):
        wrapped = sum(_most_lines(line) for line in comment.splitlines() or [""])
        lines, size = lines + wrapped, size + len(comment) + wrapped * len("#C \n")
        if lines > MAX_COMMENTS or size > ROOM_FOR_NOTES:
            return pattern.comments[:count]
    return pattern.comments


def _most_lines(line: str) -> int:
    """Bound the lines that a line wraps to. Any two in a row hold more than fits on one."""
    return 1 + 2 * (len(line) // (LINE_LENGTH - len("#C ") + 1))


def _wrapped(line: str, width: int) -> list[str]:
    """Wrap a line. A word that is too long stays whole, since it is most likely a link."""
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


def listed_cells(board: Board) -> tuple[Cell, NDArray[Any]]:
    """Return `board.coordinates()`, in Python's integers if the board is too wide for int64."""
    box = board.bounds or NOTHING
    if max(box.width, box.height) <= MAX_RUN_COORDINATE:
        return board.coordinates()
    by_row = sorted((y - box.y, x - box.x) for x, y in board)
    return (box.x, box.y), np.array(by_row, object)[:, ::-1]


def picture_window(board: Board) -> Rect:
    """Return the whole of a finite board, or the box around the cells of any other."""
    return (board.rule.area if board.rule.is_finite else board.bounds) or Rect(0, 0, 1, 1)


def drawn(board: Board, dead: str, alive: str, title: str) -> str:
    """Draw the board's window, with a character for each cell and a line for each row."""
    window = picture_window(board)
    if window.area > MAX_AREA_WRITTEN:
        raise too_large(title, f"a box of {MAX_AREA_WRITTEN:,} cells")
    symbols = np.frombuffer((dead + alive).encode(), np.uint8)
    text = np.full((window.height, window.width + 1), ord("\n"), np.uint8)
    for x, y in product(range(0, window.width, PIECE_SIDE), range(0, window.height, PIECE_SIDE)):
        piece = text[:, :-1][y : y + PIECE_SIDE, x : x + PIECE_SIDE]
        piece[:] = symbols[_bitmap(board, Rect(window.x + x, window.y + y, *piece.shape[::-1]))]
    return text.ravel()[:-1].tobytes().decode()


def _bitmap(board: Board, window: Rect) -> NDArray[np.uint8]:
    return np.unpackbits(board.picture(window), axis=1, count=window.width, bitorder="little")


def misreadings_by_golly(pattern: Pattern, format: str) -> Iterator[str]:
    """Warn of what Golly would silently misread in a file that is right by its format."""
    if format in ("rle", "life105", "life106") and _reach(pattern.board) > GOLLY_REACH:
        yield (
            f"Golly misreads this format when a cell is more than {GOLLY_REACH:,} from the origin;"
            " for Golly, use macrocell"
        )
    transition = pattern.board.rule.transition
    if format == "macrocell" and (transition.phases > 1 or isinstance(transition, LargerThanLife)):
        yield "Golly does not open macrocell files in this rule; for Golly, use RLE"
    if format == "cells" and picture_window(pattern.board).width >= LINE_BUFFER:
        yield (
            f"Golly misreads lines of {LINE_BUFFER:,} characters or more, such as these rows;"
            " for Golly, use macrocell"
        )
    if format != "matrix" and LONGEST_LABEL + _longest_note(pattern) >= LINE_BUFFER:
        yield (
            f"Golly misreads lines of {LINE_BUFFER:,} characters or more, even in macrocell;"
            " for Golly, shorten the name, author or comment that is so long"
        )


def _reach(board: Board) -> int:
    box = board.bounds
    return max(-box.x, -box.y, box.right - 1, box.bottom - 1) if box else 0


def _longest_note(pattern: Pattern) -> int:
    """Measure in bytes the longest text that cannot wrap: the name, the author or one word."""
    words = (word for comment in pattern.comments for word in comment.split(" "))
    return max(
        len(note.encode(errors="replace")) for note in (pattern.name, pattern.author, *words)
    )
