"""The @TABLE of a rule file: transitions with variables and symmetries, the first match winning.

    n_states:4
    neighborhood:vonNeumann
    symmetries:rotate4
    var a={2,3}
    a,0,2,1,3,a        the cell, its neighbours clockwise from the north, and its next state

It is read into a diagram. At each level that keeps the candidates that still match, each as what
it has yet to ask for. Candidates with the same rest fall together, so `permute` costs little.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from domain.game_of_life.geometry import Cell, Motion
from domain.game_of_life.rules.diagram import Diagram, diagram_of
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.neighbourhoods import MIDDLE, E, Neighbourhood, W
from domain.game_of_life.rules.transition import MOST_STATES

Line = tuple[int, str]  # its number in the file, and its words without any comment
States = int  # a set of them, with a bit for each
Sets = tuple[States, ...]

MOST_CANDIDATES = 200_000
MOST_WORK = 3_000_000  # steps, such as a look at one candidate; they take a few seconds
STATES_IN_A_STEP = 4

NEIGHBOURS: dict[str, tuple[Cell, ...]] = {
    "moore": Neighbourhood.MOORE.cells,
    "vonneumann": Neighbourhood.VON_NEUMANN.cells,
    "hexagonal": Neighbourhood.HEXAGONAL.cells,
    "onedimensional": (W, E),
}
SYMMETRY = re.compile(r"none|permute|(?:rotate([23468]))?(reflect(?:_horizontal)?)?")
SETTING = re.compile(r"(n_states|neighborhood|symmetries)\s*+:\s*+(\S+)", re.IGNORECASE)
VARIABLE = re.compile(r"var\s++([^\s={]++)[\s=]*+\{?+([^{}]*+)\}?+", re.IGNORECASE)
FIELD = re.compile(r"\{[^{}]*+\}|[^\s,;]+")


class Candidate(NamedTuple):
    rank: int  # the lowest wins
    wants: Sets
    outcome: int


class RuleTable:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._settings: dict[str, str] = {}
        self._variables: dict[str, list[int]] = {}
        self._candidates: set[Candidate] = set()
        self._work = self._ranks = 0
        for number, words in lines:
            try:
                self._read_line(words)
            except RuleError as cause:
                raise RuleError(f"line {number}: {cause}") from None

    @property
    def states(self) -> int:
        word = self._setting("n_states")
        if not re.fullmatch("[0-9]{1,3}", word) or not 2 <= int(word) <= MOST_STATES:
            raise RuleError(f"n_states is from 2 to {MOST_STATES}")
        return int(word)

    @property
    def neighbours(self) -> tuple[Cell, ...]:
        if (name := self._setting("neighborhood")) not in NEIGHBOURS:
            known = "Moore, vonNeumann, hexagonal or oneDimensional"
            raise RuleError(f"the neighborhood {name[:40]!r} is not supported: use {known}")
        return NEIGHBOURS[name]

    @property
    def _is_permuted(self) -> bool:
        return self._setting("symmetries") == "permute"

    def declares(self, motion: Motion) -> bool:
        """Whether its symmetries include this one, which must fit its neighbourhood."""
        order = [self.neighbours.index(motion.apply(*cell)) for cell in self.neighbours]
        return self._is_permuted or order in self._arrangements()

    def _arrangements(self) -> list[list[int]]:
        """The orders in which the symmetries, other than `permute`, take the neighbours."""
        name, size = self._setting("symmetries"), len(self.neighbours)
        found = SYMMETRY.fullmatch(name)
        if not found or size % (turns := int(found[1] or 1)):
            raise RuleError(f"this neighborhood has no symmetry {name[:40]!r}")
        first = 1 if size == 2 else 0  # a mirror swaps the two neighbours in a row
        rings = [[*range(size)], [(first - n) % size for n in range(size)]][: 1 + bool(found[2])]
        return [ring[n:] + ring[:n] for ring in rings for n in range(0, size, size // turns)]

    def diagram(self) -> Diagram:
        """A cell that matches no line stays as it is."""
        self._all = (1 << self.states) - 1
        anything = (self._all,) * len(self.neighbours)
        rest = (Candidate(self._ranks, (1 << n, *anything), n) for n in range(self.states))
        order, start = (MIDDLE, *self.neighbours), frozenset([*self._candidates, *rest])
        return diagram_of(order, start, self._branches, lambda left: min(left).outcome)

    def _setting(self, name: str) -> str:
        if name not in self._settings:
            raise RuleError(f"the table must begin by giving its {name}")
        return self._settings[name]

    def _read_line(self, words: str) -> None:
        if setting := SETTING.fullmatch(words):
            self._set(setting[1].lower(), setting[2].lower())
        elif variable := VARIABLE.fullmatch(words):
            self._variables[variable[1]] = self._values(variable[2])
        else:
            self._add_transition([*words] if words.isdigit() else FIELD.findall(words))

    def _set(self, name: str, value: str) -> None:
        if self._settings.setdefault(name, value) != value:
            raise RuleError(f"{name} is given twice")

    def _values(self, field: str) -> list[int]:
        values, states = [], self.states
        for word in dict.fromkeys(FIELD.findall(field.strip("{}"))):
            if word in self._variables:
                values += self._variables[word]
            elif re.fullmatch("[0-9]{1,3}", word) and int(word) < states:
                values.append(int(word))
            else:
                raise RuleError(f"{word[:40]!r} is no variable, nor a state from 0 to {states - 1}")
        self._spend(len(values) // STATES_IN_A_STEP)
        return [*dict.fromkeys(values)]

    def _spend(self, steps: int) -> None:
        self._work += steps
        if self._work > MOST_WORK:
            raise RuleError("the table is too intricate to read; give the rule as a @TREE")

    def _add_transition(self, fields: list[str]) -> None:
        if len(fields) != (wanted := len(self.neighbours) + 2):
            raise RuleError(f"a transition has {wanted} entries here, and this has {len(fields)}")
        if fields[-1] not in fields[:-1] and len(self._values(fields[-1])) != 1:
            raise RuleError(f"the next state, {fields[-1][:40]}, must also be one of the inputs")
        arrangements = self._arrangements()
        for middle, *around, result in self._bindings(fields):
            images = [[around[n] for n in order] for order in arrangements]
            for image in [sorted(around)] if self._is_permuted else images:
                wants = (middle, *image)
                self._candidates.add(Candidate(self._ranks, wants, result.bit_length() - 1))
            self._ranks += 1
            if max(len(self._candidates), self._ranks) > MOST_CANDIDATES:
                raise RuleError(f"the table spells out more than {MOST_CANDIDATES:,} transitions")

    def _bindings(self, fields: list[str]) -> Iterator[list[States]]:
        """A variable that is named twice stands for the same state each time."""
        sets = {field: sum(1 << state for state in self._values(field)) for field in set(fields)}
        repeated = [name for name, uses in Counter(fields).items() if uses > 1]
        bound = sorted(name for name in repeated if name in self._variables)
        for states in product(*(self._variables[name] for name in reversed(bound))):
            sets |= {name: 1 << n for name, n in zip(reversed(bound), states, strict=True)}
            yield [sets[field] for field in fields]

    def _branches(self, level: int, left: frozenset[Candidate]) -> list[frozenset[Candidate]]:
        rests: dict[States, list[Candidate]] = defaultdict(list)
        takes_any = level and self._is_permuted
        for rank, wants, outcome in left:
            for n in range(len(wants) if takes_any else 1):
                rests[wants[n]].append(Candidate(rank, wants[:n] + wants[n + 1 :], outcome))
        kinds, kind_of = _kinds_of_state(frozenset(rests), self.states)
        later = [self._in_the_race([rests[wanted] for wanted in kind]) for kind in kinds]
        self._spend(len(kinds) + self.states // (4 * STATES_IN_A_STEP))
        return [later[kind] for kind in kind_of]

    def _in_the_race(self, groups: list[list[Candidate]]) -> frozenset[Candidate]:
        """Without those that come after one that is sure to match."""
        left = [candidate for group in groups for candidate in group]
        self._spend(len(left))
        sure = min(each for each in left if each.wants.count(self._all) == len(each.wants))
        earlier = [each for each in left if each.rank < sure.rank]
        return frozenset([*earlier, sure if earlier else sure._replace(rank=0)])


@lru_cache(1024)
def _kinds_of_state(sets: frozenset[States], states: int) -> tuple[list[Sets], list[int]]:
    """States in the same sets are of a kind. Each kind's sets, and then each state's kind."""
    kinds: dict[Sets, int] = {}
    memberships = (tuple(each for each in sets if each >> state & 1) for state in range(states))
    kind_of = [kinds.setdefault(membership, len(kinds)) for membership in memberships]
    return [*kinds], kind_of
