"""The classic patterns, each with its credit and with claims that a test confirms."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from domain.game_of_life.board import Board, Store
from domain.game_of_life.editing import filled
from domain.game_of_life.formats import loads
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.folder import built_in_rule_file
from domain.game_of_life.rules.gallery import NamedRule
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.topology import centred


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


def first_pattern(named: NamedRule) -> Pattern:
    own_file = built_in_rule_file(named.rule)  # a user's folder may have another of its name
    rule = Rule.parse(f"{named.rule}:{named.edges}", [own_file] if own_file else [])
    if named.rle:
        board = loads(f"x = 0, y = 0\n{named.rle}", rule=rule).board
    else:
        board = filled(Board(rule=rule), centred(named.soup, named.soup), named.density, named.seed)
    return Pattern(board, named.name, comments=(named.note,))


_ENTRIES = tomllib.loads((files(__package__) / "library.toml").read_text("utf-8"))
CLASSICS = {slug: Classic(slug, **entry) for slug, entry in _ENTRIES.items()}
