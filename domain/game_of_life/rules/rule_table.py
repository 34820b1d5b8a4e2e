"""The @TABLE of a rule file: transitions with variables and symmetries, the first match winning.

    n_states:4
    neighborhood:vonNeumann
    symmetries:rotate4
    var a={2,3}
    a,0,2,1,3,a        the cell, its neighbours clockwise from the north, and its next state

It is read as Golly reads it. What Golly passes over in silence is passed over with a warning.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, product

from domain.game_of_life.geometry import Cell, Motion
from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.errors import FaultyLine, RuleError
from domain.game_of_life.rules.matcher import Matcher, Sets, States, matcher_of, rising_orders
from domain.game_of_life.rules.neighbourhoods import MIDDLE, E, Neighbourhood, W
from domain.game_of_life.rules.table_diagram import Candidate, diagram_of_table
from domain.game_of_life.rules.transition import MOST_STATES
from domain.words import quoted

Line = tuple[int, str]  # its number in the file, and its words without any comment

MOST_TRANSITIONS = 500_000  # once variables and symmetries are spelt out
MOST_VALUES = 20_000_000  # of variables, over all their uses

NEIGHBOURS: dict[str, tuple[Cell, ...]] = {
    "moore": Neighbourhood.MOORE.cells,
    "vonneumann": Neighbourhood.VON_NEUMANN.cells,
    "hexagonal": Neighbourhood.HEXAGONAL.cells,
    "onedimensional": (W, E),
}
SYMMETRY = re.compile(r"none|permute|(?:rotate([23468]))?(reflect(?:_horizontal)?)?")
SETTING = re.compile(r"(n_states|neighbou?rhood|symmetries)\s*+[:=]\s*+(.*)", re.IGNORECASE)
VARIABLE = re.compile(r"var\s++([^\s={]++)(.*)", re.IGNORECASE)
VALUE = re.compile(r"[^\s,;={}]+")
FIELD = re.compile(r"\{[^{}]*+\}|[^\s,;]+")
STATE = re.compile(r"\+?0*([0-9]{1,3})(?![0-9])")
DIGITS = re.compile(r"[0-9]++")


class RuleTable:
    def __init__(self, lines: list[Line]) -> None:
        self.warnings: list[str] = []
        self._settings: dict[str, Line] = {}
        self._variables: dict[str, list[int]] = {}
        self._candidates: set[Candidate] = set()
        self._values_used = self._ranks = 0
        others = [line for line in lines if not self._take_setting(*line)]
        self.states, self.neighbours = self._read_states(others), self._read_neighbours(others)
        self._is_permuted, self._arrangements = self._read_symmetries(others)
        for number, words in others:
            with _faults_at(number):
                self._read_line(number, words, is_last=number == lines[-1][0])

    def declares(self, motion: Motion) -> bool:
        """Tell whether the table declares a motion, which must fit its neighbourhood."""
        order = [self.neighbours.index(motion.apply(*cell)) for cell in self.neighbours]
        return self._is_permuted or order in self._arrangements

    def lookup(self) -> Diagram | Matcher:
        """Return a diagram, which is the faster to run, or else a matcher."""
        order = (MIDDLE, *self.neighbours)
        if diagram := diagram_of_table(order, self.states, self._candidates, self._is_permuted):
            return diagram
        transitions = [*islice(self._in_order_of_matching(), MOST_TRANSITIONS + 1)]
        _check_count(len(transitions))
        return matcher_of(order, self.states, transitions, self._is_permuted)

    def _in_order_of_matching(self) -> Iterator[tuple[Sets, int]]:
        for _, wants, outcome in sorted(self._candidates):
            for around in rising_orders(wants[1:]) if self._is_permuted else [wants[1:]]:
                yield (wants[0], *around), outcome

    # ----- Settings -----

    def _take_setting(self, number: int, words: str) -> bool:
        """Take in a line if it is a setting. The last value given holds for the whole table."""
        if not (found := SETTING.fullmatch(words)):
            return False
        name, value = found[1].lower().replace("bour", "bor"), found[2].lower()
        if name in self._settings and self._settings[name][1] != value:
            self.warnings.append(f"line {number} gives {name} again, and holds for the whole table")
        self._settings[name] = number, value
        return True

    def _setting(self, name: str, others: list[Line]) -> Line:
        if name in self._settings:
            return self._settings[name]
        if others:
            number, words = others[0]
            raise FaultyLine(number, f"expected '{name}:' before {quoted(words)}")
        raise RuleError(f"the table does not give its {name}")

    def _read_states(self, others: list[Line]) -> int:
        number, words = self._setting("n_states", others)
        if not (found := STATE.match(words)) or not 2 <= int(found[1]) <= MOST_STATES:
            raise FaultyLine(number, f"n_states is from 2 to {MOST_STATES}")
        return int(found[1])

    def _read_neighbours(self, others: list[Line]) -> tuple[Cell, ...]:
        number, name = self._setting("neighborhood", others)
        if (neighbours := NEIGHBOURS.get(re.sub(r"[\s_-]", "", name))) is None:
            advice = "use Moore, vonNeumann, hexagonal or oneDimensional"
            raise FaultyLine(number, f"the neighborhood {quoted(name)} is not supported: {advice}")
        return neighbours

    def _read_symmetries(self, others: list[Line]) -> tuple[bool, list[list[int]]]:
        """Return whether the table is `permute`, and the orders that other symmetries allow."""
        number, name = self._setting("symmetries", others)
        size = len(self.neighbours)
        found = SYMMETRY.fullmatch(name)
        if not name or not found or size % (turns := int(found[1] or 1)):
            raise FaultyLine(number, f"this neighborhood has no symmetry {quoted(name)}")
        rings = [[*range(size)]]
        if found[2]:
            first = 1 if size == 2 else 0  # a mirror swaps the two neighbours in a row
            rings.append([(first - n) % size for n in range(size)])
        starts = range(0, size, size // turns)
        return name == "permute", [ring[n:] + ring[:n] for ring in rings for n in starts]

    # ----- Variables and transitions -----

    def _read_line(self, number: int, words: str, is_last: bool) -> None:
        if not (variable := VARIABLE.fullmatch(words)):
            self._add_transition(self._fields(number, words))
        elif is_last and words.count("{") > words.count("}"):
            raise RuleError("the file seems cut off: this { is never closed")
        else:
            self._variables[variable[1]] = self._values(variable[2])

    def _fields(self, number: int, words: str) -> list[str]:
        """Split a transition, which needs no commas if it has only digits."""
        fields, wanted = FIELD.findall(words), len(self.neighbours) + 2
        if "," not in words and (digits := DIGITS.match(words)) and len(digits[0]) >= wanted:
            fields = [*digits[0], *words[digits.end() :].split()]
        if len(fields) < wanted:
            if not any(map(self._is_a_value, fields)):
                raise RuleError(f"{quoted(words)} is no transition; begin a comment with #")
            raise RuleError(f"a transition has {wanted} entries here, and this has {len(fields)}")
        if rest := fields[wanted:]:
            extra = quoted(" ".join(rest))
            self.warnings.append(f"line {number} has more than a transition: {extra} was left out")
        return fields[:wanted]

    def _is_a_value(self, word: str) -> bool:
        return word in self._variables or bool(STATE.match(word))

    def _values(self, field: str) -> list[int]:
        values = []
        for word in dict.fromkeys(VALUE.findall(field)):
            if word in self._variables:
                values += self._variables[word]
            elif (found := STATE.match(word)) and int(found[1]) < self.states:
                values.append(int(found[1]))
            else:
                last = self.states - 1
                raise RuleError(f"{quoted(word)} is no variable, nor a state from 0 to {last}")
        if not values:
            raise RuleError("a variable needs at least one state")
        self._values_used += len(values)
        if self._values_used > MOST_VALUES:
            raise RuleError(f"its variables stand for more than {MOST_VALUES:,} states in all")
        return [*dict.fromkeys(values)]

    def _add_transition(self, fields: list[str]) -> None:
        if fields[-1] not in fields[:-1] and len(self._values(fields[-1])) != 1:
            raise RuleError(f"the next state, {fields[-1][:40]}, must also be one of the inputs")
        for middle, *around, result in self._bindings(fields):
            images = [[around[n] for n in order] for order in self._arrangements]
            for image in [sorted(around)] if self._is_permuted else images:
                wants = (middle, *image)
                self._candidates.add(Candidate(self._ranks, wants, result.bit_length() - 1))
            self._ranks += 1
            _check_count(max(len(self._candidates), self._ranks))

    def _bindings(self, fields: list[str]) -> Iterator[list[States]]:
        """Spell out a transition for each state of the variables that it names more than once."""
        sets = {field: sum(1 << state for state in self._values(field)) for field in set(fields)}
        repeated = [name for name, uses in Counter(fields).items() if uses > 1]
        bound = sorted(name for name in repeated if name in self._variables)
        for states in product(*(self._variables[name] for name in reversed(bound))):
            sets |= {name: 1 << n for name, n in zip(reversed(bound), states, strict=True)}
            yield [sets[field] for field in fields]


def _check_count(transitions: int) -> None:
    if transitions > MOST_TRANSITIONS:
        raise RuleError(f"the table spells out more than {MOST_TRANSITIONS:,} transitions")


@contextmanager
def _faults_at(line: int) -> Iterator[None]:
    try:
        yield
    except RuleError as cause:
        raise FaultyLine(line, str(cause)) from None
