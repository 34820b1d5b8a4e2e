"""From an Ocean to the state of a run, and back. Each is a copy, which goes on exactly alike."""

from domain.ocean.model.stored_arrays import stored_arrays
from domain.ocean.run.python_species import PythonSpecies
from domain.ocean.run.state import Checkpoint, State
from domain.ocean.scripting.attributes import attributes_of
from domain.ocean.scripting.ocean import Ocean


def checkpoint_of(ocean: Ocean) -> Checkpoint:
    ocean._check_nobody_acts("to_simulation")
    engine, fates = ocean._engine, ocean._fates
    engine.compact()
    return Checkpoint(
        fates.step,
        0,
        ocean.to_scenario(),
        dict(engine.codes),
        fates.extinctions,
        dict(fates.died_at),
        stored_arrays(engine) | {"recent": fates.recent},
        attributes_of(ocean._views),
    )


def ocean_of(saved: Checkpoint, seed: int) -> Ocean:
    state = State.restore(saved, seed)
    python = state.python or PythonSpecies(state, seed, saved.scenario, saved.attributes)
    python.check_classes()
    python.ocean._is_in_a_run = False
    state.take_as_given(python.ocean._traits)
    return python.ocean
