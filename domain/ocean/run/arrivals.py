"""The changes that bring classes into a running ocean, from a file or from its own code."""

from collections.abc import Callable, Iterator

from domain.ocean.model.arrays import MAX_SPECIES
from domain.ocean.run.changes import (
    AddSpecies,
    Change,
    EditOcean,
    EditSpecies,
    RemoveSpecies,
    SetCode,
)
from domain.ocean.run.simulation import Simulation
from domain.ocean.sandbox.errors import CodeError
from domain.ocean.sandbox.module import module_of
from domain.ocean.scenario.classes import of_kind
from domain.ocean.scenario.python_class import OceanClass, PythonClass
from domain.ocean.scenario.species import usual_count
from domain.ocean.scenario.stock import STOCK


def changes_for_code(present: Callable[[], Simulation], code: str) -> Iterator[Change]:
    """Yield all that Run code does. Each change must be made before the next is asked for.

    A species whose class has gone is removed, unless it is a stock one, and so is any that comes
    from a species file. A class that is new to the code is scattered.
    """
    scenario = present().scenario
    if code == (scenario.code or ""):
        return
    new = module_of(code).declarations if code.strip() else {}
    known = {*module_of(scenario.code).declarations} if scenario.code else set()
    for name, old in scenario.classes.items():
        goes_back_to_stock = name == old.key == old.based_on and name not in new
        keeps_its_kind = getattr(new.get(old.key), "based_on", None) == old.based_on
        if not (old.is_sandboxed and (keeps_its_kind or goes_back_to_stock)):
            known.discard(old.key)
            yield RemoveSpecies(name=name)
    if scenario.ocean and not scenario.ocean.python.is_sandboxed:
        yield EditOcean(python=None, is_reload=False)
    yield SetCode(code=code)
    for python in hunters_first(
        of_kind(PythonClass, [new[key] for key in new if key not in known])
    ):
        if len(present().scenario.species) == MAX_SPECIES:
            raise CodeError(f"An ocean holds {MAX_SPECIES} species, so {python.name} does not fit.")
        yield from arrival(present(), python)
    for ocean in of_kind(OceanClass, [*new.values()]):
        if not present().scenario.ocean:
            yield EditOcean(python=ocean, is_reload=False)


def run_code(simulation: Simulation, code: str) -> None:
    """Give a run this code for the sandbox, as the page's Run code does."""
    for change in changes_for_code(lambda: simulation, code):
        simulation.apply(change)


def hunters_first(classes: list[PythonClass]) -> list[PythonClass]:
    """Put classes in the order to add them in, so that the others get into the hunters' diets."""
    return sorted(classes, key=lambda python: (not STOCK[python.based_on].is_hunter, python.key))


def arrival(simulation: Simulation, python: PythonClass) -> list[Change]:
    """Return the changes that bring in a new class. One named as a stock species takes it over."""
    scenario, name = simulation.scenario, python.key
    if any(each.name == python.name for each in scenario.classes.values()):
        return []
    if name in scenario.species and name == python.based_on:
        return [EditSpecies(name=name, python=python)]
    return [addition(simulation, name, python)]


def addition(simulation: Simulation, name: str, python: PythonClass) -> AddSpecies:
    """Add a class on at most a quarter of the free cells, as more classes may be coming."""
    scenario, cells = simulation.scenario, simulation.map
    count = min(usual_count(name, python, cells.size), int((cells == 0).sum()) // 4)
    others = {other: each for other, each in scenario.species.items() if other != name}
    hunters = tuple(other for other, each in others.items() if python.based_on in (each.eats or ()))
    return AddSpecies(name=name, settings={"count": count}, python=python, eaten_by=hunters or None)
