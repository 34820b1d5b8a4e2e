"""A new ocean from a preset, and the check that it has room."""

from domain.ocean import PRESETS, Scenario, Simulation
from domain.ocean.refusals import unknown
from webapp.limits import MB, Refused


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
