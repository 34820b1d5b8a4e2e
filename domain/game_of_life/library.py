"""The classic patterns, each with its credit and with claims that a test confirms."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from domain.game_of_life.board import Store
from domain.game_of_life.formats import loads
from domain.game_of_life.pattern import Pattern


@dataclass(frozen=True)
class Classic:
    slug: str
    name: str
    category: str
    credit: str
    note: str
    claims: dict[str, Any]
    rle: str

    def pattern(self, store: Store | None = None) -> Pattern:
        return Pattern(loads(self.rle, store=store).board, self.name, self.credit, (self.note,))


_ENTRIES = tomllib.loads((files(__package__) / "library.toml").read_text("utf-8"))
CLASSICS = {slug: Classic(slug, **entry) for slug, entry in _ENTRIES.items()}
