"""What a drawing program does to a board: place, paste, step a part, and fill at random."""

from enum import Enum
from functools import reduce
from itertools import product
from operator import or_
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Cell, Orientation, Rect
from domain.game_of_life.rewinding.parts import CannotRewind
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.trails import (
    boundary_cells,
    has_boundary,
    live_cells,
    overlaid,
    with_live_cells,
)
from domain.progress import OnProgress

LARGEST_FILL = 8192 * 8192
LARGEST_MIRRORED_FILL = 2048 * 2048
FARTHEST_MIRROR = 2**28

PasteMode = Literal["or", "xor", "replace"]


class Group(Enum):
    """The images that a mirror mode makes of every stroke. A mirror is named for its axis."""

    HORIZONTAL = (Orientation.FLIP_Y,)
    VERTICAL = (Orientation.FLIP_X,)
    HORIZONTAL_AND_VERTICAL = (Orientation.FLIP_Y, Orientation.FLIP_X, Orientation.HALF_TURN)
    DIAGONAL = (Orientation.TRANSPOSE,)
    OTHER_DIAGONAL = (Orientation.ANTI_TRANSPOSE,)
    BOTH_DIAGONALS = (Orientation.TRANSPOSE, Orientation.ANTI_TRANSPOSE, Orientation.HALF_TURN)
    ALL_FOUR_MIRRORS = tuple(Orientation)[1:]
    HALF_TURN = (Orientation.HALF_TURN,)
    QUARTER_TURNS = (Orientation.TURN_RIGHT, Orientation.HALF_TURN, Orientation.TURN_LEFT)


class Mirror(NamedTuple):
    """A group of images about a cell's middle or, if `between`, about its left or top edge."""

    group: Group
    centre: Cell
    between: tuple[bool, bool] = (False, False)

    def offset(self, x: int, y: int) -> Cell:
        """Measure from the centre to the middle of a cell, in half cells."""
        (left, top), (columns, rows) = self.centre, self.between
        return 2 * (x - left) + columns, 2 * (y - top) + rows

    def image(self, orientation: Orientation, x: int, y: int) -> Cell:
        dx, dy = orientation.apply(*self.offset(x, y))
        return self.centre[0] + dx // 2, self.centre[1] + dy // 2


def placed(piece: Board, frame: Rect, orientation: Orientation, corner: Cell) -> Board:
    """Turn or flip the cells of a frame, and move them so that its top left is at `corner`."""
    far_x, far_y = orientation.apply(frame.width - 1, frame.height - 1)
    loose = piece.cropped(frame).with_rule(piece.rule.unbounded())
    turned = loose.shifted(-frame.x, -frame.y).oriented(orientation)
    return turned.shifted(corner[0] - min(far_x, 0), corner[1] - min(far_y, 0))


def wrapped(cells: Board, rule: Rule) -> Board:
    """Bring cells that are past a torus's edge in at the far side, unless they could overlap."""
    topology, box = rule.topology, cells.bounds
    if not topology or not topology.is_plain_torus or not box:
        return cells
    area = topology.area
    if area.covers(box) or box.width > area.width or box.height > area.height:
        return cells
    across, down = (box.x - area.x) // area.width, (box.y - area.y) // area.height
    width, height = topology.size
    laps = product((across, across + 1), (down, down + 1))
    copies = (cells.shifted(-x * width, -y * height).cropped(area) for x, y in laps)
    return reduce(or_, copies)


def brought_inside(cells: Board, rule: Rule) -> Board:
    """Move cells that would miss a bounded board to its middle. Trails need not all fit."""
    if not rule.topology or not (box := cells.bounds):
        return cells
    area, (width, height) = rule.topology.area, rule.topology.size  # 0 for an endless side
    if box.width > area.width or box.height > area.height:
        box = live_cells(cells).bounds or box
    if area.covers(box):
        return cells
    x, y = box.x + box.width // 2, box.y + box.height // 2
    return cells.shifted(-x if width else 0, -y if height else 0)


def erased(board: Board, area: Rect) -> Board:
    return board - board.cropped(area)


def xored(ground: Board, cells: Board) -> Board:
    """Lay cells on a board, but leave dead those that are alive in both. Marks stay."""
    both = overlaid(ground, cells)
    return with_live_cells(both, live_cells(both) - (live_cells(ground) & live_cells(cells)))


def stepped(part: Board, generations: int, on_progress: OnProgress | None = None) -> Board:
    """Run a part forward, or back if `generations` is negative. Its marks stay where they are."""
    running = part if has_boundary(part) else live_cells(part)
    if generations >= 0:
        return with_live_cells(part, live_cells(running.advance(generations, on_progress)))
    earlier = with_live_cells(part, live_cells(part).rewound(-generations, on_progress))
    if has_boundary(part):
        again = live_cells(earlier.advance(-generations, on_progress))
        covers_the_boundary = live_cells(earlier) & boundary_cells(part)
        if covers_the_boundary or again != live_cells(part):
            raise CannotRewind("These objects would have met a boundary cell.")
    return earlier


def filled(
    board: Board,
    area: Rect,
    density: float,
    seed: int,
    mirror: Mirror | None = None,
    state: int = 1,
) -> Board:
    """Return the board with a random soup in place of an area, and of the area's mirror images."""
    inside = area.overlap(board.rule.area) if board.rule.area else area
    if inside is None:
        raise InputError("That area lies outside the board.")
    _check_fill(inside, mirror)
    noise = _noise(inside, seed, mirror) < round(density * 2**16)
    soup = Board.from_bitmap(noise, inside[:2], rule=board.rule.unbounded(), store=board.store)
    soup = soup.painted(state)
    images = [(inside, soup), *(_images(inside, soup, mirror) if mirror else ())]
    cleared = reduce(erased, (frame for frame, _ in images), board)
    return reduce(or_, (cells for _, cells in images), cleared)


def _check_fill(area: Rect, mirror: Mirror | None) -> None:
    largest = LARGEST_MIRRORED_FILL if mirror else LARGEST_FILL
    if area.area > largest:
        raise InputError(f"A fill covers at most {largest:,} cells. Zoom in, or select less.")
    if mirror and len(set(mirror.between)) > 1 and any(each.swaps for each in mirror.group.value):
        raise InputError("A diagonal mirror or a quarter turn is about a cell or a corner.")
    if mirror and max(map(abs, mirror.offset(area.x, area.y))) > FARTHEST_MIRROR:
        raise InputError("That area is too far from the mirror's centre.")


def _noise(area: Rect, seed: int, mirror: Mirror | None) -> NDArray[np.uint16]:
    """Draw a random number for each cell. Cells that are images of each other get the same one."""
    generator = np.random.default_rng(seed)
    if mirror is None:
        return generator.integers(2**16, size=(area.height, area.width), dtype=np.uint16)
    orbits, orbit_of = np.unique(_orbit_names(area, mirror), return_inverse=True)
    noise = generator.integers(2**16, size=len(orbits), dtype=np.uint16)
    return noise[orbit_of].reshape(area.height, area.width)


def _orbit_names(area: Rect, mirror: Mirror) -> NDArray[np.int64]:
    """Name each cell after the least of its images."""
    left, top = mirror.offset(area.x, area.y)
    ys, xs = np.mgrid[top : top + 2 * area.height : 2, left : left + 2 * area.width : 2]
    names: NDArray[np.int64] = (xs << 32) + ys
    for orientation in mirror.group.value:
        image_xs, image_ys = orientation.apply(xs, ys)
        names = np.minimum(names, (image_xs << 32) + image_ys)
    return names


def _images(area: Rect, soup: Board, mirror: Mirror) -> list[tuple[Rect, Board]]:
    images = []
    for orientation in mirror.group.value:
        first = Rect(*mirror.image(orientation, area.x, area.y), 1, 1)
        frame = first.hull(Rect(*mirror.image(orientation, area.right - 1, area.bottom - 1), 1, 1))
        images.append((frame, placed(soup, area, orientation, (frame.x, frame.y))))
    return images
