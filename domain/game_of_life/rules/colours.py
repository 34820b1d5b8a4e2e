"""The colour of each state, as #rrggbb or #rrggbbaa. None leaves it to the page or the picture."""

from colorsys import hls_to_rgb

from domain.game_of_life.rules.history import History
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.rules.transition import Transition

DARK_GROUND = (48, 48, 48)  # rule files choose their colours to show on this
FRESH, FADED = (232, 114, 12, 230), (150, 90, 220, 70)
DISTINCT = ["#e69f00", "#56b4e9", "#cc79a7", "#d55e00", "#0072b2", "#999933"]  # colour-blind safe
GOLDEN_TURN = 0.381966
MARKS = ["#4d94ff4d", "#c93cb0", "#c93cb059", "#b39b00", "#7d8588"]  # History's states from 2 on


def colours_of(transition: Transition) -> list[str | None]:
    if isinstance(transition, History):
        return [None, None, *MARKS]
    further = range(transition.states - 2)
    if not isinstance(transition, RuleFile):
        return [None, None, *(_faded(n / max(len(further) - 1, 1)) for n in further)]
    if not transition.colours:
        return [None, None, *map(_distinct, further)]
    given = {0: DARK_GROUND, 1: (255, 255, 255)} | transition.colours
    return [_spelt(given[n]) if n in given else _distinct(n - 2) for n in range(transition.states)]


def _faded(share: float) -> str:
    return _spelt(tuple(round(a + share * (b - a)) for a, b in zip(FRESH, FADED, strict=True)))


def _distinct(place: int) -> str:
    if place < len(DISTINCT):
        return DISTINCT[place]
    hue = place * GOLDEN_TURN % 1
    return _spelt(tuple(round(255 * part) for part in hls_to_rgb(hue, 0.5, 0.7)))


def _spelt(colour: tuple[int, ...]) -> str:
    return "#" + bytes(colour).hex()
