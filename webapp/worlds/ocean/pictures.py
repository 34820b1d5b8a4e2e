"""An ocean as pixels, for a frame."""

from dataclasses import asdict
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import Field

from domain.ocean import Sighting, Simulation
from domain.ocean.model.arrays import Array
from domain.ocean.run.colouring import bins_of, first_field, levels_of, shown_states
from domain.ocean.scenario.looks import FIELD_LEVELS, TRAIT_SHADES
from domain.ocean.scenario.parameters import MAX_SIDE
from webapp.worlds.messages import View, Whole
from webapp.worlds.world import Json, Picture

MOST_BYTES = 256_000
BINS, SHADES = 20, len(TRAIT_SHADES)

Word = Annotated[str, Field(max_length=100)]


class OceanView(View):
    probe: tuple[Whole, Whole] | None = None  # describe the object in this cell
    reach: int = Field(0, ge=0, le=3)  # how far from `probe` to look, as it may have moved
    follow: int | None = Field(None, ge=0, lt=2**63)  # describe the object with this id
    trait: tuple[Word, Word] | None = None  # send the histogram of this species and trait
    shaded: bool = False  # shade that species' members by the trait
    state: Word | None = None  # colour by this one, where a species has it, and not by its first
    field: Word | None = None  # tint the water by this one, and not by the first
    equations: bool = False  # send the fit of Lotka and Volterra's equations
    printed: bool = False  # send the last lines that the ocean's code has printed
    moves: bool = False  # send how each creature came to its cell in the latest step
    lively: bool = False  # send the place where there is most to watch


def frame_picture(simulation: Simulation, view: OceanView) -> Picture:
    """Pack the window's codes, several to a byte, as digits in the least base that has them all.

    Where a pixel is many cells it shows one of them, so densities look as they are. The values of
    states, and then shades, are codes after those of the species. If there is plankton, a bit for
    each cell follows, and if there is a field, half a byte for each.
    """
    codes, base, about = _codes(simulation, view)
    plankton = simulation.plankton_map
    field = simulation.scenario.fields.get(view.field or "") or first_field(simulation.scenario)
    digits = max(count for count in range(1, 9) if base**count <= 256)
    cells, (x, y), stride = _window(codes, view)
    bytes_a_cell = 1 / digits + (0 if plankton is None else 1 / 8) + (1 / 2 if field else 0)
    thinning = 1
    while cells[::thinning, ::thinning].size * bytes_a_cell > MOST_BYTES:
        thinning *= 2
    cells = cells[::thinning, ::thinning]
    pixels = _packed(cells, base, digits)
    if plankton is not None:
        about["planktonAt"] = len(pixels)
        grown = _window(plankton, view)[0][::thinning, ::thinning]
        pixels += np.packbits(grown, bitorder="little").tobytes()
    if field:
        about["field"] = {"name": field.name, "at": len(pixels)}
        values = _window(simulation.field_map(field.name), view)[0][::thinning, ::thinning]
        pixels += _packed(levels_of(values, field), FIELD_LEVELS, digits=2)
    sighting = _sighting(simulation, view)
    about |= {"x": x, "y": y, "width": cells.shape[1], "height": cells.shape[0]}
    about |= {"probe": view.probe, "follow": view.follow, "found": sighting and asdict(sighting)}
    return Picture(about | {"stride": stride * thinning, "base": base, "digits": digits}, pixels)


def _codes(simulation: Simulation, view: OceanView) -> tuple[Array, int, Json]:
    """Return each cell's code, how many codes there are, and what the further ones stand for."""
    count = max(simulation.legend, default=1) + 1
    states = shown_states(simulation.scenario, view.state)
    names = {species: state.name for species, state in states.items()}
    codes, first_codes = simulation.map_with_states(names, count)
    count += sum(len(state.values) for state in states.values())
    about = Json()
    if states:
        about["states"] = [
            {"species": name, "state": names[name], "firstCode": code}
            for name, code in first_codes.items()
        ]
    if view.trait and _evolves(simulation, *view.trait):
        bins, about["trait"] = _binned(simulation, *view.trait)
        if view.shaded:
            codes = np.where(bins < 0, codes, count + bins * SHADES // BINS).astype(np.uint8)
            about["trait"]["firstShade"] = count
            count += SHADES
    return codes, count, about


def _evolves(simulation: Simulation, name: str, trait: str) -> bool:
    """Tell whether a species' trait evolves. A page that lags may name one that has gone."""
    species = simulation.scenario.species.get(name)
    return species is not None and trait in species.genes


def _binned(simulation: Simulation, name: str, trait: str) -> tuple[Array, Json]:
    """Return each cell's bin, or -1 if it holds no member, and the histogram."""
    limits = simulation.scenario.species[name].genes[trait]
    bins = bins_of(simulation.trait_map(name, trait), limits, BINS)
    counts = np.bincount(bins[bins >= 0], minlength=BINS).tolist()
    return bins, {"of": (name, trait), "counts": counts, "mean": simulation.means[name][trait]}


def _window(cells: Array, view: View) -> tuple[Array, tuple[int, int], int]:
    """Return the cells in view, the place of the first, and how far apart they are."""
    edges = (view.x, view.y, view.x + view.width, view.y + view.height)
    left, top, right, bottom = (max(0, min(edge << view.shrink, MAX_SIDE)) for edge in edges)
    stride = min(1 << view.shrink, MAX_SIDE)
    return cells[top:bottom:stride, left:right:stride], (left, top), stride


def _packed(cells: Array, base: int, digits: int) -> bytes:
    flat = cells.tobytes() + bytes(-cells.size % digits)
    worth = np.array([base**place for place in range(digits)], np.uint8)
    return bytes(np.frombuffer(flat, np.uint8).reshape(-1, digits) @ worth)


def _sighting(simulation: Simulation, view: OceanView) -> Sighting | None:
    if view.follow is not None:
        return simulation.find(view.follow)
    if view.probe is None:
        return None
    x, y = view.probe
    scenario = simulation.scenario
    offsets = product(range(-view.reach, view.reach + 1), repeat=2)
    for dx, dy in sorted(offsets, key=lambda offset: offset[0] ** 2 + offset[1] ** 2):
        inside = 0 <= x + dx < scenario.width and 0 <= y + dy < scenario.height
        if inside and (found := simulation.inspect(x + dx, y + dy)):
            return found
    return None
