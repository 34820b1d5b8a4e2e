"""The classic patterns of Conway's Life. Their cells, credits and claims are in classics.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from domain.game_of_life.apgcode import encode
from domain.game_of_life.board import LIFE, Board, Store
from domain.game_of_life.formats import loads
from domain.game_of_life.pattern import Pattern

LARGEST_RECOGNISED = 200  # cells, and cells a side


@dataclass(frozen=True)
class Classic:
    """`claims` holds what a run must show; classics.toml explains each key."""

    slug: str
    name: str
    category: str
    credit: str
    note: str
    claims: Mapping[str, int | list[int]]
    rle: str

    def pattern(self, store: Store | None = None) -> Pattern:
        return Pattern(loads(self.rle, store=store).board, self.name, self.credit, (self.note,))


CLASSICS: dict[str, Classic] = {
    slug: Classic(slug, **entry)
    for slug, entry in tomllib.loads((files(__name__) / "classics.toml").read_text("utf-8")).items()
}


def classic_named(board: Board) -> str | None:
    """The name of the small classic that has this shape, in any place and orientation."""
    shape = _shape(board) if str(board.rule) == LIFE else None
    return _names_by_shape().get(shape) if shape else None


@cache
def _names_by_shape() -> dict[str | None, str]:
    return {_shape(classic.pattern().board): classic.name for classic in CLASSICS.values()}


def _shape(board: Board) -> str | None:
    box = board.bounds
    small = box and max(board.count(), box.width, box.height) <= LARGEST_RECOGNISED
    return encode(board) if small else None
