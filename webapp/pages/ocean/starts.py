"""The ways to a new ocean: a preset, an empty one, or this one over again."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.ocean import (
    PRESETS,
    Change,
    EditSpecies,
    LoggedChange,
    Paint,
    PaintPlankton,
    Recording,
    Scenario,
    Simulation,
)
from domain.ocean.analysis.axes import VARIABLE_KINDS
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.parameters import SETTINGS, WATER_SYMBOL
from domain.ocean.scenario.refusals import unknown
from webapp.services.limits import MB, Refused


def check_room(scenario: Scenario, room: int) -> None:
    """Refuse an ocean that could outgrow so many bytes."""
    if (needed := Simulation.estimate_nbytes(scenario)) > room:
        raise Refused(
            f"A {scenario.width:,} by {scenario.height:,} ocean may need {needed // MB:,} MB,"
            f" and there is room for {room // MB:,} MB. Choose a smaller one."
        )


def preset(name: str) -> Scenario:
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    chosen = PRESETS[name]
    return chosen.scenario.with_setting("notes", f"{chosen.to_notice}\n\nTry this. {chosen.to_try}")


def food_preset_of(scenario: Scenario) -> Scenario | None:
    """The one that an ocean came from, if any. Its lesson would not survive the stock numbers."""
    presets = (each.scenario for each in PRESETS.values() if each.scenario.plankton)
    return next((each for each in presets if each.title == scenario.title), None)


def defaults_of(scenario: Scenario) -> dict[str, Any]:
    """The live settings that Restore defaults would change."""
    if not (origin := food_preset_of(scenario)):
        return scenario.default_changes()
    present = {each["key"] for each in scenario.parameters() if each["kind"] in VARIABLE_KINDS}
    return {
        it["key"]: it["value"] for it in origin.parameters() if it["live"] and it["key"] in present
    }


def emptied(scenario: Scenario) -> Scenario:
    """The same species and rules, with nothing in the water."""
    counts = {f"{name}.count": 0 for name in scenario.species}
    return scenario.with_settings({"map": None, "title": None, "notes": None, **counts})


def restarted(
    simulation: Simulation, settings: Mapping[str, int], seed: int | None, keep_painting: bool
) -> Recording:
    """The present rules from step 0. What was painted, at whatever step, is there at the start."""
    old = simulation.scenario
    width, height = (
        SETTINGS[side].check(settings.get(side, getattr(old, side))) for side in ("width", "height")
    )
    painted = _resized(old.map, width, height) if old.map and keep_painting else None
    scenario = old.with_settings({**settings, "map": painted, "seed": seed})
    strokes = _fitted(strokes_of(simulation), scenario) if keep_painting else ()
    return Recording(scenario, seed, 0, [LoggedChange(0, stroke, "") for stroke in strokes])


def strokes_of(simulation: Simulation) -> list[Paint | PaintPlankton]:
    """All that was painted, under its species' present names."""
    strokes: list[Paint | PaintPlankton] = []
    for entry in simulation.log:
        match entry.change:
            case Paint(species=name) as stroke:
                strokes.append(_in_species(name, stroke))
            case PaintPlankton() as plankton:
                strokes.append(plankton)
            case EditSpecies(name=name, rename=str(new)) if entry.step <= simulation.step:
                old = standard_key(name)
                strokes = [
                    _in_species(new, s) if isinstance(s, Paint) and s.species == old else s
                    for s in strokes
                ]
    return strokes


def _in_species(name: str | None, stroke: Paint) -> Paint:
    return stroke.model_copy(update={"species": name and standard_key(name)})


def _resized(picture: str, width: int, height: int) -> str:
    rows = (picture.split() + [""] * height)[:height]
    return "\n".join(row[:width].ljust(width, WATER_SYMBOL) for row in rows)


def _fitted(strokes: list[Paint | PaintPlankton], scenario: Scenario) -> Iterator[Change]:
    for stroke in strokes:
        cells = [(x, y) for x, y in stroke.cells if x < scenario.width and y < scenario.height]
        is_paint = isinstance(stroke, Paint) and stroke.species in (None, *scenario.species)
        if cells and (is_paint or (isinstance(stroke, PaintPlankton) and scenario.plankton)):
            yield stroke.model_copy(update={"cells": tuple(cells)})
