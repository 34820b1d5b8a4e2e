"""How much memory a run may come to need."""

from domain.ocean.analysis.verdict import WINDOW
from domain.ocean.model.arrays import OBJECT
from domain.ocean.run.state import State
from domain.ocean.run.timeline import CHECKPOINT_BYTES, MAX_CHECKPOINTS, Timeline
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.python_species import BYTES_A_CELL

BYTES_OF_ECOLOGY = 18  # a body, and a cell's plankton


def most_growth(state: State, timeline: Timeline, steps: int) -> int:
    """Return the most bytes that `steps` steps can add: a longer list, and its checkpoints."""
    engine, spacing = state.engine, timeline.spacing_for(state)
    each = OBJECT.itemsize + (0 if engine.world.is_plain else BYTES_OF_ECOLOGY)
    listed = min(len(engine.objects) << min(steps, 32), engine.map.size) * each
    checkpoints = (state.step % spacing + steps) // spacing
    return max(5 * listed // 2 - len(engine.world.objects) * each, 0) + checkpoints * listed


def most_for(scenario: Scenario) -> int:
    """Estimate `nbytes` with every cell taken.

    This leaves out the log of changes, and Python objects after the first generation.
    """
    cells = (scenario.width + 2) * (scenario.height + 2)
    each = OBJECT.itemsize + (BYTES_OF_ECOLOGY if scenario.has_ecology else 0)
    checkpoint = cells * each + WINDOW * 8
    checkpoints = min(MAX_CHECKPOINTS * checkpoint, CHECKPOINT_BYTES)
    objects = sum(scenario.species[name].count for name in scenario.classes) * BYTES_A_CELL
    return 5 * cells + 5 * checkpoint // 2 + checkpoints + 2 * len(scenario.map or "") + objects
