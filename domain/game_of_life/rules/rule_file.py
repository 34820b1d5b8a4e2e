"""Golly's `.rule` files: a name, a @TABLE or a @TREE, and perhaps @COLORS and @NAMES.

Golly's older `.table` and `.tree` files are one such section alone, and get a heading when read.

A rule file is data. Nothing in it is run, and its other sections, such as @ICONS, are not read.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from domain.game_of_life.geometry import SQUARE_MOTIONS, Motion
from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.errors import FaultyLine, RuleError
from domain.game_of_life.rules.life_like import WEIGHTS
from domain.game_of_life.rules.matcher import Matcher
from domain.game_of_life.rules.neighbourhoods import BLOCKS, MIDDLE, Neighbourhood
from domain.game_of_life.rules.rule_table import Line, RuleTable
from domain.game_of_life.rules.rule_tree import diagram_of_tree
from domain.game_of_life.rules.transition import Surroundings, Transition
from domain.text import text_of
from domain.words import counted

Colour = tuple[int, int, int]

LARGEST_FILE = 2 * 2**20
MOST_CASES_LISTED = 2**21
LONGEST_DESCRIPTION, LONGEST_STATE_NAME = 400, 40
HEADING = re.compile(r"^[ \t]*+@([A-Z]++)\b(.*)", re.MULTILINE | re.IGNORECASE)
NAME = re.compile(r"\w[-\w+.()\[\]~&'^=,@]{0,254}(?<!,)")
OLD_FILE = re.compile(r"(?:\s*+#.*+)*+\s*+(?:(num_states)|n_states|neighbou?rhood)\s*+[:=]", re.I)
NAME_OF_AN_OLD_FILE = "Unnamed"
MOST_WARNINGS = 3
NUMBERS = re.compile(r"[0-9]{1,3}(?:[\s,]++[0-9]{1,3}\b){3,5}")
NAMED_STATE = re.compile(r"([0-9]{1,3})\s+(.+)")


@dataclass(frozen=True)
class RuleFile(Transition):
    """A rule that was read from a file. Two are equal if their texts are."""

    text: str = field(repr=False)
    name: str
    states: int
    neighbourhood: Neighbourhood
    decisions: Diagram | Matcher = field(compare=False, repr=False)
    declared: tuple[Motion, ...] = field(repr=False)  # symmetries; it may have more
    warnings: tuple[str, ...] = field(compare=False, repr=False)  # of what was passed over
    reach: int = field(default=1, init=False)

    @staticmethod
    def read(text: str, name: str | None = None, first_line: int = 1) -> "RuleFile":
        """Read a whole file, or refuse it. A `name`, that of its file, replaces the text's own.

        Messages count lines from `first_line`, for a file that stands in a longer text.
        """
        if len(text) > LARGEST_FILE:
            raise RuleError(f"A rule file may be at most {LARGEST_FILE // 2**20} MB.")
        text = "\n".join(text_of(text).splitlines()).rstrip() + "\n"
        headed = _with_heading(text, name)
        return _read(headed, first_line - (headed.count("\n") - text.count("\n")))

    @cached_property
    def tables(self) -> tuple[bytes, ...]:
        if self.states > 2:
            return ()
        blocks = ((block & WEIGHTS > 0).view(np.uint8) for block in range(BLOCKS))
        return (bytes(map(self.decisions.next_state, blocks)),)

    @property
    def lookup(self) -> Diagram | Matcher | None:
        return self.decisions if self.states > 2 else None

    @cached_property
    def symmetries(self) -> tuple[Motion, ...]:
        cases = self.states ** len(self.decisions.order)
        if isinstance(self.decisions, Matcher) or cases > MOST_CASES_LISTED:
            return self.declared
        return self.decisions.unchanged_by(_motions_that_fit(self.decisions, self.neighbourhood))

    @cached_property
    def state_names(self) -> tuple[str, ...]:
        lines = (NAMED_STATE.fullmatch(words) for _, words in _lines(self.text, "NAMES"))
        names = {int(line[1]): line[2][:LONGEST_STATE_NAME] for line in lines if line}
        names.setdefault(0, "empty")
        return tuple(names.get(state, f"state {state}") for state in range(self.states))

    @cached_property
    def colours(self) -> dict[int, Colour]:
        """The colour of each state. A line of six numbers is a gradient over the live states."""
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
        """Return the first paragraph under the file's @RULE line."""
        words = " ".join(_section(self.text, "RULE")[1].strip().split("\n\n")[0].split())
        if len(words) > LONGEST_DESCRIPTION:
            return words[:LONGEST_DESCRIPTION].rpartition(" ")[0] + "\N{HORIZONTAL ELLIPSIS}"
        states = counted(self.states, "state")
        return words or f"A rule file gives the fate of each of its {states}."


def name_in(text: str) -> str | None:
    """Return the name on a text's @RULE line, if it has one."""
    heading = _heading(text, "RULE")
    return "".join(heading[2].split()[:1]) if heading else None


def has_transitions(text: str) -> bool:
    """Tell whether a text has a @TABLE or a @TREE, or is an old `.table` or `.tree` file."""
    return is_an_old_file(text) or _first_section(text) is not None


def is_an_old_file(text: str) -> bool:
    return OLD_FILE.match(text) is not None


def _with_heading(text: str, name: str | None) -> str:
    if old := OLD_FILE.match(text):
        return f"@RULE {name or NAME_OF_AN_OLD_FILE}\n@{'TREE' if old[1] else 'TABLE'}\n{text}"
    if name is None or name == name_in(text):
        return text
    if not (heading := _heading(text, "RULE")):
        return f"@RULE {name}\n{text}"
    return f"{text[: heading.start()]}@RULE {name}{text[heading.end() :]}"


@lru_cache(16)
def _read(text: str, first_line: int) -> RuleFile:
    if not NAME.fullmatch(name := name_in(text) or ""):
        raise RuleError("A rule file begins with @RULE and a name of letters, digits, - and _.")
    try:
        lookup, declared, warnings = _transitions(text, first_line)
        if lookup.next_state(np.zeros((3, 3), np.uint8)):
            raise RuleError("it brings empty space to life, which a rule file may not")
    except FaultyLine as fault:
        raise FaultyLine(fault.line, fault.cause, name) from None
    except RuleError as cause:
        raise RuleError(f"Cannot run the rule file {name}: {cause}.") from None
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = [f"{len(warnings) - MOST_WARNINGS:,} more lines are like that"]
    said = tuple(f"in the rule file {name}, {warning}" for warning in warnings)
    return RuleFile(text, name, lookup.states, _neighbourhood_of(lookup), lookup, declared, said)


def _first_section(text: str) -> str | None:
    headings = (found[1].upper() for found in HEADING.finditer(text))
    return next((heading for heading in headings if heading in ("TABLE", "TREE")), None)


def _transitions(
    text: str, first_line: int
) -> tuple[Diagram | Matcher, tuple[Motion, ...], list[str]]:
    """Read the first @TABLE or @TREE, and give its declared symmetries and its warnings too."""
    if (section := _first_section(text)) is None:
        raise RuleError("it has no @TABLE and no @TREE")
    lines = [(first_line - 1 + number, words) for number, words in _lines(text, section)]
    if section == "TREE":
        return diagram_of_tree(lines), SQUARE_MOTIONS[:1], []
    table = RuleTable(lines)
    lookup = table.lookup()
    motions = _motions_that_fit(lookup, _neighbourhood_of(lookup))
    return lookup, tuple(filter(table.declares, motions)), table.warnings


def _neighbourhood_of(lookup: Diagram | Matcher) -> Neighbourhood:
    asked = set(lookup.order) - {MIDDLE}
    return min((n for n in Neighbourhood if asked <= set(n.cells)), key=lambda n: n.size)


def _motions_that_fit(lookup: Diagram | Matcher, grid: Neighbourhood) -> list[Motion]:
    cells = set(lookup.order)
    return [each for each in grid.motions if {each.apply(*cell) for cell in cells} == cells]


def _heading(text: str, name: str) -> re.Match[str] | None:
    return next((found for found in HEADING.finditer(text) if found[1].upper() == name), None)


def _section(text: str, name: str) -> tuple[int, str]:
    """Return the line number of a section's heading, and its text up to the next heading."""
    if not (heading := _heading(text, name)):
        return 0, ""
    following = HEADING.search(text, heading.end())
    end = following.start() if following else None
    return text.count("\n", 0, heading.start()) + 1, text[heading.end() : end]


def _lines(text: str, name: str) -> list[Line]:
    first, body = _section(text, name)
    lines = enumerate((line.partition("#")[0].strip() for line in body.split("\n")), first)
    return [(number, words) for number, words in lines if words]
