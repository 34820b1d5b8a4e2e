"""The Ocean as a clip, filmed as a simulation is played."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.ocean import Simulation
from domain.ocean.analysis.history import PLANKTON_COLOUR
from domain.ocean.model.arrays import CODES, GENE_LIMITS, GENES
from domain.ocean.run.inspecting import trait_bins
from domain.ocean.scenario.looks import TRAIT_SHADES
from webapp.clips.clip import LARGEST_CELL, LARGEST_PICTURE, Clip, ColourKey, Line
from webapp.clips.ocean_tiles import TileStyle, tile

PLANKTON = -1  # among the codes of the lines

Window = tuple[int, int, int, int]  # x, y, width and height, in cells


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
        self._lines: dict[int, Line] = {}  # by a species' code, which a renaming keeps

    def add_frame(self, simulation: Simulation) -> None:
        looks = {code: _look_of(simulation, name) for code, name in simulation.legend.items()}
        codes = self._shaded(simulation, looks)
        plankton = simulation.plankton_map
        is_green = False if plankton is None else plankton[self._cells]

        def look_of(kind: int) -> TileStyle:
            look = looks.get(kind // 8, TileStyle())._replace(is_green=bool(kind & 4))
            return (
                look._replace(is_low=bool(kind & 2), faces_left=bool(kind & 1))
                if look.swims
                else look
            )

        self.clip.add(simulation.step, 8 * codes + 4 * is_green + self._poses, look_of)
        self._count(simulation)

    def _shaded(self, simulation: Simulation, looks: dict[int, TileStyle]) -> NDArray[Any]:
        """The cells' codes. The first species that evolves has one more for each shade."""
        codes = simulation.map[self._cells].astype(np.intp)
        species = simulation.scenario.species
        evolving = ((name, trait) for name in species for trait in species[name].evolves or ())
        name, trait = next(evolving, ("", ""))
        if not name:
            return codes
        least, most = GENE_LIMITS[GENES.index(trait)]
        label = f"{simulation.scenario.label(name)} {trait}, {least:g} to {most:g}"
        self.clip.key, own = ColourKey(label, TRAIT_SHADES), _look_of(simulation, name)
        looks |= {CODES + nth: own._replace(colour=it) for nth, it in enumerate(TRAIT_SHADES)}
        values = simulation.trait_map(name, trait)[self._cells]
        shades = trait_bins(values, trait, len(TRAIT_SHADES))
        return np.where(shades < 0, codes, CODES + shades)

    def _count(self, simulation: Simulation) -> None:
        scenario, populations = simulation.scenario, simulation.populations
        counted = {
            code: (_line_of(simulation, name), populations[name])
            for code, name in simulation.legend.items()
            if name in populations
        }
        if scenario.plankton:
            counted[PLANKTON] = Line("Plankton", PLANKTON_COLOUR), simulation.plankton
        self._lines = {code: line for code, line in self._lines.items() if code in counted}
        for code, (now, count) in counted.items():
            if (line := self._lines.setdefault(code, now)) is now:
                self.clip.lines.append(line)
            line.label, line.colour, line.counts[simulation.step] = now.label, now.colour, count


def _look_of(simulation: Simulation, name: str) -> TileStyle:
    species = simulation.scenario.species[name]
    return TileStyle(species.based_on, species.colour, swims=species.is_creature)


def _line_of(simulation: Simulation, name: str) -> Line:
    """Hunters are few, so they have an axis of their own."""
    species = simulation.scenario.species[name]
    return Line(simulation.scenario.label(name), species.colour, species.is_hunter)
