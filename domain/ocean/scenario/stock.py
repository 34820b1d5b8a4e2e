"""The five species that come with the Ocean. Their defaults are declared here and nowhere else."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from domain.ocean.model.arrays import GRAZER, HUNTER, SCENERY
from domain.ocean.scenario.traits import OFF, USUAL_TRAITS


@dataclass(frozen=True, kw_only=True)
class StockSpecies:
    """A built-in species. A trait that it lacks is None, and its descendants lack it too."""

    role: int
    cells_for_each: int  # unless a scenario gives a count, there is one in so many cells
    symbol: str
    colour: str
    lifespan: int | None = None
    breed_every: int | None = None
    starve_after: int | None = None
    fed_for: int | None = None
    eats: tuple[str, ...] | None = None
    shelters: tuple[str, ...] | None = None

    @property
    def is_creature(self) -> bool:
        return self.role != SCENERY

    @property
    def is_hunter(self) -> bool:
        return self.role == HUNTER

    @cached_property
    def traits(self) -> dict[str, Any]:
        """Return the default of each trait that it has."""
        usual = {key: it for key in USUAL_TRAITS if (it := getattr(self, key)) is not None}
        return usual | OFF if self.is_creature else usual


# Species are placed in this order, so a change to it would change the history of every seed.
STOCK = {
    "stone": StockSpecies(role=SCENERY, cells_for_each=24, symbol="#", colour="#8a9099"),
    "coral": StockSpecies(
        role=SCENERY,
        cells_for_each=120,
        symbol="*",
        colour="#12a58c",
        shelters=("prey",),
    ),
    "prey": StockSpecies(
        role=GRAZER,
        cells_for_each=4,
        symbol="f",
        colour="#e69f00",
        lifespan=25,
        breed_every=4,
    ),
    "predator": StockSpecies(
        role=HUNTER,
        cells_for_each=24,
        symbol="S",
        colour="#e0245e",
        lifespan=40,
        breed_every=12,
        starve_after=5,
        fed_for=2,
        eats=("prey",),
    ),
    "super_predator": StockSpecies(
        role=HUNTER,
        cells_for_each=240,
        symbol="O",
        colour="#8f63ff",
        lifespan=120,
        breed_every=40,
        starve_after=30,
        fed_for=2,
        eats=("predator",),
    ),
}
