"""Stepping cells as a grid of bytes, which is made from their layers and turned back into them."""

from collections.abc import Callable, Iterator

import numpy as np

from domain.compiled import kernel
from domain.game_of_life.engines.dense import lookups, running_sums
from domain.game_of_life.engines.dense.instructions import RUN, add_where, having_bits
from domain.game_of_life.engines.dense.lookups import Bytes
from domain.game_of_life.engines.hashlife.store import OutOfMemory, Store
from domain.game_of_life.engines.layers import Layers
from domain.game_of_life.engines.matrix.matrix import Matrix, blank, box_in, frame_round
from domain.game_of_life.engines.matrix.strips import Box, Strips
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.engines.seams import NO_SEAMS, Seams, reachable, seams_round
from domain.game_of_life.engines.simd import TILE
from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.larger_than_life import LargerThanLife
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.topology import Topology
from domain.progress import Poll

Step = Callable[[Bytes, Bytes], None]  # from the old grid into the new
Stepper = Callable[[Rule, Rect, Box, Poll], Step]

BYTES_FOR_A_CELL = 6  # two grids, and the running sums
ADDITIONS_BETWEEN_REPORTS = 2**26


def stepped(
    layers: Layers, rule: Rule, generations: int, stepper: Stepper, store: Store, report: Poll
) -> Layers:
    reach = rule.transition.reach
    bounds = rule.area if rule.transition.fills_space and rule.area else layers.live.bounds
    if not bounds:
        return layers
    box, is_joined = reachable(bounds, generations * reach, rule.topology)
    frame = frame_round(box._replace(width=box.width + RUN).grown(reach))
    if frame.area * BYTES_FOR_A_CELL > max(store.memory_cap, 2**22):
        raise OutOfMemory(store.memory_cap)
    outside, inside = _seam_places(rule.topology if is_joined else None, box, frame, reach)
    old, new = _unpacked(layers, frame), np.zeros(frame.area, np.uint8)
    step = stepper(rule, frame, box_in(box, frame), report)
    for _ in range(generations):
        old[outside] = old[inside]
        step(old, new)
        old[outside] = 0
        old, new = new, old
    return _packed(old, frame, rule.states)


def by_lookups(rule: Rule, frame: Rect, box: Box, report: Poll) -> Step:
    program, row_cost = program_of(rule.transition), frame.width * rule.transition.slowness

    def step(old: Bytes, new: Bytes) -> None:
        for band in _bands(box, row_cost, report):
            lookups.step_box(old, new, frame.width, band, program)

    return step


def by_running_sums(rule: Rule, frame: Rect, box: Box, report: Poll) -> Step:
    assert isinstance(rule.transition, LargerThanLife)
    rectangles, lives = running_sums.rectangles_and_lives(rule.transition)
    sums = np.zeros((frame.height + 1, frame.width + 1), np.int32)
    counts = np.empty(frame.width, np.int32)
    shape = frame.height, frame.width

    def step(old: Bytes, new: Bytes) -> None:
        grids = old.reshape(shape), new.reshape(shape)
        running_sums.add_up(grids[0], sums)
        for band in _bands(box, frame.width * len(rectangles), report):
            running_sums.step_rows(*grids, band, sums, counts, rectangles, lives, rule.states)

    return step


def _bands(box: Box, row_cost: int, report: Poll) -> Iterator[Box]:
    """Cut a box into bands of rows, and report between them, so that a long step can be stopped."""
    left, top, right, bottom = box
    rows = max(1, ADDITIONS_BETWEEN_REPORTS // row_cost)
    for first in range(top, bottom, rows):
        if first > top:
            report()
        yield left, first, right, min(first + rows, bottom)


def _seam_places(joined: Topology | None, box: Rect, frame: Rect, reach: int) -> Seams:
    """Return the grid indices of the cells just outside, and of those they are copied from."""
    seams = seams_round(joined, box.width, box.height, reach) if joined else NO_SEAMS
    corner = (box.y - frame.y) * frame.width + box.x - frame.x
    return (seams[:, 1::2] * frame.width + seams[:, ::2]).T + corner


def _unpacked(layers: Layers, frame: Rect) -> Bytes:
    grid = np.zeros(frame.area, np.uint8)
    for weight, cells in layers.weighted():
        _add_layer(cells.raster(frame), weight, grid)
    return grid


def _packed(grid: Bytes, frame: Rect, states: int) -> Layers:
    layers = []
    for digit in range(-1, (states - 2).bit_length()):
        strips = blank(frame)
        _take_layer(grid, digit, strips)
        layers.append(Matrix(frame, strips))
    return Layers.of(layers)


@kernel
def _add_layer(strips: Strips, weight: int, grid: Bytes) -> None:
    count, height = strips.shape
    for row in range(height):
        for strip in range(count):
            if strips[strip, row]:
                add_where(grid, (row * count + strip) * TILE, strips[strip, row], weight)


@kernel
def _take_layer(grid: Bytes, digit: int, strips: Strips) -> None:
    """Fill `strips` with the layer of one digit, or with the live cells for digit -1."""
    count, height = strips.shape
    for row in range(height):
        for strip in range(count):
            at = (row * count + strip) * TILE
            live = having_bits(grid, at, 0, 0xFF)
            strips[strip, row] = live if digit < 0 else live & having_bits(grid, at, 1, 1 << digit)
