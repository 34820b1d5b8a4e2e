"""Densities against counting cell by cell, and the states and ages that tint a pixel."""

from collections import Counter
from math import log2

import numpy as np
import pytest

from domain.game_of_life import Board, Rect, loads
from domain.game_of_life.shading import NEWBORN, tints_of
from domain.game_of_life.trails import with_trails
from tests.domain.game_of_life.boards import R_PENTOMINO, any_soup, as_tree, both_forms, seeded


def naive_densities(cells, window, shrink):
    pixels = np.zeros((window.height, window.width), int)
    for (x, y), count in Counter((x >> shrink, y >> shrink) for x, y in cells).items():
        if window.holds(x, y):
            share = log2(count) / (2 * shrink) if shrink else 1
            pixels[y - window.y, x - window.x] = int(1.5 + 254 * share)
    return pixels


@pytest.mark.parametrize("rng", seeded(12))
def test_densities_equal_the_counts_of_cells(rng):
    cells = any_soup(rng, 150) or {(0, 0)}
    boards, (x, y) = both_forms(cells), min(cells)
    for shrink in *range(10), 62, 101, 1000:
        corner = ((side >> shrink) - rng.randint(-3, 40) for side in (x, y))
        window = Rect(*corner, rng.randint(1, 90), rng.randint(1, 90))
        wanted = naive_densities(cells, window, shrink)
        for board in boards:
            assert abs(board.densities(window, shrink) - wanted).max() <= 1
            assert ((board.densities(window, shrink) > 0) == (wanted > 0)).all()


@pytest.mark.parametrize("shrink", [4, 5, 6])
def test_a_square_that_comes_again_is_drawn_alike(shrink):
    unit = [(x * x % 1000, x * 7 % 900) for x in range(60)]
    cells = {(x + 1024 * i, y + 1024 * j) for x, y in unit for i in range(-3, 3) for j in range(4)}
    window = Rect(-70, 5, 111, 60)
    drawn = as_tree(Board(*cells)).densities(window, shrink)
    assert abs(drawn - naive_densities(cells, window, shrink)).max() <= 1


def test_a_signal_shows_on_its_wire():
    wire = loads("x=0,y=0,rule=WireWorld\n17CA14C$32C!").board
    assert tints_of(wire, Rect(0, 0, 5, 1), 3).states.tolist() == [[3, 3, 1, 3, 0]]
    assert tints_of(wire, Rect(3, 0, 3, 1), 2).states.tolist() == [[3, 1, 3]]


def test_live_cells_cover_marks_and_marks_cover_the_trail():
    board = loads("x=0,y=0,rule=LifeHistory\n3BA3BD4B$12B!").trails
    tints = tints_of(board, Rect(0, 0, 3, 1), 2)
    assert tints.states.tolist() == [[1, 4, 2]]
    assert tints.densities[0, 0] == 1


def test_very_many_states_are_shown_in_bands():
    states = np.arange(1, 200).repeat(2)[None]
    shown = tints_of(Board.from_states(states, rule="/2/200"), Rect(0, 0, 199, 1), 1).states[0]
    assert shown.tolist() == [1 + state // 16 * 16 for state in range(199)]


@pytest.mark.parametrize("keeping", [lambda board: board, with_trails])
def test_ages_equal_a_count_of_each_cells_steps(keeping):
    board, window = Board(*R_PENTOMINO), Rect(-30, -20, 50, 40)
    shown, earlier, ages = keeping(board), [], dict.fromkeys(board, NEWBORN)
    for _ in range(40):
        earlier.insert(0, shown)
        board, shown = board.next_generation(), shown.next_generation()
        ages = {cell: ages.get(cell, -1) + 1 for cell in board}
        youths = tints_of(shown, window, 0, earlier).youths
        found = {(x - 30, y - 20): youths[y, x] for y, x in np.argwhere(youths).tolist()}
        assert found == {cell: NEWBORN - age for cell, age in ages.items() if age < NEWBORN}
    hot = {
        (x - 8, y - 8)
        for y, x in np.argwhere(tints_of(shown, Rect(-8, -8, 16, 16), 2, earlier).youths)
    }
    assert hot == {(x >> 2, y >> 2) for (x, y), age in ages.items() if not age}
