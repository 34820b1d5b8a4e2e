"""The arrays of one ocean, behind the few operations that keep them consistent.

It knows species by name and trusts their traits, which `parameters` has checked.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.ocean.model import ecology, kernel
from domain.ocean.model.arrays import (
    BODY,
    CODES,
    DIRECTIONS,
    GENES,
    LENGTH,
    MAX_SPECIES,
    NEXT_ID,
    NOBODY,
    OBJECT,
    PLAIN,
    POPULATION,
    ROW_LENGTH,
    SCENERY,
    UNIT,
    WATER,
    Array,
    empty_arrays,
)
from domain.ocean.model.trait_table import Traits, rules_for, write_traits
from domain.ocean.refusals import SettingError

CELL_STEPS_A_CALL = 3_000_000  # after which Python may interrupt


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
        had_gain = self.world.traits["gain"] > 0
        write_traits(self.world.traits, species, self.codes)
        self._fit_bodies(had_gain)

    def set_plankton(self, regrow_after: int) -> None:
        """Set the regrowth time; 0 removes the plankton. New plankton covers about half the map."""
        world = self.world
        if regrow_after == world.regrow_after:
            return
        is_new = not world.regrow_after
        if is_new:
            bare_for = np.zeros(len(world.grid), np.uint16)
        elif regrow_after:
            bare_for = np.minimum(world.bare_for, regrow_after)
        else:
            bare_for = np.zeros(0, np.uint16)
        self.world = world._replace(regrow_after=regrow_after, bare_for=bare_for)
        self._fit_bodies(world.traits["gain"] > 0)
        if is_new:
            ecology.sow(self.world)

    def _fit_bodies(self, had_gain: Array) -> None:
        """Bring the rules and the bodies into line with the species' traits.

        A gene that does not evolve takes the species' value. A creature that has just begun to live
        on energy gets the mean energy of a first generation.
        """
        world = self.world
        if (rules := rules_for(world.traits, bool(world.regrow_after))) != world.rules:
            fresh = np.zeros(0 if rules == PLAIN else len(world.objects), BODY)
            bodies = fresh if PLAIN in (rules, world.rules) else world.bodies
            self.world = world._replace(rules=rules, bodies=bodies)
        if rules == PLAIN:
            return
        traits, species = world.traits, self.objects["species"]
        for gene in range(len(GENES)):
            evolves = (traits["evolves"] >> gene & 1).astype(bool) & (not world.is_plain)
            usual = traits["genes"][species, gene]
            np.copyto(self.bodies["genes"][:, gene], usual, where=~evolves[species])
        mean_energy = np.where(traits["gain"], UNIT + traits["gain"], 0)
        has_switched = had_gain != (traits["gain"] > 0)
        np.copyto(self.bodies["energy"], mean_energy[species], where=has_switched[species])

    @property
    def bodies(self) -> Array:
        """Return the body of each of `objects`. A plain ocean has none."""
        return self.world.bodies[: self.world.counters[LENGTH]]

    @property
    def plankton(self) -> Array | None:
        """Tell whether each cell has plankton, indexed [y, x]; None in an ocean without it."""
        return self.world.as_map(self.world.bare_for) == 0 if self.world.regrow_after else None

    @property
    def evolving(self) -> dict[str, list[str]]:
        """Return the genes that evolve, for each species that has any."""
        bits = self.world.traits["evolves"].tolist()
        return {
            name: [gene for nth, gene in enumerate(GENES) if bits[code] >> nth & 1]
            for name, code in self.codes.items()
            if bits[code]
        }

    @property
    def objects(self) -> Array:
        return self.world.objects[: self.world.counters[LENGTH]]

    @property
    def map(self) -> Array:
        """Return a view of the cells' codes, indexed [y, x]."""
        return self.world.as_map(self.world.grid)

    @property
    def creatures(self) -> dict[str, int]:
        """Return the codes of the species that live and die."""
        roles = self.world.traits["role"].tolist()
        return {name: code for name, code in self.codes.items() if roles[code] != SCENERY}

    @property
    def populations(self) -> dict[str, int]:
        counts = self.world.tally[:, POPULATION].tolist()
        return {name: counts[code] for name, code in self.creatures.items()}

    @property
    def scripted(self) -> int:
        """Count the objects that take their turn in Python."""
        return int(self.world.traits["scripted"] @ self.world.tally[:, POPULATION])

    @property
    def next_id(self) -> int:
        return int(self.world.counters[NEXT_ID])

    @property
    def geometry(self) -> dict[str, Any]:
        """Return the size, edges and neighbours, under a scenario's keys."""
        world = self.world
        return {
            "width": world.width,
            "height": world.height,
            "edges": "wrap" if world.wraps else "walls",
            "neighbours": world.directions.bit_count(),
        }

    @property
    def batch(self) -> int:
        """Return a number of steps that takes a few hundredths of a second."""
        return min(1000, max(1, CELL_STEPS_A_CALL // (self.world.width * self.world.height)))

    @property
    def rules(self) -> object:
        """Return a value that stays equal until something changes how the creatures behave."""
        world = self.world
        return world.wraps, world.directions, world.regrow_after, world.traits.tobytes()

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
            self._insert(name, np.flatnonzero(self.world.grid == WATER), count)

    def paint(self, name: str, cells: Array) -> None:
        """Put the species in these cells, in place of any other."""
        cells = np.unique(cells[self.world.grid[cells] != self.codes[name]])
        self.erase(cells)
        self._insert(name, cells, len(cells))

    def paint_map(self, codes: Array) -> None:
        """Fill an empty ocean from a picture in codes."""
        bordered = np.pad(codes, 1).ravel()
        for name, code in self.codes.items():
            self.paint(name, np.flatnonzero(bordered == code))

    def paint_plankton(self, has_some: Array, is_bare: Array) -> None:
        """Give plankton to some cells of the map, and make others as bare as grazing does."""
        bare_for = self.world.as_map(self.world.bare_for)
        bare_for[has_some], bare_for[is_bare] = 0, self.world.regrow_after

    def _insert(self, name: str, cells: Array, count: int) -> None:
        kernel.compact(self.world)
        self.reserve(count)
        kernel.choose(self.world.generator, cells, count)
        kernel.insert(self.world, self.codes[name], cells[:count])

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
            bodies = np.zeros(0 if self.world.is_plain else len(longer), BODY)
            bodies[: len(self.bodies)] = self.bodies
            self.world = self.world._replace(objects=longer, bodies=bodies)

    def run(self, steps: int) -> Array:
        """Take from one to `steps` steps, stopping at an extinction. Return [step, code, tally]."""
        self.reserve(len(self.objects))
        history = np.empty((steps, CODES, ROW_LENGTH), np.int32)
        return history[: kernel.run(self.world, history)]

    def begin_step(self) -> None:
        """Begin a step whose turns the caller takes one by one."""
        if self.world.regrow_after:
            ecology.regrow(self.world)

    def end_step(self) -> Array:
        """End such a step, and return its tallies as `run` does."""
        history = np.empty((1, CODES, ROW_LENGTH), np.int32)
        kernel.end_step(self.world, history[0])
        return history

    def present(self) -> Array:
        """Return the tallies of this moment as `run` would, with no births or deaths."""
        history = np.zeros((1, CODES, ROW_LENGTH), np.int32)
        history[0, :, POPULATION] = self.world.tally[:, POPULATION]
        if not self.world.is_plain:
            ecology.measure(self.world, history[0])
        return history

    def compact(self) -> None:
        kernel.compact(self.world)


# ----- Saving and restoring all that the species and the settings do not determine -----


def stored_arrays(engine: Engine) -> dict[str, Array]:
    """Copy the arrays that must be saved. Call this only between steps."""
    world = engine.world
    arrays = {
        "objects": _copied(engine.objects),
        "next_id": world.counters[NEXT_ID:].copy(),
        "generator": world.generator.copy(),
    }
    if not world.is_plain:
        arrays |= {"bodies": _copied(engine.bodies), "bare_for": _copied(world.bare_for)}
    return arrays


def restore_arrays(engine: Engine, saved: Mapping[str, Array]) -> None:
    """Fill an empty ocean from saved arrays. Check them for damage, since kernels check nothing."""
    objects, world = saved["objects"], engine.world
    if objects.dtype != OBJECT or not np.isin(objects["species"], [*engine.codes.values()]).all():
        raise InputError("an object is of no known species")
    cells = objects["cell"]
    if (cells >= len(world.grid)).any() or world.grid[cells].any():
        raise InputError("an object is outside the ocean")
    world.grid[cells] = objects["species"]
    if np.count_nonzero(engine.map) != len(objects):
        raise InputError("two objects share a cell")
    world.occupant[cells] = np.arange(len(objects))
    world.tally[:, POPULATION] = np.bincount(objects["species"], minlength=CODES)
    world.counters[:] = len(objects), saved["next_id"].item()
    world.generator[:] = saved["generator"]
    engine.world = world._replace(objects=_copied(objects))
    if not world.is_plain:
        world.bare_for[:] = saved["bare_for"]
        engine.world = engine.world._replace(bodies=_checked(saved["bodies"], len(objects)))


def _copied(records: Array) -> Array:
    """Copy records as bytes, which is many times as fast as field by field."""
    return records.view(np.uint8).copy().view(records.dtype)


def _checked(bodies: Array, count: int) -> Array:
    if bodies.dtype != BODY or bodies.shape != (count,):
        raise InputError("its creatures and their bodies do not match")
    if ((bodies["genes"] < ecology.LEAST) | (bodies["genes"] > ecology.MOST)).any():
        raise InputError("a creature has a trait past its limits")
    return _copied(bodies)
