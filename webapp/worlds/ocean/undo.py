"""Undo for an ocean: its snapshots, its words, and bringing a removed species back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from domain.ocean import Change, RemoveSpecies, Scenario, Simulation
from domain.ocean.run.defaults import Defaults
from domain.ocean.run.simulation import Snapshot
from webapp.worlds.ocean.chart import OceanChart


class OceanSnapshot(NamedTuple):
    simulation: Snapshot
    chart: OceanChart
    defaults: Defaults  # as of step 0

    def parts(self) -> Iterator[tuple[object, int]]:
        origin, present = self.simulation.origin, self.simulation.present
        yield from ((origin, origin.bytes_of_maps), (present, present.nbytes))
        yield from ((page, page.nbytes) for page in self.simulation.timeline.log.pages)
        yield from self.chart.series.parts()


def changed(start: OceanSnapshot, changes: Iterable[Change]) -> tuple[Simulation, OceanChart]:
    simulation, chart = Simulation.from_snapshot(start.simulation), start.chart
    for change in filter(simulation.is_altered_by, changes):
        simulation.apply(change)
        chart = chart.with_change(simulation)
    return simulation, chart


def undo_label(change: Change) -> str:
    return {
        "set": "the change of a setting",
        "add_species": "the new species",
        "edit_species": "the change to a species",
        "remove_species": "the removal of a species",
        "edit_ocean": "the change to the ocean's class",
        "set_code": "the new code",
        "paint_field": "the painting",
        "paint": "the painting",
        "paint_plankton": "the painting",
    }[change.type]


def notices_of(change: Change, before: Scenario, now: Scenario) -> Iterator[tuple[str, str, str]]:
    """Yield a notice's topic, words and button for each thing that a change has thrown away."""
    for name, species in before.species.items():
        if isinstance(change, RemoveSpecies) and name not in now.species:
            yield f"removed {name}", f"Removed {before.spoken(name)}.", "Bring it back"
        kept = now.species.get(name, species).evolves or ()
        for trait in (each for each in species.evolves or () if each not in kept):
            words = f"Every {before.spoken(name)} has the same {trait} again."
            yield f"{name} {trait}", words, "Bring back what evolved"


# ----- Taking back the removal of a species, and keeping the later changes -----


class ReplayPlan(NamedTuple):
    start: int  # the place of a snapshot in the past
    changes: list[Change]  # to make from there


def without_removal(present: Simulation, past: Sequence[Snapshot], place: int) -> ReplayPlan | None:
    """Plan a replay without the removal that followed `past[place]`.

    Return None if there was no removal, it came with new code, or the run no longer has it.
    Bringing another species back may have moved the removal, so the replay may have to start from
    an earlier snapshot.
    """
    if past[place].present.scenario.code != past[place + 1].present.scenario.code:
        return None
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
