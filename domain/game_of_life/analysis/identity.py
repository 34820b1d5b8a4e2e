"""What Identify has found, and how it is said."""

import re
from dataclasses import dataclass
from math import gcd
from typing import Literal, NamedTuple

from domain.game_of_life.analysis.objects.figures import NEEDS_EDGES
from domain.game_of_life.analysis.rule_range import RuleRange
from domain.game_of_life.analysis.statistics import Statistics
from domain.game_of_life.analysis.symmetry import Symmetry
from domain.game_of_life.geometry import Cell
from domain.words import counted

Kind = Literal[
    "still-life", "oscillator", "spaceship", "dies", "unknown", "gun", "puffer", "rake", "ash"
]
Growth = Literal["linear", "quadratic"]

EMPTY = "There is nothing alive here."
MOST_KINDS_SAID = 16
LONGEST_CODE_SAID = 16
CODE_PREFIX = re.compile(r"(?:x|ov_)([spq])([0-9]+)")
PLAIN_NOUN = re.compile(r"[A-Z][a-z]+([- ][a-z]+)?(?<!s)")  # not "Eater 1" or "Tub with tail"


class Counted(NamedTuple):
    apgcode: str
    name: str | None
    number: int


@dataclass(frozen=True)
class Identity:
    """What a figure is. All but `drawing_symmetry` describe it as of generation `settles_at`."""

    kind: Kind
    settles_at: int | None = None
    period: int | None = None
    displacement: Cell | None = None
    apgcode: str | None = None
    name: str | None = None
    symmetry: Symmetry | None = None
    generations_tried: int | None = None  # of a figure that stays unknown
    is_growing: bool = False
    objects: tuple[Counted, ...] = ()  # its parts if it has several, or what it emits in a period
    drawing_symmetry: Symmetry | None = None  # of the cells as they were given
    is_hexagonal: bool = False
    is_named_as_drawn: bool = False  # as a methuselah is, and not for what it settles into
    growth: Growth | None = None
    statistics: Statistics | None = None  # of what repeats, unless that is too costly to run again

    @property
    def heat(self) -> float | None:
        """The mean number of cells that change in a generation."""
        return self.statistics.heat if self.statistics else None

    @property
    def rotor(self) -> int | None:
        """The number of cells that change. A ship has None."""
        cells = self.statistics.rotor if self.statistics else None
        return None if cells is None else cells.count()

    @property
    def stator(self) -> int | None:
        """The number of cells that are alive and never change. A ship has None."""
        cells = self.statistics.stator if self.statistics else None
        return None if cells is None else cells.count()

    @property
    def volatility(self) -> float | None:
        """The rotor's share of the cells that are ever alive."""
        rotor, stator = self.rotor or 0, self.stator or 0
        return rotor / (rotor + stator) if rotor + stator else None

    @property
    def mod(self) -> int | None:
        """The fewest generations after which it is itself again, shifted, turned or flipped."""
        return self.statistics.mod if self.statistics else None

    @property
    def min_population(self) -> int | None:
        return self.statistics.min_population if self.statistics else None

    @property
    def max_population(self) -> int | None:
        return self.statistics.max_population if self.statistics else None

    @property
    def bounding_box(self) -> tuple[int, int] | None:
        """The width and height that hold all its phases. A ship's box moves with it."""
        return self.statistics.bounding_box if self.statistics else None

    @property
    def rule_range(self) -> RuleRange | None:
        """The least and the greatest isotropic rule, without B0, in which it runs the same."""
        return self.statistics.rule_range if self.statistics else None

    @property
    def speed(self) -> str | None:
        """The speed in words, such as "c/4 diagonal", where c is one cell a generation."""
        if not self.displacement or not any(self.displacement) or not self.period:
            return None
        dx, dy = self.displacement
        # How far it goes along the two nearest axes of the grid, and in steps from cell to cell.
        if self.is_hexagonal:
            minor, major, steps = sorted(map(abs, (dx, dy, dx - dy)))
        else:
            minor, major = sorted(map(abs, (dx, dy)))
            steps = major
        if 0 < minor < major:
            return f"({major},{minor})c/{self.period} oblique"
        cells, time = (part // gcd(steps, self.period) for part in (steps, self.period))
        distance = f"{cells}c" if cells > 1 else "c"
        fraction = f"{distance}/{time}" if time > 1 else distance
        return f"{fraction} {'diagonal' if minor else 'orthogonal'}"

    def describe(self) -> str:
        if self.kind == "unknown":
            return self._why_unknown()
        if self.kind == "dies":
            return f"It dies after {_generations(self.settles_at)}." if self.settles_at else EMPTY
        if self.settles_at:
            return f"After {_generations(self.settles_at)} it settles into {self._noun()}."
        return f"It is {self._noun()}."

    def _why_unknown(self) -> str:
        if self.generations_tried == 0:
            return "Unknown: it is too large to run one generation at a time in search of a repeat."
        tried = _generations(self.generations_tried)
        if self.period:
            return (
                f"It is still growing after {tried}, steadily with period {self.period:,}, but"
                " not as one gun, puffer or rake does."
            )
        if self.growth == "quadratic":
            return (
                f"It is still growing after {tried}, and its growth is quadratic: the population"
                " rises with the square of the time."
            )
        if self.is_growing:
            return f"It is still growing after {tried}, the budget for a figure of its size."
        return (
            f"Unknown: it was not seen to die, settle or repeat in {tried}, the budget for a"
            " figure of its size."
        )

    def _noun(self) -> str:
        if self.kind == "ash":
            return f"ash, of which parts fly off: {_listed(self.objects)}"
        if self.kind in ("gun", "puffer", "rake"):
            moves = f"moves at {self.speed} and " if self.speed else ""
            emits = f"{'leaves' if self.kind == 'puffer' else 'emits'} {_listed(self.objects)}"
            return f"a {self.kind} of period {self.period:,} that {moves}{emits} each time"
        if self.objects:
            return f"{_listed(self.objects)}, which together are {self._repeating_noun()}"
        return self._repeating_noun()

    def _repeating_noun(self) -> str:
        if self.kind == "spaceship":
            motion = f"moves by {self.displacement} each time: {self.speed}"
            return f"a spaceship of period {self.period:,} that {motion}"
        return f"an oscillator of period {self.period:,}" if self.period != 1 else "a still life"


def _listed(objects: tuple[Counted, ...]) -> str:
    """List objects in words, such as "8 blocks, 2 loaves and 1 boat"."""
    words = [_with_number(each) for each in objects[:MOST_KINDS_SAID]]
    if rest := sum(each.number for each in objects[MOST_KINDS_SAID:]):
        words.append(f"{rest:,} more")
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _with_number(kind: Counted) -> str:
    code, name, number = kind
    if code == NEEDS_EDGES:
        return f"{counted(number, 'part')} that cannot do without the board's edges"
    if not name and len(code) > LONGEST_CODE_SAID and (prefix := CODE_PREFIX.match(code)):
        return _in_words(number, prefix[1], int(prefix[2]))
    if not name or not PLAIN_NOUN.fullmatch(name):
        return f"{number:,} \N{MULTIPLICATION SIGN} {name or code}"
    return counted(number, name.lower())


def _in_words(number: int, letter: str, size: int) -> str:
    """Describe objects by the start of their apgcode, such as "2 oscillators of period 138"."""
    if letter == "s":
        return f"{counted(number, 'still life')} of {counted(size, 'cell')}"
    return f"{counted(number, 'oscillator' if letter == 'p' else 'spaceship')} of period {size:,}"


def _generations(count: int | None) -> str:
    return counted(count or 0, "generation")
