"""Seeded patterns, and boards that hold them in either form."""

import random

import numpy as np

from domain.game_of_life.board import Board
from domain.game_of_life.rules.rule import Rule

TINY_CAP = 2**16
OFFSETS = [0, -1, 31, -64, 1000, -(2**31), 2**61, 2**63 - 9, -(10**30), 10**30]


def drawn(picture):
    rows = picture.split()
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "O"}


GLIDER = drawn(".O. ..O OOO")
R_PENTOMINO = drawn(".OO OO. .O.")
GUN = drawn("""
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................
""")


def soup(rng, width, height, x=0, y=0, density=0.4):
    places = ((x + i, y + j) for i in range(width) for j in range(height))
    return {place for place in places if rng.random() < density}


def any_soup(rng, side=70):
    size = rng.randint(1, side), rng.randint(1, side)
    x, y = (rng.choice(OFFSETS) - rng.randint(0, side) for _ in "xy")
    return soup(rng, *size, x, y, rng.choice([0.05, 0.4, 0.9]))


def any_rule(rng, suffix=""):
    births = "".join(n for n in "12345678" if rng.random() < 0.3)
    survivals = "".join(n for n in "012345678" if rng.random() < 0.4)
    return Rule.parse(rng.choice(["B3/S23", f"B{births}/S{survivals}"]) + suffix)


def noise(side, seed=1, **options):
    bitmap = np.random.default_rng(seed).random((side, side)) < 0.4
    return Board.from_bitmap(bitmap, (-side // 2, -side // 2), **options)


def on_the_matrix(board, generations):
    """Run a pattern too large for the naive twin on the matrix, which is tested against it."""
    side = 2 * (max(map(abs, board.bounds)) + generations + 9)
    return board.with_rule(f"{board.rule}:P{side}").advance(generations).with_rule(board.rule)


def as_tree(board):
    tree = Board.from_quadtree(board.quadtree(), rule=board.rule, store=board.store)
    assert tree.nbytes == 0
    return tree


def both_forms(cells, **options):
    board = Board(*cells, **options)
    return board, as_tree(board)


def seeded(count):
    return [random.Random(seed) for seed in range(count)]
