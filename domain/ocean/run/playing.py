"""Moving a state along a timeline: its steps, and the changes that were logged between them."""

from collections.abc import Callable
from dataclasses import replace

from domain.errors import InputError
from domain.ocean.analysis.history import SpeciesLoss
from domain.ocean.run.changes import Change
from domain.ocean.run.log import naming_change
from domain.ocean.run.state import RunState
from domain.ocean.run.timeline import Timeline
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.python_species import MissingClass
from domain.ocean.scripting.running import Steps


def first_state(origin: Scenario, timeline: Timeline) -> RunState:
    state = RunState.start(origin, origin.seed or 0)
    timeline.note_attributes(state)
    return state


def run(state: RunState, timeline: Timeline, end: int) -> Steps:
    """Take some steps toward `end`, passing no checkpoint and no logged change."""
    if state.changes_made < len(timeline.log):
        end = min(end, timeline.log[state.changes_made].step)
    spacing = timeline.spacing_for(state)
    checkpoint = (state.step // spacing + 1) * spacing
    steps = state.run(min(end, checkpoint) - state.step)
    timeline.note_attributes(state)
    timeline.arrive(state)
    return steps._replace(losses=steps.losses + catch_up(state, timeline))


def catch_up(state: RunState, timeline: Timeline) -> list[SpeciesLoss]:
    """Make again the logged changes that are due."""
    losses = []
    while (nth := state.changes_made) < len(timeline.log):
        if (entry := timeline.log[nth]).step > state.step:
            break
        with naming_change(nth + 1):  # only a recording that someone has edited can fail
            description, lost = make(entry.change, state, timeline)
        if description != entry.description:
            timeline.log = timeline.log.with_entry(nth, replace(entry, description=description))
        losses += lost
    return losses


def make(change: Change, state: RunState, timeline: Timeline) -> tuple[str, list[SpeciesLoss]]:
    state.bind_late_classes()
    first_id = state.engine.next_id
    description = change.make(state)
    state.call_on_birth(first_id)
    state.start_model()
    state.measure_first_step()
    timeline.note_attributes(state)
    state.changes_made += 1
    return description, state.note_change(state.python_rules)


def replayed(
    origin: Scenario,
    timeline: Timeline,
    present: RunState | None,
    step: int,
    progress: Callable[[int, int], object] | None = None,
) -> RunState:
    """Return a new state at `step`, replayed from the nearest known state before it."""
    saved = timeline.checkpoint_before(step)
    saved_step = saved.step if saved else 0
    if present and timeline.keeps_checkpoints and saved_step <= present.step <= step:
        saved = present.checkpoint()
    try:
        state = (
            RunState.restore(saved, origin.seed or 0) if saved else first_state(origin, timeline)
        )
        start = state.step
        catch_up(state, timeline)
        while state.step < step:
            if progress:
                progress(state.step - start, step - start)
            run(state, timeline, step)
    except MissingClass as error:
        if timeline.reload and step < timeline.reload.step:
            limit = f"The run can go back as far as step {timeline.reload.step:,}."
            raise InputError(f"{error.sentence} {limit}") from None
        raise
    return state
