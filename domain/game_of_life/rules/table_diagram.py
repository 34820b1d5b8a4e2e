"""Builds the decision diagram of a rule table, unless that would be too large or take too long.

Each level keeps the transitions that still match, each as what it has yet to ask for. Those with
the same rest fall together, so `permute` costs little.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.game_of_life.geometry import Cell
from domain.game_of_life.rules.diagram import Diagram, TooIntricate, diagram_of
from domain.game_of_life.rules.matcher import Sets, States

MOST_WORK = 3_000_000  # steps, such as a look at one transition; they take a few seconds
STATES_IN_A_STEP = 16


class Candidate(NamedTuple):
    """A transition that may yet match."""

    rank: int  # the lowest wins
    wants: Sets
    outcome: int


def diagram_of_table(
    order: Sequence[Cell], states: int, candidates: Iterable[Candidate], is_permuted: bool
) -> Diagram | None:
    """Build the diagram, or None if it is too intricate. A cell that matches nothing stays."""
    builder, given = _Builder(states, is_permuted), [*candidates]
    last_rank = 1 + max((each.rank for each in given), default=0)
    anything = (builder.any_state,) * (len(order) - 1)
    stays = [Candidate(last_rank, (1 << state, *anything), state) for state in range(states)]
    try:
        start = frozenset(given + stays)
        return diagram_of(order, start, builder.branches, lambda left: min(left).outcome)
    except TooIntricate:
        return None


class _Builder:
    def __init__(self, states: int, is_permuted: bool) -> None:
        self.any_state = (1 << states) - 1
        self._states, self._is_permuted, self._work = states, is_permuted, 0

    def branches(self, level: int, left: frozenset[Candidate]) -> list[frozenset[Candidate]]:
        """Return the candidates that are left after each state of the cell of this level."""
        rests: dict[States, list[Candidate]] = defaultdict(list)
        takes_any = level and self._is_permuted
        for rank, wants, outcome in left:
            for n in range(len(wants) if takes_any else 1):
                rests[wants[n]].append(Candidate(rank, wants[:n] + wants[n + 1 :], outcome))
        kinds, kind_of = _kinds_of_state(frozenset(rests), self._states)
        later = [self._still_able_to_win([rests[wanted] for wanted in kind]) for kind in kinds]
        self._spend(len(kinds) + self._states // STATES_IN_A_STEP)
        return [later[kind] for kind in kind_of]

    def _still_able_to_win(self, groups: list[list[Candidate]]) -> frozenset[Candidate]:
        """Leave out the candidates that come after one that is sure to match."""
        left = [candidate for group in groups for candidate in group]
        self._spend(len(left))
        sure = min(each for each in left if each.wants.count(self.any_state) == len(each.wants))
        earlier = [each for each in left if each.rank < sure.rank]
        return frozenset([*earlier, sure if earlier else sure._replace(rank=0)])

    def _spend(self, steps: int) -> None:
        self._work += steps
        if self._work > MOST_WORK:
            raise TooIntricate("the diagram takes too long to build")


@lru_cache(1024)
def _kinds_of_state(sets: frozenset[States], states: int) -> tuple[list[Sets], list[int]]:
    """Group states that are in the same sets. Return each kind's sets, and each state's kind."""
    kinds: dict[Sets, int] = {}
    memberships = (tuple(each for each in sets if each >> state & 1) for state in range(states))
    kind_of = [kinds.setdefault(membership, len(kinds)) for membership in memberships]
    return [*kinds], kind_of
