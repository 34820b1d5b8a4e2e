"""From a run with changes to a plain scenario, for a sweep to start from. No step is replayed."""

from collections.abc import Callable

from domain.errors import InputError
from domain.ocean.run.changes import (
    AddSpecies,
    Change,
    EditSpecies,
    Paint,
    PaintPlankton,
    SetParameter,
    Stroke,
)
from domain.ocean.run.recording import Recording
from domain.ocean.run.state import State
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import read_table


def restart_scenario(recording: Recording) -> Scenario:
    """The run's last rules and species, in their starting numbers, on all that was painted."""
    if not recording.log:
        return recording.scenario
    changed = _changed_at_once(recording.scenario, recording, _unless_painting)
    return with_painting(changed.scenario.with_setting("seed", recording.seed), recording)


def with_painting(last_rules: Scenario, recording: Recording) -> Scenario:
    """A run's last rules, on a map of whatever was painted in it, at whatever step."""
    if not any(isinstance(entry.change, Paint) for entry in recording.log):
        return last_rules
    start = recording.scenario
    unscattered = start.with_settings({f"{name}.count": 0 for name in start.species})
    painted = _changed_at_once(unscattered, recording, _as_it_affects_painting)
    return last_rules.with_setting("map", str(painted))


def _changed_at_once(
    start: Scenario, recording: Recording, adapt: Callable[[Change], Change | None]
) -> State:
    state = State.start(start, seed=0, runs_python=False)
    for number, entry in enumerate(recording.log, 1):
        try:
            if change := adapt(entry.change):
                change.make(state)
        except InputError as error:
            raise InputError(f"run.changes, number {number}: {error}") from None
    return state


def _unless_painting(change: Change) -> Change | None:
    """With no steps between them, a stroke could take the room that a new species needs."""
    return None if isinstance(change, Stroke) else change


def _as_it_affects_painting(change: Change) -> Change | None:
    """Species come, go and change their names and symbols, but nobody is scattered."""
    if isinstance(change, SetParameter):
        return change if standard_key(change.key).endswith("symbol") else None
    return None if isinstance(change, PaintPlankton) else without_scattering(change)


def without_scattering(change: Change) -> Change:
    if not isinstance(change, AddSpecies | EditSpecies):
        return change
    settings = read_table(change.name, change.settings) | {"count": 0}
    return change.model_copy(update={"settings": settings})
