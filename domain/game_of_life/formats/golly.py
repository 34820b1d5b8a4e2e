"""What Golly would silently misread in a file that is right by its format."""

from collections.abc import Iterator

from domain.game_of_life.board import Board
from domain.game_of_life.formats.writing import picture_window
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.larger_than_life import LargerThanLife

REACH = 10**9  # of a coordinate outside macrocell, which Golly reads into 32 bits
LINE_BUFFER = 20_000  # a line must fit in this together with its line break
LONGEST_LABEL = len("#D Author: ")


def misreadings(pattern: Pattern, format: str) -> Iterator[str]:
    if format in ("rle", "life105", "life106") and _reach(pattern.board) > REACH:
        yield (
            f"Golly misreads this format when a cell is more than {REACH:,} from the origin;"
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
