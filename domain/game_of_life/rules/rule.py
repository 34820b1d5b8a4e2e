"""A rule: how each cell's next state follows from its surroundings, and where the board ends."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import EllipsisType

from domain.errors import InputError
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.folder import built_in_rule_file, users_rule_file
from domain.game_of_life.rules.gallery import NAMED_RULES
from domain.game_of_life.rules.hensel import Condition, read_conditions
from domain.game_of_life.rules.larger_than_life import LargerThanLife
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.names import spelling_of_name
from domain.game_of_life.rules.neighbourhoods import ALIVE, Neighbourhood
from domain.game_of_life.rules.rule_file import RuleFile, is_an_old_file, name_in
from domain.game_of_life.rules.spellings import is_a_spelling, no_such_rule, read_transition
from domain.game_of_life.rules.topology import Edges, Topology, centred
from domain.game_of_life.rules.transition import Transition

__all__ = ["NAMED_RULES", "Rule", "RuleError"]

LONGEST_SPELLING = 400
LONGEST_QUOTE = 120
MAX_AREA_IN_BYTES = 10**8  # of a board whose engine takes a byte for each cell


@dataclass(frozen=True, init=False)
class Rule:
    """A rule, such as B3/S23 or 345/2/4:T80,60. With no `topology`, the board has no end."""

    transition: Transition
    topology: Topology | None

    def __init__(
        self,
        births: Iterable[int] | None = None,
        survivals: Iterable[int] | None = None,
        edges: Edges | EllipsisType | None = ...,
        area: Rect | EllipsisType | None = ...,
        *,
        transition: Transition | None = None,
        topology: Topology | None = None,
    ) -> None:
        """Make a rule from a transition and a topology, or from counts and edges, which win."""
        vars(self).update(transition=transition, topology=topology)
        if births is not None or survivals is not None or transition is None:
            vars(self)["transition"] = self._with_counts(births, survivals)
        if (edges, area) != (..., ...):
            edges = self.edges if edges is ... else edges
            area = self.area if area is ... else area
            if (edges is None) != (area is None):
                raise RuleError("edges and an area go together")
            vars(self)["topology"] = Topology(edges, area) if edges and area else None

    def _with_counts(
        self, births: Iterable[int] | None, survivals: Iterable[int] | None
    ) -> LifeLike:
        births = self.births if births is None else births
        survivals = self.survivals if survivals is None else survivals
        return LifeLike.of(_conditions(births), _conditions(survivals), Neighbourhood.MOORE)

    @staticmethod
    def of(transition: Transition, topology: Topology | None = None) -> "Rule":
        return Rule(transition=transition, topology=topology)

    @staticmethod
    def parse(text: "str | Rule", files: Iterable[RuleFile] = ()) -> "Rule":
        """Read a spelling or a name, perhaps with a topology, or the whole text of a rule file.

        A name is looked for among `files`, then in TIDELIFE_RULES, then among the known names.
        """
        if isinstance(text, Rule):
            return text
        if not isinstance(text, str):
            raise RuleError(f"A rule is text, such as B3/S23, not {type(text).__name__}.")
        if is_an_old_file(text) or ("@" in text and name_in(text) is not None):
            return _with_edges(RuleFile.read(text), "")
        text = text.strip()
        if len(text) > LONGEST_SPELLING:
            raise _refusal(text, f"a rule's spelling has at most {LONGEST_SPELLING} characters")
        return _among(files, text) or _spelt_out(text) or _by_name(text)

    def unbounded(self) -> "Rule":
        return self._unbounded if self.topology else self

    @cached_property
    def _unbounded(self) -> "Rule":
        return Rule.of(self.transition)

    @property
    def states(self) -> int:
        return self.transition.states

    @property
    def edges(self) -> Edges | None:
        return self.topology.edges if self.topology else None

    @property
    def area(self) -> Rect | None:
        """The board's cells, if it has edges. An endless side reaches as far as any coordinate."""
        return self.topology.area if self.topology else None

    @property
    def is_finite(self) -> bool:
        return bool(self.topology and self.topology.is_finite)

    def checked_state(self, state: int) -> int:
        """Refuse a state that no live cell can have in this rule."""
        if state not in range(1, self.states):
            raise InputError(f"In {self} a live cell's state is from 1 to {self.states - 1}.")
        return state

    def free_shift(self, before: Rect, after: Rect) -> Cell:
        """Return the shift from one box to another, but only along axes that have no end."""
        width, height = self.topology.size if self.topology else (0, 0)
        return (0 if width else after.x - before.x), (0 if height else after.y - before.y)

    @property
    def births(self) -> frozenset[int]:
        """The numbers of neighbours with which a cell may be born, in a Life-like rule."""
        return self._life_like.counts(0)

    @property
    def survivals(self) -> frozenset[int]:
        return self._life_like.counts(ALIVE)

    @property
    def bits(self) -> int:
        """The counts as one number: bit n for a birth on n, and bit 9 + n for a survival."""
        return sum(1 << n for n in self.births) + sum(1 << 9 + n for n in self.survivals)

    @property
    def _life_like(self) -> LifeLike:
        if not isinstance(self.transition, LifeLike):
            raise RuleError("Only a Life-like rule has births and survivals.")
        return self.transition

    @cached_property
    def _spelling(self) -> str:
        return f"{self.transition}:{self.topology}" if self.topology else str(self.transition)

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


def has_a_namesake(file: RuleFile) -> bool:
    """Tell whether a pattern that only names this file could open in another rule of that name."""
    try:
        others = [_known_by_name(file.name), users_rule_file(file.name)]
    except RuleError:
        return True
    is_marked = _spelt_out(file.name) is not None  # as LifeHistory is
    return is_marked or any(other and not _runs_alike(other, file) for other in others)


@lru_cache(maxsize=256)
def _spelt_out(text: str) -> Rule | None:
    try:
        transition = read_transition(_halves(text)[0])
    except RuleError:
        return None  # it may be a name; if not, `_by_name` tells what is wrong with it
    return _with_edges(transition, text) if transition else None


def _among(files: Iterable[RuleFile], text: str) -> Rule | None:
    named = (file for file in files if file.name.lower() == _halves(text)[0].lower())
    return next((_with_edges(file, text) for file in named), None)


def _by_name(text: str) -> Rule:
    """Look up a rule by name. A user's file comes before a known rule, unless they run alike."""
    name = _halves(text)[0]
    known, own = _known_by_name(name), users_rule_file(name)
    transition = known if known and (not own or _runs_alike(known, own)) else own
    if transition:
        return _with_edges(transition, text)
    try:
        read_transition(name)
    except RuleError as cause:
        raise _refusal(text, cause) from None
    raise _refusal(text, no_such_rule(name))


@lru_cache(maxsize=256)
def _known_by_name(name: str) -> Transition | None:
    spelling = spelling_of_name(name)
    return built_in_rule_file(name) or (read_transition(spelling) if spelling else None)


def _runs_alike(one: Transition, other: Transition) -> bool:
    return one == other or (bool(one.tables) and one.tables == other.tables)


def _halves(text: str) -> tuple[str, str]:
    """Split a rule at the colon before its edges. The name 9:43 at Knight has one of its own."""
    whole = "".join(text.split())
    name, _, edges = whole.rpartition(":")
    if ":" not in whole or (name.isdigit() and spelling_of_name(whole)):
        return whole, ""
    return name, edges


def _with_edges(transition: Transition, text: str) -> Rule:
    if isinstance(transition, RuleFile) and is_a_spelling(transition.name):
        raise RuleError(
            f"{transition} is the spelling of another rule. Give the file another name."
        )
    try:
        topology = Topology.read(edges) if (edges := _halves(text)[1]) else None
        if isinstance(transition, LargerThanLife):
            topology = _for_a_long_reach(transition, topology)
        if topology and topology.is_finite and not transition.tables:
            _check_area_in_bytes(topology.area)
    except RuleError as cause:
        raise _refusal(text, cause) from None
    return Rule.of(transition, topology)


def _for_a_long_reach(transition: LargerThanLife, topology: Topology | None) -> Topology | None:
    """Check the edges of Larger than Life. As in Golly, widen a side to twice the reach."""
    if transition.fills_space and not (topology and topology.is_finite):
        raise RuleError("with B0, Larger than Life needs a bounded board, as in :T200,200")
    if not topology:
        return None
    if topology.edges != "plane" and not topology.is_plain_torus:
        raise RuleError("Larger than Life runs only on a plane or an unshifted torus")
    sides = (max(side, 2 * transition.reach) for side in topology.area[2:])
    return replace(topology, area=centred(*sides))


def _check_area_in_bytes(area: Rect) -> None:
    if area.area > MAX_AREA_IN_BYTES:
        raise RuleError(f"in this family, the limit is {MAX_AREA_IN_BYTES:,} cells in area")


def _refusal(text: str, cause: object) -> RuleError:
    return RuleError(f"Cannot run the rule {text[:LONGEST_QUOTE]!r}: {cause}.")


def _conditions(counts: Iterable[int]) -> set[Condition]:
    """Read counts of neighbours. Any that is not from 0 to 8 is spelt as 9, to be refused."""
    digits = "".join(str(count) if count in range(9) else "9" for count in counts)
    return read_conditions(digits, Neighbourhood.MOORE)
