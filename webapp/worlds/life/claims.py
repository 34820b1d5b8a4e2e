"""The cells that an edit will take away, named at the moment that the user asks for it.

Cut waits for the clipboard, and Find for an answer. Meanwhile the selection may move on, so each
first claims its cells under a ticket, and later gives that ticket in place of "the selection".
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from domain.errors import InputError
from domain.game_of_life import Board
from domain.game_of_life.editing import erased
from webapp.worlds.life.selection import Layers, Selection

MOST_CLAIMS = 4
CHANGED = "Those cells have changed in the meantime, so they were left as they are."


class Claim(NamedTuple):
    selection: Selection
    seen: Board

    @property
    def layers(self) -> Layers:
        return self.selection.layers(self.seen)

    def taken_from(self, board: Board) -> Board:
        """Give the board without the claimed cells, unless their part of it has changed."""
        ground = self.layers.ground
        if board == self.seen:
            return ground
        parts = self.selection.parts(self.seen.rule)
        if any(board.cropped(part) != self.seen.cropped(part) for part in parts):
            raise InputError(CHANGED)
        return reduce(or_, map(ground.cropped, parts), reduce(erased, parts, board))


class Claims:
    """A world's latest few claims, by their tickets."""

    def __init__(self) -> None:
        self._claims: dict[int, Claim] = {}

    def add(self, ticket: int, claim: Claim) -> None:
        self._claims = dict([*self._claims.items(), (ticket, claim)][-MOST_CLAIMS:])

    def get(self, ticket: int) -> Claim:
        if ticket not in self._claims:
            raise InputError("That was asked for too long ago, so nothing was changed. Ask again.")
        return self._claims[ticket]

    def clear(self) -> None:
        self._claims = {}
