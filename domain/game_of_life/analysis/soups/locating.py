"""When and where a soup has one of the objects that a search has counted in it."""

from math import gcd
from typing import NamedTuple

from domain.game_of_life.analysis.objects.figures import Figure
from domain.game_of_life.analysis.objects.growth import emitter_of, parts_as_growth_begins
from domain.game_of_life.analysis.objects.outcome import Growing, Settled, outcome_of, placed_early
from domain.game_of_life.board import Board
from domain.progress import OnProgress

ROOM_FOR_EXHAUST = 6  # cells round an engine, whose other phases may reach further


class Location(NamedTuple):
    generation: int
    figure: Figure  # in its place at that generation


def location_of(start_of_code: str, soup: Board, on_progress: OnProgress) -> Location | None:
    """Run a soup, and find an object by the start of its apgcode. A `yl` code finds the engine."""
    outcome = outcome_of(soup, on_progress)
    if isinstance(outcome, Settled):
        settled = placed_early(soup, outcome, lambda: on_progress(1.0))
        return _among(settled.figures, start_of_code, settled.generation)
    if not isinstance(outcome, Growing):
        return None
    if start_of_code.startswith("yl"):
        return _of_the_engine(start_of_code, outcome)
    generation, figures, _ = parts_as_growth_begins(outcome.run, outcome.growth)
    return _among(
        [each.shifted(*outcome.run.origin) for each in figures], start_of_code, generation
    )


def _among(figures: list[Figure], start_of_code: str, generation: int) -> Location | None:
    """Choose the figure with the shortest code that fits, which is the whole code if any has it."""
    fitting = [figure for figure in figures if figure.apgcode.startswith(start_of_code)]
    figure = min(fitting, key=lambda each: len(each.apgcode), default=None)
    return Location(generation, figure) if figure else None


def _of_the_engine(code: str, growing: Growing) -> Location:
    """Place an engine, with its motion in the smallest steps. Of several, place all together."""
    growth, run = growing
    if not (emitter := emitter_of(run, growth.period)):
        generation, _, place = parts_as_growth_begins(run, growth)
        return Location(generation, Figure(code, place, 1, (0, 0)).shifted(*run.origin))
    (dx, dy), steps = emitter.displacement, gcd(emitter.period, *emitter.displacement)
    place = emitter.place.grown(ROOM_FOR_EXHAUST).shifted(*run.origin)
    figure = Figure(code, place, emitter.period // steps, (dx // steps, dy // steps))
    return Location(emitter.generation, figure)
