"""Each species of a run from its coming to its removal, through all its names."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from domain.ocean.run.changes import AddSpecies, EditSpecies, RemoveSpecies
from domain.ocean.run.log import LoggedChange
from domain.ocean.scenario.names import label_from, label_of, standard_key
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.stock import STOCK

SPECIES_CHANGES = (AddSpecies, EditSpecies, RemoveSpecies)


class Naming(NamedTuple):
    """The name that a species has after a step; None once it is removed."""

    step: int
    name: str | None


@dataclass
class Lineage:
    label: str  # the label and the colour are the last that it had
    colour: str | None
    base: str  # the stock species whose rules it follows
    namings: list[Naming]

    def name_at(self, step: int) -> str | None:
        return next((each.name for each in reversed(self.namings) if each.step <= step), None)


def lineages(
    origin: Scenario, changes: Iterable[LoggedChange], now: Scenario, step: int
) -> list[Lineage]:
    """List a run's species in the order that they came. Skip a change that a run would refuse.

    Last come those that are in the ocean `now`, at `step`, because a model's code has added them.
    """
    present = {name: _since(0, name, origin) for name in origin.species}
    everyone = [*present.values()]
    for entry in changes:
        match entry.change:
            case AddSpecies() as added if newcomer := _newcomer(added, entry.step, present):
                everyone.append(present.setdefault(standard_key(added.name), newcomer))
            case EditSpecies(name=name) as edit if lineage := present.pop(standard_key(name), None):
                _edit(lineage, edit, entry.step)
                present[standard_key(edit.rename or name)] = lineage
            case RemoveSpecies(name=name) if lineage := present.pop(standard_key(name), None):
                lineage.namings.append(Naming(entry.step, None))
    known = {lineage.name_at(step) for lineage in everyone}
    by_code = [name for name in now.species if name not in known]
    return everyone + [_since(_free_since(name, everyone, step), name, now) for name in by_code]


def _free_since(name: str, everyone: list[Lineage], step: int) -> int:
    """Find the last step up to `step` at which a species gave a name up, or else return 0."""
    pairs = (pair for lineage in everyone for pair in pairwise(lineage.namings))
    return max((new.step for old, new in pairs if old.name == name and new.step <= step), default=0)


def _since(step: int, name: str, scenario: Scenario) -> Lineage:
    species = scenario.species[name]
    return Lineage(scenario.label(name), species.colour, species.based_on, [Naming(step, name)])


def _newcomer(change: AddSpecies, step: int, present: dict[str, Lineage]) -> Lineage | None:
    name, settings = standard_key(change.name), _settings(change)
    default_parent = change.python.based_on if change.python else name
    parent = standard_key(settings.get("based_on", default_parent))
    if name in present or not (parent in STOCK or parent in present):
        return None
    base = parent if parent in STOCK else present[parent].base
    colour = settings.get("colour", STOCK[name].colour if name in STOCK else None)
    return Lineage(_label(change.name), colour, base, [Naming(step, name)])


def _edit(lineage: Lineage, change: EditSpecies, step: int) -> None:
    lineage.colour = _settings(change).get("colour", lineage.colour)
    if change.rename is not None:
        lineage.label = _label(change.rename)
        lineage.namings.append(Naming(step, standard_key(change.rename)))


def _label(typed: str) -> str:
    return label_from(typed) or label_of(standard_key(typed))


def _settings(change: AddSpecies | EditSpecies) -> dict[str, str]:
    return {standard_key(key): str(value) for key, value in change.settings.items()}
