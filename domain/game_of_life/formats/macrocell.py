"""Golly's macrocell: a quadtree with each distinct square written once, so never expanded.

    [M2]
    #R B3/S23
    .*$..*$***$      square 1: a leaf of 8x8 cells
    4 0 0 0 1        square 2: its level (16x16 cells), then nw ne sw se, with 0 for empty

The last square is the root, and the top-left cell of its se quarter is (0, 1). A file of many
states has no leaves, but goes down to level 1, where the four numbers are the states of cells.
"""

import re
from array import array
from collections.abc import Iterator
from functools import cache

import numpy as np

from domain.game_of_life.board import Board, Quadtree
from domain.game_of_life.engines.hashlife.quadtree import nodes_of_states
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.writing import generation_of, joined, notes
from domain.game_of_life.limits import MAX_LEVEL
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.rule_file import RuleFile
from domain.words import quoted

LEAF_LEVEL, LEAF_SIDE = 3, 8
LEAF_ROWS = {
    f"{bits:08b}"[::-1].translate(str.maketrans("01", ".*"))[:length]: bits
    for bits in range(256)
    for length in range(bits.bit_length(), LEAF_SIDE + 1)
}
NODE = re.compile(r"\s+".join(["([0-9]{1,9})"] * 5))


def read(reading: Reading, start: int) -> Board:
    """Read the text once for each layer of the rule's states."""
    live = _read_layer(reading, start, 0)
    digits = (_read_layer(reading, start, layer) for layer in range(1, len(reading.layers)))
    return reading.board_of([live, *digits])


def _read_layer(reading: Reading, start: int, layer: int) -> Board:
    squares = Squares(reading, layer)
    for line in reading.lines(start):
        if line.startswith("#"):
            if layer == 0:
                _read_note(reading, line)
        elif line[0] in ".*$":
            squares.add_leaf(line if layer == 0 else "$")
        elif node := NODE.fullmatch(line):
            squares.add_node(*map(int, node.groups()))
        elif not line.upper().startswith("[M2]"):
            raise reading.error(f"expected a macrocell leaf or five numbers, not {quoted(line)}")
    return squares.board()


def _read_note(reading: Reading, line: str) -> None:
    if line.startswith(("#R", "#r")):
        reading.set_rule(line[2:].strip())
    elif line.startswith(("#G", "#g")):
        reading.set_generation(line[2:].strip())
    else:
        reading.add_note(line)


class Squares:
    """The squares of a file so far. Up to 8x8, each is a bit mask; a larger one is a node."""

    def __init__(self, reading: Reading, layer: int) -> None:
        self._reading, self._layer = reading, layer
        self._levels, self._numbers = array("i", [0]), array("i", [0])  # by number in the file
        self._masks, self._nodes = array("Q", [0]), array("i")
        self._is_used = bytearray(1)  # as a quarter of a later square

    def add_leaf(self, line: str) -> None:
        rows = line.removesuffix("$").split("$", LEAF_SIDE)
        if len(rows) > LEAF_SIDE or not all(row in LEAF_ROWS for row in rows):
            raise self._reading.error(f"{quoted(line)} is not a leaf of 8x8 cells in . * and $")
        self._add_mask(LEAF_LEVEL, sum(LEAF_ROWS[row] << 8 * y for y, row in enumerate(rows)))

    def add_node(self, level: int, *quarters: int) -> None:
        if not 1 <= level <= MAX_LEVEL:
            raise self._reading.error(f"a level must be from 1 to {MAX_LEVEL:,}, not {level:,}")
        if level == 1:
            self._add_small(level, [self._is_in_layer(state) for state in quarters])
        elif level <= LEAF_LEVEL:
            self._add_small(level, [self._masks[self._child(level, each)] for each in quarters])
        else:
            self._nodes.extend([level, *(self._child(level, each) for each in quarters)])
            self._add_square(level, len(self._nodes) // 5)

    def board(self) -> Board:
        if not all(self._is_used[1:-1]):
            self._reading.warn_of_cut("some squares are no part of the last one, and were ignored")
        half = (1 << self._levels[-1]) // 2
        if self._levels[-1] <= LEAF_LEVEL:  # a lone mask becomes the nw quarter of a node
            self._nodes.extend([LEAF_LEVEL + 1, self._numbers[-1], 0, 0, 0])
        leaves, nodes = np.array(self._masks[1:], np.uint64), np.array(self._nodes, np.int32)
        tree = Quadtree(leaves, nodes.reshape(-1, 5), (-half, 1 - half))
        return Board.from_quadtree(tree, store=self._reading.store)

    def _add_small(self, level: int, quarters: list[int]) -> None:
        nw, ne, sw, se = quarters
        half = 1 << level - 1
        self._add_mask(level, nw | ne << half | (sw | se << half) << LEAF_SIDE * half)

    def _add_mask(self, level: int, mask: int) -> None:
        self._add_square(level, len(self._masks))
        self._masks.append(mask)

    def _add_square(self, level: int, number: int) -> None:
        self._levels.append(level)
        self._numbers.append(number)
        self._is_used.append(False)

    def _child(self, level: int, square: int) -> int:
        if square >= len(self._levels):
            raise self._reading.error(f"square {square} is used before it is defined")
        if square and self._levels[square] != level - 1:
            raise self._reading.error(
                f"square {square} is of level {self._levels[square]}, not {level - 1}"
            )
        self._is_used[square] = True
        return self._numbers[square]

    def _is_in_layer(self, state: int) -> int:
        if state >= self._reading.states:
            raise self._reading.error(f"the rule has no state {state}")
        self._reading.states_seen[state] = True
        return int(self._reading.layers[self._layer, state])


def write(pattern: Pattern) -> str:
    return joined(
        ["[M2] (Tidelife)", f"#R {pattern.board.rule}"],
        [f"#G {generation_of(pattern)}"] if pattern.generation else [],
        notes(pattern, name="#N ", author="#O ", comment="#C "),
        _squares(pattern.board) if pattern.board else [],
        advice="",
    )


def _squares(board: Board) -> Iterator[str]:
    """Spell the squares. Golly needs a rule file's in the form for many states, even with two."""
    trees = [layer.shifted(0, -1).quadtree() for layer in board.layers()]
    if board.rule.states > 2 or isinstance(board.rule.transition, RuleFile):
        return map(_node_line, nodes_of_states(trees))
    return _leaves_and_nodes(*trees)


def _leaves_and_nodes(tree: Quadtree) -> Iterator[str]:
    """Spell all leaves and then the nodes, whose numbers go up by the number of leaves."""
    for leaf in tree.leaves.tolist():
        rows = leaf.to_bytes(LEAF_SIDE, "little").rstrip(b"\0")
        yield "".join(map(_leaf_row, rows)) or "$"
    nodes = tree.nodes.copy()
    nodes[:, 1:] += len(tree.leaves) * ((nodes[:, :1] > LEAF_LEVEL + 1) & (nodes[:, 1:] > 0))
    yield from map(_node_line, nodes)


def _node_line(node: np.ndarray) -> str:
    return "{} {} {} {} {}".format(*node.tolist())


@cache
def _leaf_row(bits: int) -> str:
    return "".join(".*"[bits >> x & 1] for x in range(bits.bit_length())) + "$"
