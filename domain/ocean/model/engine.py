"""The arrays of one ocean, behind the few operations that keep them consistent.

It knows species by name and trusts their traits, which `parameters` has checked.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.ocean.model import ecology, kernel
from domain.ocean.model.arrays import (
    CODES,
    DIRECTIONS,
    LENGTH,
    MAX_OWN_CAUSES,
    MAX_SPECIES,
    NEXT_ID,
    NOBODY,
    OBJECT,
    PLAIN,
    POPULATION,
    ROW_LENGTH,
    SCENERY,
    STOCK_COLUMNS,
    STOCK_TALLIES,
    UNIT,
    WATER,
    Array,
    empty_arrays,
)
from domain.ocean.model.bodies import BodyLayout, Limits, refitted
from domain.ocean.model.trait_table import Traits, layout_of, rules_for, write_traits
from domain.ocean.refusals import SettingError

CELL_STEPS_A_CALL = 3_000_000  # after which Python may interrupt


class Engine:
    def __init__(self, width: int, height: int, seed: int) -> None:
        self.world = empty_arrays(width, height, seed)
        self.codes: dict[str, int] = {}
        self.layouts: dict[int, BodyLayout] = {}  # by code
        self.field_table: Array = np.zeros((0, len(self.world.grid)))  # [field, place]
        self.fields: dict[str, Array] = {}  # its rows, by name
        self.field_limits: dict[str, Limits] = {}
        self.causes: tuple[str, ...] = ()  # a model's own causes of death, as the tally has them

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
        old_traits, old_layouts = self.world.traits.copy(), self.layouts
        self.layouts = {self.codes[name]: layout_of(traits) for name, traits in species.items()}
        write_traits(self.world.traits, species, self.codes)
        self._fit_bodies(old_traits, old_layouts)

    def set_fields(self, fields: Mapping[str, tuple[float, Limits]]) -> None:
        """Make these the ocean's fields, given each one's default and limits."""
        if [*fields] != [*self.fields]:
            old, size = self.fields, len(self.world.grid)
            rows = [old.get(name, np.full(size, default)) for name, (default, _) in fields.items()]
            self.field_table = np.array(rows, float).reshape(len(rows), size)
            self.fields = dict(zip(fields, self.field_table, strict=True))
        for name, (_, limits) in fields.items():
            self.fields[name].clip(*limits, out=self.fields[name])
        self.field_limits = {name: limits for name, (_, limits) in fields.items()}

    def declare_causes(self, causes: Iterable[str]) -> None:
        """Count these causes of death from now on, as far as there is room."""
        self.causes = tuple(dict.fromkeys([*self.causes, *causes]))[:MAX_OWN_CAUSES]

    def tally_of_cause(self, cause: str) -> int:
        """Return the tally's column for one of a model's own causes of death, which may be new."""
        if cause not in self.causes:
            if len(self.causes) == MAX_OWN_CAUSES:
                raise InputError(f"an ocean counts at most {MAX_OWN_CAUSES} causes of its own")
            self.causes += (cause,)
        return STOCK_TALLIES + self.causes.index(cause)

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
        self._fit_bodies(world.traits, self.layouts)
        if is_new:
            ecology.sow(self.world)

    def _fit_bodies(self, old_traits: Array, old_layouts: Mapping[int, BodyLayout]) -> None:
        """Bring the rules and the bodies into line with the species' traits and layouts."""
        world, old_bodies = self.world, self.bodies
        width = max((layout.width for layout in self.layouts.values()), default=STOCK_COLUMNS)
        rules = rules_for(world.traits, bool(world.regrow_after), width > STOCK_COLUMNS)
        if rules == PLAIN and world.is_plain:
            return
        bodies = np.zeros((0 if rules == PLAIN else len(world.objects), width), np.int32)
        self.world = world._replace(rules=rules, bodies=bodies)
        if rules == PLAIN:
            return
        if world.is_plain:
            old_bodies = world.traits["genes"][self.objects["species"]]
        for code, layout in self.layouts.items():
            if len(slots := np.flatnonzero(self.objects["species"] == code)):
                before = old_layouts[code], bool(old_traits["gain"][code])
                fitted = refitted(old_bodies[slots], *before, layout, world.traits[code])
                bodies[slots, : layout.width] = fitted

    def convert(self, slot: int, code: int) -> None:
        """Turn an object into another species where it is, keeping its id and its clocks."""
        world, record = self.world, self.world.objects[slot]
        old_code = int(record["species"])
        world.tally[old_code, POPULATION] -= 1
        world.tally[code, POPULATION] += 1
        record["species"] = world.grid[record["cell"]] = code
        if not world.is_plain:
            body, layout = world.bodies[slot : slot + 1], self.layouts[code]
            before = self.layouts[old_code], bool(world.traits["gain"][old_code])
            fitted = refitted(body, *before, layout, world.traits[code])
            body[:] = 0
            body[:, : layout.width] = fitted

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
            name: [gene for gene, at in self.layouts[code].columns.items() if bits[code] >> at & 1]
            for name, code in self.codes.items()
            if bits[code]
        }

    @property
    def has_states(self) -> bool:
        return not self.world.is_plain and any(each.states for each in self.layouts.values())

    def layout(self, name: str) -> BodyLayout:
        return self.layouts[self.codes[name]]

    def members(self, name: str) -> Array:
        """Tell which of `objects` are of a species."""
        return np.asarray(self.objects["species"] == self.codes[name])

    def genes_of(self, name: str, gene: str) -> Array:
        """Return each member's value of a gene, in list order."""
        column = self.layout(name).columns[gene]
        if self.world.is_plain:
            usual = self.world.traits["genes"][self.codes[name], column]
            return np.full(self.members(name).sum(), usual / UNIT)
        return np.asarray(self.bodies[self.members(name), column] / UNIT)

    def states_of(self, name: str, state: str) -> Array:
        """Return the number of each member's value of a state, in list order."""
        return np.asarray(self.bodies[self.members(name), self.layout(name).columns[state]])

    def map_with_states(
        self, shown: Mapping[str, str], first_code: int
    ) -> tuple[Array, dict[str, int]]:
        """Copy the map, with a code for each value of the state that is `shown` of a species.

        Also return the code of each such species' first value.
        """
        grid, starts = self.world.grid.copy(), {}
        for name, state in shown.items():
            places = self.objects["cell"][self.members(name)]
            grid[places] = first_code + self.states_of(name, state)
            starts[name] = first_code
            first_code += len(self.layout(name).states[state])
        return self.world.as_map(grid), starts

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
        parts = (*self.world, *self.fields.values())
        return sum(part.nbytes for part in parts if isinstance(part, np.ndarray))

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
        self.compact()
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
            rows = 0 if self.world.is_plain else len(longer)
            bodies = np.zeros((rows, self.world.bodies.shape[1]), np.int32)
            bodies[: len(self.bodies)] = self.bodies
            self.world = self.world._replace(objects=longer, bodies=bodies)

    def run(self, steps: int) -> Array:
        """Take from one to `steps` steps, stopping at an extinction. Return [step, code, tally]."""
        self.reserve(len(self.objects))
        history = np.empty((steps, CODES, ROW_LENGTH), np.int32)
        rules = None if self.world.is_plain else self.world.rules
        return history[: kernel.run(self.world, history, rules)]

    def begin_step(self) -> None:
        """Begin a step whose turns the caller takes one by one."""
        if self.world.regrow_after:
            ecology.regrow(self.world)

    def take_turns(self) -> None:
        """Give every creature its turn in such a step."""
        self.reserve(len(self.objects))
        kernel.take_turns(self.world, len(self.objects))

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
        """Drop the dead from the list. A new ocean has none, and so skips the kernel."""
        if (self.objects["species"] == NOBODY).any():
            kernel.compact(self.world)
