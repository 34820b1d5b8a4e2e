"""What the background compiles for the Ocean, the most urgent first."""

from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import WARM_UP_MEMORY


def first_frame() -> None:
    """Compile the placing of creatures, while a worker compiles the step."""
    OceanWorld(WARM_UP_MEMORY)


FIRST_MINUTE = first_frame, OceanWorld.warm_up_stepping, OceanWorld.warm_up_saving
THE_REST = (OceanWorld.warm_up,)
