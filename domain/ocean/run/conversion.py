"""From an Ocean to the state of a run, and back. Each is a copy, which goes on exactly alike."""

from domain.ocean.model.stored_arrays import stored_arrays
from domain.ocean.run.state import Checkpoint, State
from domain.ocean.scripting.attributes import attributes_of
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.python_species import PythonSpecies


def checkpoint_of(ocean: Ocean) -> Checkpoint:
    ocean._check_nobody_acts("to_simulation")
    engine, running = ocean._engine, ocean._running
    engine.compact()
    return Checkpoint(
        running.step,
        0,
        ocean.to_scenario(),
        dict(engine.codes),
        running.extinctions,
        dict(running.died_at),
        stored_arrays(engine) | {"recent": running.recent},
        attributes_of(ocean._views),
    )


def ocean_of(saved: Checkpoint, seed: int) -> Ocean:
    state = State.restore(saved, seed)
    python = state.python or PythonSpecies(state, seed, saved.scenario, saved.attributes)
    python.check_classes()
    python.ocean._is_in_a_run = False
    state.take_as_given(python.ocean._traits)
    return python.ocean
