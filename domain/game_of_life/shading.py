"""What tints a pixel: its state, how crowded it is, and how long its cells have lived.

The page and clips both draw from these, with the opacities and the warmth that are listed here.
"""

from collections.abc import Sequence
from functools import cache
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.board import Board
from domain.game_of_life.engines.density import FULL
from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.history import BOUNDARY, LIVE, MARKED_DEAD, MARKED_LIVE, START, TRAIL
from domain.game_of_life.trails import DEAD, has_drawn_marks, has_marks, has_trails, live_cells

Pixels = NDArray[np.uint8]

SHADE_DIGITS = 4
OPACITIES = np.linspace(0.28, 1, 2**SHADE_DIGITS).round(3).tolist()  # by shade
MIDDLING_DENSITY = 0.03  # as of Life's ash and machines, where shades should differ most
WARMTH = [0, 0.1, 0.2, 0.32, 0.46, 0.62, 0.8, 1]  # by youth: the share of the newborn's colour
NEWBORN = len(WARMTH) - 1  # its youth, which is also how many steps a cell takes to grow old
MOST_GROUPS = 16  # of states, that a shrunken picture tells apart
LARGEST_SMALL_SHRINK = 2  # a pixel of so few cells shows the rarest state that it has at all


class Tints(NamedTuple):
    """Arrays by [row, column]. One that would tell nothing is None."""

    densities: Pixels  # from 0, for an empty pixel, to 255
    states: Pixels | None = None
    youths: Pixels | None = None  # from 0 for what is old, up to NEWBORN


def tints_of(board: Board, window: Rect, shrink: int, earlier: Sequence[Board] = ()) -> Tints:
    """Tint a window. For ages, give the boards of the steps before, the latest first."""
    if len(board.layers()) == 1:
        densities, states = board.densities(window, shrink), None
    elif shrink and has_trails(board):
        densities, states = _shrunken_marks(board, window, shrink)
    elif shrink:
        densities, states = _shrunken_states(board, window, shrink)
    else:
        densities, states = board.densities(window), board.states(window)
    return Tints(densities, states, youths_of(board, window, shrink, earlier))


def shades_of(densities: Pixels, shrink: int, digits: int = SHADE_DIGITS) -> Pixels:
    """Give each pixel a shade of some binary digits. They are spread evenly over OPACITIES."""
    return _shade_by_density(shrink, digits).take(densities)


@cache
def _shade_by_density(shrink: int, digits: int) -> Pixels:
    """Blend a logarithm, which tells thin from thinner, with a curve that is steep near ash."""
    logarithm = np.arange(-1, FULL).clip(0) / (FULL - 1)
    alive = 2.0 ** (2 * shrink * (logarithm - 1)) if shrink else logarithm
    middling = max(MIDDLING_DENSITY, 2.0**-shrink)  # a small pixel is never so thinly filled
    crowding = alive / (alive + middling) * (1 + middling)
    return np.asarray(((logarithm + 2 * crowding) / 3 * (2**digits - 1)).round(), np.uint8)


def has_ages(board: Board) -> bool:
    """Tell whether a board can be coloured by age. Many states have colours of their own."""
    return board.rule.states == 2 or has_trails(board)


def youths_of(board: Board, window: Rect, shrink: int, earlier: Sequence[Board]) -> Pixels | None:
    """Tell how young the live cells are. A pixel of many is newborn if any is, and else old.

    A cell that is alive on all the earlier boards is old, however few those are.
    """
    if not earlier or not has_ages(board):
        return None
    if shrink:
        born = live_cells(board) - live_cells(earlier[0])
        return _unpacked(born.picture(window, shrink), window) * np.uint8(NEWBORN)
    youths = np.zeros((window.height, window.width), np.uint8)
    unbroken = _live_bits(board, window)
    for steps, before in enumerate(earlier[:NEWBORN]):
        was_alive = _live_bits(before, window)
        youths += _unpacked(unbroken & ~was_alive, window) * np.uint8(NEWBORN - steps)
        unbroken &= was_alive
    return youths


def _live_bits(board: Board, window: Rect) -> Pixels:
    bits = board.picture(window)
    return bits & ~board.layers()[DEAD].picture(window) if has_marks(board) else bits


def _unpacked(bits: Pixels, window: Rect) -> Pixels:
    return np.unpackbits(bits, 1, window.width, "little")


def _shrunken_states(board: Board, window: Rect, shrink: int) -> tuple[Pixels, Pixels]:
    """Give each pixel its density, and the state that is most crowded there for its number.

    So a signal shows on its wire, though the wire has more cells.
    """
    densities = board.densities(window, shrink)
    states, groups = np.zeros_like(densities), _by_state(board)
    rarity = {state: log2(board.count()) - log2(cells.count()) for state, cells in groups.items()}
    if shrink <= LARGEST_SMALL_SHRINK:  # rarity is rounded, so that near equals do not flicker
        for state in sorted(groups, key=lambda state: (round(rarity[state] / 3), -state)):
            _put(states, _unpacked(groups[state].picture(window, shrink), window), state)
        return densities, states
    best = np.zeros(densities.shape, np.int16)
    for state, cells in groups.items():
        head_start = np.int16(min(FULL * rarity[state] / (2 * shrink), FULL))
        own = cells.densities(window, shrink)
        score = (own + head_start) * (own > 0)
        _put(states, score > best, state)
        np.maximum(best, score, out=best)
    return densities, states


def _shrunken_marks(board: Board, window: Rect, shrink: int) -> tuple[Pixels, Pixels]:
    """Shade only the live cells. They cover the marks, and those cover the trail."""
    states = _unpacked(board.picture(window, shrink), window) * np.uint8(TRAIL)
    groups = _by_state(board) if has_drawn_marks(board) else {}
    alive = live_cells(board).densities(window, shrink)
    for state in MARKED_DEAD, BOUNDARY, LIVE, MARKED_LIVE, START:
        if state == LIVE:
            _put(states, alive > 0, state)
        elif state in groups:
            _put(states, _unpacked(groups[state].picture(window, shrink), window), state)
    return alive + (states > 0) * (alive == 0) * np.uint8(FULL), states


def _put(states: Pixels, where: Pixels | NDArray[np.bool_], state: int) -> None:
    states += where * (np.uint8(state) - states)  # far quicker than assigning through a mask


def _by_state(board: Board) -> dict[int, Board]:
    """Split the cells by state. If there are too many, near states share the lowest's number."""
    live, *digits = board.layers()
    groups = {LIVE: live}
    for place, digit in reversed([*enumerate(digits)]):
        if 2 * len(groups) > MOST_GROUPS:
            break
        finer = {state: cells - digit for state, cells in groups.items()}
        finer |= {state + 2**place: cells & digit for state, cells in groups.items()}
        groups = {state: cells for state, cells in finer.items() if cells}
    return groups
