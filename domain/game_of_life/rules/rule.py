"""Which neighbour counts give birth and survival, and where the board ends."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from domain.errors import InputError
from domain.game_of_life.geometry import Rect

Edges = Literal["plane", "torus"]

MAX_SIDE = 2**16
MAX_AREA = 2**28
LONGEST_SPELLING = 100

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Anneal": "B4678/S35678",
    "Replicator": "B1357/S1357",
}
_LIFE_ALIASES = ("", "LifeHistory", "Conway", "Conway's Life")

_BIRTHS, _SURVIVALS = "(?P<births>[0-8]*)", "(?P<survivals>[0-8]*)"
_SPELLINGS = (  # with a slash, one letter is enough to tell the sides apart
    rf"b{_BIRTHS}(?:(?:[/_]?s|/){_SURVIVALS})?",
    rf"s{_SURVIVALS}(?:(?:[/_]?b|/){_BIRTHS})?",
    rf"{_BIRTHS}/s{_SURVIVALS}",
    rf"{_SURVIVALS}/b?{_BIRTHS}",
)
_NO_SHIFT = re.compile(r"(?<=[0-9])[-+]0+(?![0-9])")
_UNSUPPORTED = {
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+|g\d+/?b\d*/?s\d*": "Generations rules are not supported",
    r"[bs\d/]*9[bs\d/]*": "a cell has only 8 neighbours",
    r"[bs\d/]+[hv]": "hexagonal and von Neumann neighbourhoods are not supported",
    r"[bs]?\d[-\dcekainyqjrtwz]*/?[bs]?[-\dcekainyqjrtwz]*(?<=[a-z\d/])": (
        "non-totalistic rules are not supported"
    ),
}
_EDGES: dict[str, Edges] = {"p": "plane", "t": "torus"}


class RuleError(InputError):
    """A rule is misspelt, or of a kind that is not supported."""


@dataclass(frozen=True)
class Rule:
    """A rule such as B3/S23. With `edges`, the board is only `area`; without, it has no end."""

    births: frozenset[int]
    survivals: frozenset[int]
    edges: Edges | None = None
    area: Rect | None = None

    def __post_init__(self) -> None:
        if 0 in self.births:
            raise RuleError("B0 rules, where empty space comes alive, are not supported")
        if not self.births | self.survivals <= set(range(9)):
            raise RuleError("a cell has only 8 neighbours")
        if (self.edges is None) != (self.area is None):
            raise RuleError("edges and an area go together")
        if self.area:
            _check_size(self.area)

    @staticmethod
    def parse(text: "str | Rule") -> "Rule":
        """Read B3/S23, b3s23, S23/B3, 23/3 or a name, perhaps followed by :Pw,h or :Tw,h."""
        if isinstance(text, Rule):
            return text
        if not isinstance(text, str):
            raise RuleError(f"A rule is text, such as B3/S23, not {type(text).__name__}.")
        return _parse(text.strip())

    def unbounded(self) -> "Rule":
        return Rule(self.births, self.survivals)

    @cached_property
    def bits(self) -> int:
        """The form that the engines read: bit n for a birth on n, bit 9 + n for a survival."""
        return sum(1 << n for n in self.births) + sum(1 << 9 + n for n in self.survivals)

    def __str__(self) -> str:
        counts = f"B{_digits(self.births)}/S{_digits(self.survivals)}"
        if self.edges and self.area:
            return f"{counts}:{self.edges[0].upper()}{self.area.width},{self.area.height}"
        return counts

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


@lru_cache(maxsize=256)
def _parse(text: str) -> Rule:
    counts, _, board = "".join(text.lower().split()).partition(":")
    try:
        if len(text) > LONGEST_SPELLING:
            raise RuleError("it is too long to be a B/S rule")
        return Rule(*_read_counts(counts), *_read_board(board))
    except RuleError as cause:
        raise RuleError(f"Cannot run the rule {text[:LONGEST_SPELLING]!r}: {cause}.") from None


def _read_counts(text: str) -> tuple[frozenset[int], frozenset[int]]:
    names = NAMED_RULES | dict.fromkeys(_LIFE_ALIASES, NAMED_RULES["Life"])
    text = next((rule.lower() for name, rule in names.items() if _key(name) == _key(text)), text)
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, text):
            return _counts(match["births"]), _counts(match["survivals"])
    causes = (cause for form, cause in _UNSUPPORTED.items() if re.fullmatch(form, text))
    raise RuleError(next(causes, "only B/S rules such as B3/S23 are supported, not rule tables"))


def _read_board(text: str) -> tuple[Edges | None, Rect | None]:
    text = _NO_SHIFT.sub("", text)
    if not text or re.fullmatch(r"[pt]0+(?:,0+)?", text):  # a side of 0 has no end
        return None, None
    if match := re.fullmatch(r"([pt])([0-9]+)(?:,([0-9]+))?", text):
        width, height = int(match[2]), int(match[3] or match[2])
        return _EDGES[match[1]], Rect(-(width // 2), -(height // 2), width, height)
    if re.fullmatch(r"t[\d,]+[-+][-+\d,]+", text):
        raise RuleError("a shifted torus is not supported")
    raise RuleError("the only topologies supported are a plane (:P80,60) and a torus (:T80,60)")


def _check_size(area: Rect) -> None:
    if min(area.width, area.height) < 1:
        raise RuleError("a side of size 0, which means an endless strip, is not supported")
    if max(area.width, area.height) > MAX_SIDE or area.area > MAX_AREA:
        raise RuleError(f"the limit is {MAX_SIDE:,} cells a side and {MAX_AREA:,} in area")


def _key(name: str) -> str:
    return re.sub(r"[ _'-]", "", name.lower().replace("&", "and"))


def _counts(digits: str | None) -> frozenset[int]:
    return frozenset(map(int, digits or ""))


def _digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))
