"""How to take one removal of a species out of a run, and keep the changes that came after it."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.ocean import Change, RemoveSpecies, Simulation
from domain.ocean.run.simulation import Snapshot


class ReplayPlan(NamedTuple):
    start: int  # the place of a snapshot in the past
    changes: list[Change]  # to make from there


def without_removal(present: Simulation, past: Sequence[Snapshot], place: int) -> ReplayPlan | None:
    """Plan a replay without the removal that followed `past[place]`.

    Return None if there was no removal, or the run no longer has it. Bringing another species back
    may have moved the removal, so the replay may have to start from an earlier snapshot.
    """
    removal = _removal_between(past[place], past[place + 1])
    log = present.log
    nth = next((nth for nth, entry in enumerate(log) if entry.change is removal), None)
    if nth is None:
        return None
    for start in reversed(range(place + 1)):
        if _leads_to(past[start], present, nth):
            made = past[start].present.changes_made
            return ReplayPlan(start, [entry.change for entry in log[made:nth] + log[nth + 1 :]])
    return None


def _removal_between(before: Snapshot, after: Snapshot) -> RemoveSpecies | None:
    log, nth = after.timeline.log, before.present.changes_made
    change = log[nth].change if after.origin is before.origin and nth < len(log) else None
    return change if isinstance(change, RemoveSpecies) else None


def _leads_to(snapshot: Snapshot, present: Simulation, nth: int) -> bool:
    """Tell whether a snapshot is of this run, at the step of its nth change but before it."""
    log, made = present.paged_log, snapshot.present.changes_made
    return (
        snapshot.origin is present.origin
        and snapshot.present.step == log[nth].step
        and made <= nth
        and [*snapshot.timeline.log.first(made)] == [*log.first(made)]
    )
