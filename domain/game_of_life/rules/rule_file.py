"""Golly's `.rule` files: a name, a @TABLE or a @TREE, and perhaps @COLORS and @NAMES.

A rule file is data. Nothing in it is run, and its other sections, such as @ICONS, are not read.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from domain.game_of_life.geometry import SQUARE_MOTIONS, Motion
from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.life_like import WEIGHTS
from domain.game_of_life.rules.neighbourhoods import BLOCKS, MIDDLE, Neighbourhood
from domain.game_of_life.rules.rule_table import Line, RuleTable
from domain.game_of_life.rules.rule_tree import diagram_of_tree
from domain.game_of_life.rules.transition import Surroundings, Transition
from domain.words import counted

Colour = tuple[int, int, int]

LARGEST_FILE = 2 * 2**20
MOST_CASES_LISTED = 2**21
LONGEST_DESCRIPTION, LONGEST_STATE_NAME = 400, 40
HEADING = re.compile(r"^[ \t]*+@([A-Z]++)\b(.*)", re.MULTILINE | re.IGNORECASE)
NAME = re.compile(r"[A-Za-z0-9][-\w+.]{0,99}", re.ASCII)
NUMBERS = re.compile(r"[0-9]{1,3}(?:[\s,]++[0-9]{1,3}\b){3,5}")
NAMED_STATE = re.compile(r"([0-9]{1,3})\s+(.+)")


@dataclass(frozen=True)
class RuleFile(Transition):
    """Two are equal if their texts are."""

    text: str = field(repr=False)
    name: str
    states: int
    neighbourhood: Neighbourhood
    decisions: Diagram = field(compare=False, repr=False)
    declared: tuple[Motion, ...] = field(repr=False)  # symmetries; it may have more
    reach: int = field(default=1, init=False)

    @staticmethod
    def read(text: str) -> "RuleFile":
        if len(text) > LARGEST_FILE:
            raise RuleError(f"A rule file may be at most {LARGEST_FILE // 2**20} MB.")
        return _read("\n".join(text.removeprefix("\ufeff").splitlines()).rstrip() + "\n")

    @cached_property
    def tables(self) -> tuple[bytes, ...]:
        if self.states > 2:
            return ()
        blocks = ((block & WEIGHTS > 0).view(np.uint8) for block in range(BLOCKS))
        return (bytes(map(self.decisions.next_state, blocks)),)

    @property
    def diagram(self) -> Diagram | None:
        return self.decisions if self.states > 2 else None

    @cached_property
    def symmetries(self) -> tuple[Motion, ...]:
        if self.states ** len(self.decisions.order) > MOST_CASES_LISTED:
            return self.declared
        return self.decisions.unchanged_by(_motions_that_fit(self.decisions, self.neighbourhood))

    @cached_property
    def state_names(self) -> tuple[str, ...]:
        lines = (NAMED_STATE.fullmatch(words) for _, words in _lines(self.text, "NAMES"))
        names = {0: "empty"} | {
            int(line[1]): line[2][:LONGEST_STATE_NAME] for line in lines if line
        }
        return tuple(names.get(state, f"state {state}") for state in range(self.states))

    @cached_property
    def colours(self) -> dict[int, Colour]:
        """By state. A line of six numbers is a gradient over the live ones."""
        colours: dict[int, Colour] = {}
        for _, words in _lines(self.text, "COLORS"):
            found = NUMBERS.match(words)
            numbers = [min(int(n), 255) for n in re.findall("[0-9]+", found[0] if found else "")]
            if len(numbers) == 6:
                blends = np.linspace(numbers[:3], numbers[3:], self.states - 1, dtype=int)
                colours |= enumerate(map(tuple, blends.tolist()), 1)
            elif numbers and numbers[0] < self.states:
                colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
        return colours

    def __str__(self) -> str:
        return self.name

    def fate(self, around: Surroundings, phase: int) -> str:
        names, now, later = self.state_names, around.item(1, 1), self.decisions.next_state(around)
        near = np.bincount([around[y + 1, x + 1] for x, y in self.decisions.order if x or y])
        company = [f"{n} \N{MULTIPLICATION SIGN} {names[s]}" for s, n in enumerate(near) if s and n]
        beside = f", beside {', '.join(company)}" if company else ""
        return f"{names[now]}{beside}: {'stays so' if later == now else f'becomes {names[later]}'}"

    def describe(self) -> str:
        """The first paragraph under its name."""
        words = " ".join(_section(self.text, "RULE")[1].strip().split("\n\n")[0].split())
        if len(words) > LONGEST_DESCRIPTION:
            return words[:LONGEST_DESCRIPTION].rpartition(" ")[0] + "\N{HORIZONTAL ELLIPSIS}"
        return (
            words or f"A rule file gives the fate of each of its {counted(self.states, 'state')}."
        )


def name_in(text: str) -> str | None:
    """What its @RULE line calls it."""
    heading = next((found for found in HEADING.finditer(text) if found[1].upper() == "RULE"), None)
    return heading and "".join(heading[2].split()[:1])


@lru_cache(16)
def _read(text: str) -> RuleFile:
    if not NAME.fullmatch(name := name_in(text) or ""):
        raise RuleError("A rule file begins with @RULE and a name of letters, digits, - and _.")
    try:
        diagram, declared = _decisions(text)
        if diagram.next_state(np.zeros((3, 3), np.uint8)):
            raise RuleError("it brings empty space to life, which a rule file may not")
    except RuleError as cause:
        raise RuleError(f"Cannot run the rule file {name}: {cause}.") from None
    return RuleFile(text, name, diagram.states, _neighbourhood_of(diagram), diagram, declared)


def _decisions(text: str) -> tuple[Diagram, tuple[Motion, ...]]:
    """From whichever of the two sections comes first."""
    headings = (found[1].upper() for found in HEADING.finditer(text))
    first = next((heading for heading in headings if heading in ("TABLE", "TREE")), None)
    if first is None:
        raise RuleError("it has no @TABLE and no @TREE")
    if first == "TREE":
        return diagram_of_tree(_lines(text, first)), SQUARE_MOTIONS[:1]
    table = RuleTable(_lines(text, first))
    diagram = table.diagram()
    motions = _motions_that_fit(diagram, _neighbourhood_of(diagram))
    return diagram, tuple(filter(table.declares, motions))


def _neighbourhood_of(diagram: Diagram) -> Neighbourhood:
    asked = set(diagram.order) - {MIDDLE}
    return min((n for n in Neighbourhood if asked <= set(n.cells)), key=lambda n: n.size)


def _motions_that_fit(diagram: Diagram, grid: Neighbourhood) -> list[Motion]:
    cells = set(diagram.order)
    return [each for each in grid.motions if {each.apply(*cell) for cell in cells} == cells]


def _section(text: str, name: str) -> tuple[int, str]:
    """The number of the line of its heading, and what follows that up to the next one."""
    for found in HEADING.finditer(text):
        if found[1].upper() == name:
            end = following.start() if (following := HEADING.search(text, found.end())) else None
            return text.count("\n", 0, found.start()) + 1, text[found.end() : end]
    return 0, ""


def _lines(text: str, name: str) -> list[Line]:
    first, body = _section(text, name)
    lines = enumerate((line.partition("#")[0].strip() for line in body.split("\n")), first)
    return [(number, words) for number, words in lines if words]
