"""What can be told of one object of a run."""

from dataclasses import dataclass

from domain.ocean.run.state import State
from domain.ocean.scripting.inspection import own_attributes


@dataclass(frozen=True)
class Sighting:
    """One object, as it is now. What it does not count is None."""

    id: int
    species: str
    x: int
    y: int
    age: int | None
    hunger: int | None
    attributes: tuple[tuple[str, str], ...] = ()  # those that Python code gave it, in words


def sighting_of(state: State, slot: int) -> Sighting:
    engine = state.engine
    record = engine.objects[slot]
    species = state.scenario.species[name := engine.name_of(record["species"])]
    return Sighting(
        int(record["id"]),
        name,
        *engine.position_of(record["cell"]),
        age=int(record["age"]) if species.is_creature else None,
        hunger=int(record["hunger"]) if species.is_hunter else None,
        attributes=own_attributes(state.python.object_in(slot)) if state.python else (),
    )
