"""An ocean as Undo keeps it, and the words for what it would undo."""

from collections.abc import Iterable, Iterator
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


def label_of(change: Change) -> str:
    return {
        "set": "the change of a setting",
        "add_species": "the new species",
        "edit_species": "the change to a species",
        "remove_species": "the removal of a species",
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
