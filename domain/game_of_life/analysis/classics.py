"""Knowing the library's patterns that no apgcode tells apart: methuselahs, growers and guns."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from domain.game_of_life.analysis.identity import Identity
from domain.game_of_life.analysis.periods import at_the_origin, first_return
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.geometry import Orientation
from domain.game_of_life.grids.run_lengths import rows_of_runs
from domain.progress import Poll

LONGEST_SIDE = 1000
MOST_CELLS_SEARCHED = 20_000
PERIOD_OF_EMISSIONS = 4  # of gliders and blinkers


class _Shape(NamedTuple):
    name: str
    board: Board
    period: int | None  # of its growth, in which it gains `growth` cells
    growth: int


def name_of_drawing(board: Board) -> str | None:
    """Name cells that are one of the library's patterns that do not repeat, in any orientation."""
    if str(board.rule) != LIFE:
        return None
    for shape in _shapes():
        if shape.board.count() == board.count():
            images = (at_the_origin(shape.board.oriented(turn)) for turn in Orientation)
            if at_the_origin(board) in images:
                return shape.name
    return None


def name_of_emitter(board: Board, found: Identity, report: Poll) -> str | None:
    """Name a gun or a puffer that in some phase is the library's and its emissions alone."""
    if str(board.rule) != LIFE or not found.period or board.count() > MOST_CELLS_SEARCHED:
        return None
    for shape in (each for each in _shapes() if each.period == found.period):
        later = board.advance((found.settles_at or 0) + 2 * found.period, lambda _: report())
        for _ in range(found.period):
            report()
            if _is_with_emissions(later, shape):
                return shape.name
            later = later.next_generation()
    return None


def _is_with_emissions(board: Board, shape: _Shape) -> bool:
    if (board.count() - shape.board.count()) % shape.growth:
        return False
    if len(board.matches(shape.board, orientations=True)) != 1:
        return False
    rest = board.replaced(shape.board, Board(), orientations=True)
    return bool(first_return(rest, [rest.advance(PERIOD_OF_EMISSIONS)]))


@cache
def _shapes() -> list[_Shape]:
    library = tomllib.loads((files("domain.game_of_life") / "library.toml").read_text("utf-8"))
    return [
        _Shape(
            entry["name"], _drawn(entry["rle"]), claims.get("growth_period"), claims.get("growth")
        )
        for entry in library.values()
        if "period" not in (claims := entry["claims"])
    ]


def _drawn(rle: str) -> Board:
    rows = enumerate(rows_of_runs(rle, LONGEST_SIDE))
    return Board(*((x, y) for y, row in rows for x, symbol in enumerate(row) if symbol == "o"))
