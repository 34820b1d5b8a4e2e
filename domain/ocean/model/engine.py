"""The arrays of one ocean, behind the few operations that keep them consistent.

It knows species by name and trusts their traits, which `parameters` has checked.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.ocean.model import kernel, placement
from domain.ocean.model.arrays import (
    CODES,
    DIRECTIONS,
    LENGTH,
    MAX_SPECIES,
    NEXT_ID,
    NOBODY,
    OBJECT,
    POPULATION,
    SCENERY,
    TALLIES,
    WATER,
    Array,
    empty_arrays,
)
from domain.ocean.scenario.refusals import SettingError

Traits = Mapping[str, Any]
NUMBERS = ("role", "lifespan", "breed_every", "starve_after", "fed_for")
CELL_STEPS_A_CALL = 3_000_000  # after which Python may interrupt
UNSET = {"fed_for": 2**16}  # whoever cannot starve is always fed


class Engine:
    def __init__(self, width: int, height: int, seed: int) -> None:
        self.world = empty_arrays(width, height, seed)
        self.codes: dict[str, int] = {}

    def set_geometry(self, edges: str, neighbours: int) -> None:
        self.world = self.world._replace(wraps=edges == "wrap", directions=DIRECTIONS[neighbours])

    def set_species(self, species: Mapping[str, Traits]) -> None:
        """Make these the ocean's species. Any other vanishes; those that stay keep their codes."""
        if len(species) > MAX_SPECIES:
            raise InputError(f"an ocean holds at most {MAX_SPECIES} species")
        for name in self.codes.keys() - species.keys():
            self.erase(np.flatnonzero(self.world.grid == self.codes.pop(name)))
        unused = (code for code in range(1, CODES) if code not in self.codes.values())
        self.codes = {name: self.codes.get(name) or next(unused) for name in species}
        self._write_traits(species)

    def _write_traits(self, species: Mapping[str, Traits]) -> None:
        self.world.traits.fill(0)
        for name, traits in species.items():
            row = self.world.traits[self.codes[name]]
            for trait in NUMBERS:
                row[trait] = traits.get(trait, UNSET.get(trait, 0))
            row["eats"] = self._as_bits(traits.get("eats", ()))
            row["sheltered_by"] = self._as_bits(
                other for other in species if name in species[other].get("shelters", ())
            )

    def _as_bits(self, names: Iterable[str]) -> int:
        return sum(1 << self.codes[name] for name in set(names) if name in self.codes)

    @property
    def objects(self) -> Array:
        return self.world.objects[: self.world.counters[LENGTH]]

    @property
    def map(self) -> Array:
        """A view of the codes, indexed [y, x]."""
        return self.world.grid.reshape(-1, self.world.stride)[1:-1, 1:-1]

    @property
    def creatures(self) -> dict[str, int]:
        """The codes of the species that live and die."""
        roles = self.world.traits["role"].tolist()
        return {name: code for name, code in self.codes.items() if roles[code] != SCENERY}

    @property
    def populations(self) -> dict[str, int]:
        counts = self.world.tally[:, POPULATION].tolist()
        return {name: counts[code] for name, code in self.creatures.items()}

    @property
    def scripted(self) -> int:
        """How many objects take their turn in Python."""
        return int(self.world.traits["scripted"] @ self.world.tally[:, POPULATION])

    @property
    def next_id(self) -> int:
        return int(self.world.counters[NEXT_ID])

    @property
    def geometry(self) -> dict[str, Any]:
        """In a scenario's keys."""
        world = self.world
        return {
            "width": world.width,
            "height": world.height,
            "edges": "wrap" if world.wraps else "walls",
            "neighbours": world.directions.bit_count(),
        }

    @property
    def batch(self) -> int:
        """So many steps take a few hundredths of a second."""
        return min(1000, max(1, CELL_STEPS_A_CALL // (self.world.width * self.world.height)))

    @property
    def rules(self) -> object:
        """Equal for as long as nothing changes how the creatures behave."""
        return self.world.wraps, self.world.directions, self.world.traits.tobytes()

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in self.world if isinstance(part, np.ndarray))

    def name_of(self, code: int) -> str:
        return next(name for name in self.codes if self.codes[name] == code)

    def cell_at(self, x: int, y: int) -> int:
        width, height = self.world.width, self.world.height
        if not (0 <= x < width and 0 <= y < height):
            raise InputError(f"({x}, {y}) is outside the {width}x{height} ocean")
        return (y + 1) * self.world.stride + x + 1

    def position_of(self, cell: int) -> tuple[int, int]:
        y, x = divmod(int(cell), self.world.stride)
        return x - 1, y - 1

    def slot_at(self, cell: int) -> int | None:
        return None if self.world.grid[cell] == WATER else int(self.world.occupant[cell])

    def check_room(self, name: str, count: int) -> None:
        free = self.map.size - int(self.world.tally[:, POPULATION].sum())
        if count > free:
            cause = f"{count:,} do not fit in the {free:,} free cells"
            raise SettingError(f"{name}.count", cause, f"{cause}.")

    def scatter(self, name: str, count: int) -> None:
        self.check_room(name, count)
        if count:
            self._enlist(name, np.flatnonzero(self.world.grid == WATER), count)

    def paint(self, name: str, cells: Array) -> None:
        """Put the species in these cells, in place of any other."""
        cells = np.unique(cells[self.world.grid[cells] != self.codes[name]])
        self.erase(cells)
        self._enlist(name, cells, len(cells))

    def paint_map(self, codes: Array) -> None:
        """Fill an empty ocean from a picture in codes."""
        bordered = np.pad(codes, 1).ravel()
        for name, code in self.codes.items():
            self.paint(name, np.flatnonzero(bordered == code))

    def _enlist(self, name: str, cells: Array, count: int) -> None:
        kernel.compact(self.world)
        self.reserve(count)
        placement.choose(self.world.generator, cells, count)
        placement.enlist(self.world, self.codes[name], cells[:count])

    def erase(self, cells: Array) -> None:
        world = self.world
        cells = np.unique(cells[world.grid[cells] != WATER])
        world.tally[:, POPULATION] -= np.bincount(world.grid[cells], minlength=CODES)
        world.objects["species"][world.occupant[cells]] = NOBODY
        world.grid[cells] = WATER
        kernel.compact(world)

    def reserve(self, more: int) -> None:
        """Make room in the list for `more` objects. No slot changes."""
        needed = len(self.objects) + more
        if needed > len(self.world.objects):
            longer = np.zeros(needed + needed // 4, OBJECT)
            longer[: len(self.objects)] = self.objects
            self.world = self.world._replace(objects=longer)

    def run(self, steps: int) -> Array:
        """Take from one to `steps` steps, ending at an extinction. Gives [step, code, tally]."""
        self.reserve(len(self.objects))
        history = np.empty((steps, CODES, TALLIES), np.int32)
        return history[: kernel.run(self.world, history)]

    def end_step(self) -> Array:
        """Of one whose turns were taken one by one. Gives its tally, as `run` does."""
        history = np.empty((1, CODES, TALLIES), np.int32)
        kernel.end_step(self.world, history[0])
        return history

    def compact(self) -> None:
        kernel.compact(self.world)

    def snapshot(self) -> dict[str, Array]:
        """All that the species and the geometry do not tell. Take it between steps."""
        return {
            "objects": self.objects.view(np.uint8).copy().view(OBJECT),
            "next_id": self.world.counters[NEXT_ID:].copy(),
            "generator": self.world.generator.copy(),
        }

    def restore(self, saved: Mapping[str, Array]) -> None:
        """Fill an empty ocean from a snapshot, which may have been damaged in storage."""
        objects, world = saved["objects"], self.world
        if objects.dtype != OBJECT or not np.isin(objects["species"], [*self.codes.values()]).all():
            raise InputError("an object is of no known species")
        cells = objects["cell"]
        if (cells >= len(world.grid)).any() or world.grid[cells].any():
            raise InputError("an object is outside the ocean")
        world.grid[cells] = objects["species"]
        if np.count_nonzero(self.map) != len(objects):
            raise InputError("two objects share a cell")
        world.occupant[cells] = np.arange(len(objects))
        world.tally[:, POPULATION] = np.bincount(objects["species"], minlength=CODES)
        world.counters[:] = len(objects), saved["next_id"].item()
        world.generator[:] = saved["generator"]
        self.world = world._replace(objects=objects.view(np.uint8).copy().view(OBJECT))
