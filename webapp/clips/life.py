"""Life as a clip: from a camera that stands still, or that follows a spaceship."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from domain.game_of_life import Board, Rect
from domain.game_of_life.analysis.identification import Repeat, repeat_of
from domain.game_of_life.geometry import Cell
from domain.game_of_life.pictures import INK, PAPER, ROW_HEIGHT, shrunk
from domain.game_of_life.rules.colours import colours_of
from domain.game_of_life.rules.transition import MOST_STATES
from domain.game_of_life.shading import (
    NEWBORN,
    OPACITIES,
    SHADE_DIGITS,
    WARMTH,
    has_ages,
    shades_of,
    tints_of,
)
from domain.game_of_life.trails import population
from domain.progress import OnProgress
from webapp.clips.clip import LARGEST_CELL, LARGEST_PICTURE, MOST_FRAMES, Clip, Line

SMALLEST_WITH_GRID = 6  # pixels
MARGIN = 2  # cells
GRID = "#80808030"
LINE = "#0b6e6b"
YOUNG = "#f2600c"
LONGEST_PERIOD, MOST_CELLS_FOR_A_LONG_PERIOD = MOST_FRAMES, 50_000
KINDS = MOST_STATES, len(OPACITIES), len(WARMTH), 2  # by state, shade, youth and half of a hexagon

BoardsAt = Callable[[range, OnProgress], Iterator[Board]]
"""Gives the board of each generation in a range. A clip asks twice, and keeps none."""


class BoardStyle(NamedTuple):
    ground: str
    colour: str
    has_left_edge: bool = True  # a hexagon takes two tiles


def evolving(board: Board, generation: int) -> BoardsAt:
    def boards_at(times: range, on_progress: OnProgress) -> Iterator[Board]:
        now, share = board, 0.0

        def go_on(_: float = 0) -> None:
            on_progress(share)

        for nth, (earlier, later) in enumerate(pairwise([generation, *times])):
            share = nth / len(times)
            go_on()
            yield (now := now.advance(later - earlier, go_on))

    return boards_at


def period_of(board: Board, within: int, on_progress: OnProgress) -> Repeat | None:
    """A small figure is given as long as the longest clip to come round."""
    is_small = board.count() <= MOST_CELLS_FOR_A_LONG_PERIOD
    return repeat_of(
        board, LONGEST_PERIOD if is_small else min(within, LONGEST_PERIOD), lambda _: on_progress(0)
    )


def plain_clip(
    boards_at: BoardsAt,
    times: range,
    view: Rect | None,
    on_progress: OnProgress,
    lead_in: int | None = None,
) -> Clip:
    """Film the cells in `view`, or else all that there ever are.

    With a `lead_in` they are coloured by age, counted from that many frames before the first.
    """
    return _filmed(boards_at, times, view, Repeat(1, (0, 0)), on_progress, lead_in)


def looped_clip(
    board: Board,
    generation: int,
    repeat: Repeat,
    periods: int,
    on_progress: OnProgress,
    ages: bool = False,
) -> Clip:
    times = range(generation, generation + periods * repeat.period)
    if ages:  # what came before the loop is its own end
        laps = -(-NEWBORN // repeat.period)
        board = board.advance(laps * repeat.period - NEWBORN, lambda _: on_progress(0))
        board, generation = board.shifted(*(-laps * d for d in repeat.shift)), generation - NEWBORN
    lead_in = NEWBORN if ages else None
    clip = _filmed(evolving(board, generation), times, None, repeat, on_progress, lead_in)
    following = f"a loop of period {repeat.period:,}, following the ship"
    clip.loop = following if any(repeat.shift) else _loop_of(repeat.period)
    return clip


def cut_to_a_loop(clip: Clip) -> Clip:
    """Its first period, if what is in view repeats all through, as the mouth of a gun does."""
    pictures = [frame.cells for frame in clip.frames if clip.is_exact]
    for period in range(1, len(pictures) // 2 + 1):
        if pictures[period:] == pictures[:-period]:
            clip.loop = _loop_of(period)
            del clip.frames[period:]
            break
    return clip


def _loop_of(period: int) -> str:
    return f"a loop of period {period:,}" if period > 1 else "it stays as it is"


def _filmed(
    boards_at: BoardsAt,
    times: range,
    view: Rect | None,
    repeat: Repeat,
    on_progress: OnProgress,
    lead_in: int | None,
) -> Clip:
    def followed(board: Board, nth: int) -> Board:
        dx, dy = _travelled(repeat, nth)
        return board.shifted(-dx, -dy) if dx or dy else board

    first = next(boards_at(times[:1], lambda _: on_progress(0)))
    boards = boards_at(times, lambda share: on_progress(share / 2))
    camera = Camera(view or window_round(map(followed, boards, range(len(times)))), first)
    clip = Clip("Generation", camera.grid, camera.size, partial(_tile, camera.tile))
    clip.is_exact = not camera.shrink
    clip.lines.append(line := Line("Population", LINE))
    earlier: deque[Board] = deque(maxlen=0 if lead_in is None else 1 if camera.shrink else NEWBORN)
    with_lead_in = range(times.start - (lead_in or 0) * times.step, times.stop, times.step)
    boards = boards_at(with_lead_in, lambda share: on_progress(0.5 + share / 2))
    for nth, board in enumerate(boards, -(lead_in or 0)):
        if nth >= 0:
            kinds = camera.kinds(followed(board, nth), [followed(each, nth) for each in earlier])
            look_of = partial(camera.look_of, colours_of(board.rule.transition))
            clip.add(times[nth], kinds, look_of, camera.corner(repeat, nth))
            line.counts[times[nth]] = population(board)
        earlier.appendleft(board)
    return clip


def _travelled(repeat: Repeat, generations: int, scale: int = 1) -> Cell:
    """In cells times `scale`, rounded down."""
    dx, dy = (scale * cells * generations // repeat.period for cells in repeat.shift)
    return dx, dy


def window_round(boards: Iterable[Board]) -> Rect:
    """All of a finite board is shown."""
    parts = (board.rule.area if board.rule.is_finite else _with_margin(board) for board in boards)
    return reduce(Rect.hull, [*filter(None, parts)] or [Rect(0, 0, 1, 1).grown(MARGIN)])


def _with_margin(board: Board) -> Rect | None:
    return board.bounds and board.bounds.grown(MARGIN)


class Camera:
    """How a window of cells becomes tiles. Hexagons lie like bricks, each two tiles wide."""

    def __init__(self, window: Rect, board: Board) -> None:
        self._is_hexagonal, (across, down) = board.rule.transition.is_hexagonal, LARGEST_PICTURE
        wide = 2 * window.width + window.height if self._is_hexagonal else window.width
        self.shrink = max(wide // (across - 2), window.height // (down - 1)).bit_length()
        self._window = shrunk(window, self.shrink)
        columns, rows = self._window.width, self._window.height
        if self._is_hexagonal:
            columns = 2 * columns + rows
            half = max(1, min(across // columns, down // (2 * rows), LARGEST_CELL // 2))
            self.tile = half, min(round(2 * half * ROW_HEIGHT), down // rows)
        else:
            self.tile = (min(across // columns, down // rows, LARGEST_CELL),) * 2
        self.size = columns * self.tile[0], rows * self.tile[1]
        self.grid = columns + 1, rows + 1  # with room for the picture to begin inside a tile

    def kinds(self, board: Board, earlier: Sequence[Board]) -> NDArray[np.uint16]:
        """Number each tile by its place in KINDS."""
        x, y, width, height = self._window
        window = Rect(x, y, width + 1, height + 1)
        densities, states, youths = tints_of(board, window, self.shrink, earlier)
        is_occupied = densities > 0
        kinds = (is_occupied if states is None else states).astype(np.uint16)
        kinds = kinds * len(OPACITIES) + _shades(densities, self.shrink, board) * is_occupied
        kinds = 2 * (kinds * len(WARMTH) + (0 if youths is None else youths))
        return self._as_bricks(kinds) if self._is_hexagonal else kinds

    def corner(self, repeat: Repeat, generations: int) -> Cell:
        """The part of a cell that the ship has moved, so that the camera glides."""
        if self._is_hexagonal or self.shrink:
            return 0, 0
        x, y = (pixels % self.tile[0] for pixels in _travelled(repeat, generations, self.tile[0]))
        return x, y

    def look_of(self, colours: list[str | None], kind: int) -> BoardStyle:
        state, shade, youth, half = map(int, np.unravel_index(kind, KINDS))
        ground, has_left_edge = colours[0] or PAPER, not half or bool(self.shrink)
        if not state:
            return BoardStyle(ground, ground, has_left_edge)
        colour = _tinted(colours[state] or INK, WARMTH[youth] * (state == 1), OPACITIES[shade])
        return BoardStyle(ground, colour, has_left_edge)

    def _as_bricks(self, kinds: NDArray[np.uint16]) -> NDArray[np.uint16]:
        columns, rows = self.grid
        bricks = np.zeros((rows, columns + 2), np.uint16)
        for y, row in enumerate(kinds.repeat(2, axis=1)):
            bricks[y, rows - 1 - y :][: len(row)] = row
            bricks[y, (rows - y) % 2 :: 2] += 1
        return bricks[:, :columns]


def _shades(densities: NDArray[np.uint8], shrink: int, board: Board) -> NDArray[np.uint8]:
    """Give each pixel's place in OPACITIES. Many states leave room for fewer among the tiles."""
    for_states = board.rule.states.bit_length() + has_ages(board)
    if (digits := min(SHADE_DIGITS, 8 - for_states)) < 1:
        return np.full_like(densities, len(OPACITIES) - 1)
    shades = np.linspace(0, len(OPACITIES) - 1, 2**digits).round().astype(np.uint8)
    return shades.take(shades_of(densities, shrink, digits))


def _tinted(colour: str, warmth: float, opacity: float) -> str:
    *own, alpha = bytes.fromhex(colour[1:].ljust(8, "f"))
    mixed = (a + warmth * (b - a) for a, b in zip(own, bytes.fromhex(YOUNG[1:]), strict=True))
    return "#" + bytes(map(round, (*mixed, alpha * opacity))).hex()


def _tile(size: tuple[int, int], look: BoardStyle) -> Image.Image:
    tile = Image.new("RGB", size, look.ground[:7])
    pen, (right, bottom) = ImageDraw.Draw(tile, "RGBA"), size
    pen.rectangle((0, 0, right, bottom), ImageColor.getrgb(look.colour))
    if bottom >= SMALLEST_WITH_GRID:
        pen.line((0, 0, right, 0), GRID)
        if look.has_left_edge:
            pen.line((0, 1, 0, bottom), GRID)
    return tile
