"""The Ocean as a clip, filmed as a simulation is played."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.ocean import Scenario, Simulation
from domain.ocean.analysis.charts import PLANKTON_COLOUR
from domain.ocean.analysis.columns import Column
from domain.ocean.model.arrays import CODES
from domain.ocean.run.colouring import (
    bins_of,
    colour_of_field,
    first_field,
    levels_of,
    shown_states,
)
from domain.ocean.scenario.looks import STRONGEST_TINT, TRAIT_SHADES
from domain.ocean.scenario.names import words_of
from domain.pictures import INK
from webapp.clips.clip import LARGEST_CELL, LARGEST_PICTURE, MOST_TILES, Clip, ColourKey, Line
from webapp.clips.ocean_tiles import TileStyle, tile, water_colour

POSES = 4
MOST_TINTS = 8

Window = tuple[int, int, int, int]  # x, y, width and height, in cells
Looks = dict[int, TileStyle]  # by code


class OceanFilming:
    """Where a pixel is many cells it shows one of them, as on the page."""

    def __init__(self, simulation: Simulation, view: Window | None = None) -> None:
        scenario, (across, down) = simulation.scenario, LARGEST_PICTURE
        x, y, width, height = view or (0, 0, scenario.width, scenario.height)
        columns = range(max(x, 0), min(x + width, scenario.width))
        rows = range(max(y, 0), min(y + height, scenario.height))
        if not (columns and rows):
            raise InputError("None of the ocean is in view.")
        stride = max(-(-len(columns) // across), -(-len(rows) // down))
        columns, rows = columns[::stride], rows[::stride]
        cell = min(across // len(columns), down // len(rows), LARGEST_CELL)
        grid, size = (len(columns), len(rows)), (cell * len(columns), cell * len(rows))
        self.clip = Clip("Step", grid, size, partial(tile, cell))
        self._cells = np.ix_(rows, columns)
        # For the eye alone: creatures face the way of a current that depends on the cell.
        y_of, x_of = self._cells
        self._poses = 2 * (x_of % 2) + (np.sin(y_of / 6 + 1.5 * np.sin(x_of / 17)) < 0)
        self._lines: dict[Hashable, Line] = {}  # by a species' code, which a renaming keeps
        self._tints = 1
        if scenario.fields:  # each tint needs its own tiles, so there are fewer poses
            self._poses %= 2
            self._tints = _tints_with_room(scenario)

    def add_frame(self, simulation: Simulation) -> None:
        self.clip.keys = []
        looks = {code: _look_of(simulation, name) for code, name in simulation.legend.items()}
        codes = self._shaded(simulation, self._codes_with_states(simulation, looks), looks)
        waters, water_colours = self._waters(simulation)

        def look_of(kind: int) -> TileStyle:
            code, rest = divmod(kind, len(water_colours) * POSES)
            water, pose = divmod(rest, POSES)
            look = looks.get(code, TileStyle())._replace(water=water_colours[water])
            if not look.swims:
                return look
            return look._replace(is_low=bool(pose & 2), faces_left=bool(pose & 1))

        kinds = (codes * len(water_colours) + waters) * POSES + self._poses
        self.clip.add(simulation.step, kinds, look_of)
        self._count(simulation)

    def _codes_with_states(self, simulation: Simulation, looks: Looks) -> NDArray[Any]:
        """Give the cells' codes, with one for each value of a species' first state."""
        states = shown_states(simulation.scenario)
        names = {species: state.name for species, state in states.items()}
        codes, first_codes = simulation.map_with_states(names, CODES)
        for name, state in states.items():
            own = (_look_of(simulation, name)._replace(colour=it) for it in state.colours)
            looks.update(enumerate(own, first_codes[name]))
        return codes[self._cells].astype(np.intp)

    def _shaded(self, simulation: Simulation, codes: NDArray[Any], looks: Looks) -> NDArray[Any]:
        """Give the first species that evolves, and has no state, a code for each shade."""
        species = simulation.scenario.species.items()
        evolving = (
            (name, *gene) for name, it in species if not it.states for gene in it.genes.items()
        )
        if not (first := next(evolving, None)):
            return codes
        name, gene, (least, most) = first
        label = f"{simulation.scenario.label(name)} {gene}, {least:g} to {most:g}"
        self.clip.keys.append(ColourKey(label, TRAIT_SHADES))
        first_code = max(CODES, *looks) + 1
        own = (_look_of(simulation, name)._replace(colour=it) for it in TRAIT_SHADES)
        looks.update(enumerate(own, first_code))
        values = simulation.trait_map(name, gene)[self._cells]
        shades = bins_of(values, (least, most), len(TRAIT_SHADES))
        return np.where(shades < 0, codes, first_code + shades)

    def _waters(self, simulation: Simulation) -> tuple[Any, list[str]]:
        """Number each cell's water by its tint and its plankton, and list the colours."""
        plankton, field = simulation.plankton_map, first_field(simulation.scenario)
        is_green = 0 if plankton is None else plankton[self._cells]
        if field is None or self._tints == 1:
            return is_green, [water_colour(False), water_colour(True)]
        tint = colour_of_field(simulation.scenario, field.name)
        shares = np.linspace(0, STRONGEST_TINT, self._tints).tolist()
        colours = [water_colour(green, tint, share) for share in shares for green in (False, True)]
        label = f"{words_of(field.name)}, {field.least:g} to {field.most:g}"
        self.clip.keys.append(ColourKey(label, tuple(colours[::2])))
        levels = levels_of(simulation.field_map(field.name)[self._cells], field, self._tints)
        return 2 * levels + is_green, colours

    def _count(self, simulation: Simulation) -> None:
        now = simulation.present()
        codes = {name: code for code, name in simulation.legend.items()}
        counted = {
            column._replace(species=str(codes.get(column.species))): column
            for column in now.columns.of_kind("population", "plankton", "state", "measure")
        }
        self._lines = {key: line for key, line in self._lines.items() if key in counted}
        for key, column in counted.items():
            looks = _line_of(simulation, column)
            if (line := self._lines.setdefault(key, looks)) is looks:
                self.clip.lines.append(line)
            line.label, line.colour = looks.label, looks.colour
            if (value := now.values(column)[0]) is not None:
                line.counts[simulation.step] = value


def _tints_with_room(scenario: Scenario) -> int:
    """Count the tints of a field for which there are tiles enough."""
    colours = len(scenario.species) + sum(len(it.values) for it in shown_states(scenario).values())
    if any(species.genes for species in scenario.species.values()):
        colours += len(TRAIT_SHADES)
    tiles = (1 + 2 * colours) * (2 if scenario.plankton else 1)  # of one tint
    return max(min(MOST_TILES // tiles, MOST_TINTS), 1)


def _look_of(simulation: Simulation, name: str) -> TileStyle:
    species = simulation.scenario.species[name]
    return TileStyle(species.based_on, species.colour, swims=species.is_creature)


def _line_of(simulation: Simulation, column: Column) -> Line:
    """Make a column's line. Hunters are few, so they have an axis of their own."""
    if column.kind == "plankton":
        return Line("Plankton", PLANKTON_COLOUR)
    if column.kind == "measure":
        return Line(words_of(column.name), INK, has_own_panel=True)
    species = simulation.scenario.species[column.species]
    label, colour = simulation.scenario.label(column.species), species.colour
    for state in (each for each in species.states if each.name == column.name):
        label = f"{label} {column.value.replace('_', ' ')}"
        colour = state.colours[state.values.index(column.value)]
    return Line(label, colour, species.is_hunter)
