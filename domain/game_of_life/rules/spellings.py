"""Reading the part of a rule before the colon, in any family."""

import re
from functools import lru_cache
from itertools import product

from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.generations import Generations
from domain.game_of_life.rules.hensel import read_conditions
from domain.game_of_life.rules.larger_than_life import LargerThanLife
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.names import spelling_of_name
from domain.game_of_life.rules.neighbourhoods import Neighbourhood
from domain.game_of_life.rules.transition import Transition

MARKED_STATES = {"history": 7, "super": 26}  # by the suffix, as in LifeHistory
WITH_MARKS = re.compile(rf"(.+?)({'|'.join(MARKED_STATES)})", re.IGNORECASE)
GRIDS = {grid.letter.lower(): grid for grid in Neighbourhood}

GROUPS = r"(?:[0-9]-?[aceijkmnopqrtwyz]*+)*+"
BIRTHS, SURVIVALS = f"(?P<births>{GROUPS})", f"(?P<survivals>{GROUPS})"
SIDES = (  # with a slash, one letter is enough to tell the sides apart
    rf"b{BIRTHS}(?:(?:[/_]?s|[/_]){SURVIVALS})?",
    rf"s{SURVIVALS}(?:(?:[/_]?b|[/_]){BIRTHS})?",
    rf"{BIRTHS}[/_]s{SURVIVALS}",
    rf"{SURVIVALS}[/_]b?{BIRTHS}",
)
WITH_STATES = (
    re.compile(r"(?P<sides>.*)"),
    re.compile(r"(?P<sides>.*)[/_][cg]?(?P<states>[0-9]+)"),
    re.compile(r"g(?P<states>[0-9]+)[/_]?(?P<sides>b.*)"),
)
MAP = re.compile(r"(?i:map)([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})=*(?:/([0-9]+))?")
WOLFRAM = re.compile(r"w([0-9]+)")


@lru_cache(maxsize=256)
def read_transition(text: str) -> Transition | None:
    """Read a spelling such as B3/S23 or LifeHistory. None if it can only be a name."""
    if marked := _with_marks(text):
        return marked[0]
    if found := MAP.fullmatch(text):
        return _with_states(LifeLike.of_map(found[1]), found[2])
    text = text.lower() or "b3s23"
    if found := WOLFRAM.fullmatch(text):
        return LifeLike.of_wolfram(int(found[1]))
    return LargerThanLife.read(text) or _read_sides(text)


def is_a_spelling(name: str) -> bool:
    """Tell whether a name spells a rule, as B3 and W30 do, and does not just resemble one."""
    try:
        return not _with_marks(name) and read_transition(name) is not None
    except RuleError:
        return False


def marked_states(text: str) -> int | None:
    """Count the states of a rule such as LifeHistory, where odd ones live and 2 on are marked."""
    marked = _with_marks("".join(text.partition(":")[0].split()))
    return marked[1] if marked else None


def _with_marks(text: str) -> tuple[LifeLike, int] | None:
    """Split a rule such as LifeHistory into its rule of two states, and its number of states."""
    if not (found := WITH_MARKS.fullmatch(text)):
        return None
    plain = read_transition(spelling_of_name(found[1]) or found[1])
    return (plain, MARKED_STATES[found[2].lower()]) if isinstance(plain, LifeLike) else None


def _read_sides(text: str) -> Transition | None:
    """Read B36/S23, 23/36, B2-a/S12, B2/S34H, or one of those with its states, as in 345/2/4."""
    grid = GRIDS.get(text[-1:], Neighbourhood.MOORE)
    text = text.removesuffix(grid.letter.lower())
    splits = [each.groupdict() for form in WITH_STATES if (each := form.fullmatch(text))]
    for split, sides in product(splits, SIDES):
        if found := re.fullmatch(sides, split["sides"]):
            births = read_conditions(found["births"] or "", grid)
            survivals = read_conditions(found["survivals"] or "", grid)
            return _with_states(LifeLike.of(births, survivals, grid), split.get("states"))
    return None


def _with_states(life: LifeLike, states: str | None) -> Transition:
    return life if int(states or 2) == 2 else Generations(life, int(states or 2))


def no_such_rule(text: str) -> RuleError:
    if text.lower() in ("jvn29", "nobili32", "hutton32"):
        return RuleError(f"von Neumann's automaton {text} is not supported")
    if text.lower().startswith("map"):
        return RuleError("MAP is followed by 86, 22 or 6 characters of base 64")
    if re.match(r"[Rr][0-9]+,", text):
        return RuleError("Larger than Life is spelt as in R5,C0,M1,S34..58,B34..45,NM")
    if text.lower().endswith((".rule", ".table", ".tree")):
        return RuleError("a rule file goes by its name alone, and its folder is given as --rules")
    if re.fullmatch(r"[-\w+.'&()]+", text):
        return RuleError(f"there is no rule of that name. If it is a rule file, add {text}.rule")
    return RuleError("rules are spelt as in B3/S23, B2-a/S12, B2/S34H or 345/2/4")
