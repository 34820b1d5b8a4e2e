"""The compiled search: grow every stable, connected figure around one root.

Each cell is UNKNOWN until decided. A *defect* is a cell that would be wrong if every unknown cell
stayed dead. A step mends a defect or, when there is none, tries a link to more cells. Either way it
asks one yes-or-no question and follows both answers. docs/engines.md has the argument.
"""

from typing import Any, NamedTuple

import numpy as np

from domain.compiled import inlined, kernel
from domain.numba_internals import trailing_zeros
from domain.progress import CancelFlag
from domain.still_lifes.neighbourhoods import (
    CENTRE,
    CROWDED,
    DEAD,
    LIVE,
    NOWHERE,
    PATCH_SHIFTS,
    PATCH_STEPS,
    SIDE,
    SPARSE,
    STEPS,
    TO_LIVE,
    Array,
)
from domain.still_lifes.starts import Start, mirrored_starts, starts_from_roots

CENTRE_DIGIT = 3**CENTRE
# A cell is at the opposite place, 7 - p, in the code of its neighbour at place p.
DIGITS_IN_NEIGHBOURS = np.array([*(3 ** (7 - place) for place in range(8)), CENTRE_DIGIT])
ROOM_FOR_FIGURES = 4096

Node = Any  # a record of NODE
NODE = np.dtype(
    [
        ("depth", np.uint32),
        ("decided", np.uint32),  # the length of the trail
        ("population", np.uint32),
        ("defects", np.uint32),  # the length of this depth's row of defects
        ("closed", np.uint32),  # so many live cells, from the first, can link to nothing more
        ("cell", np.uint32),  # the open question: is this cell ...
        ("state", np.uint32),  # ... LIVE or DEAD? Or, if it is dead, CROWDED or SPARSE?
        ("owned", np.uint32),  # whether this branch has been dealt to our shard
    ]
)


class Shard(NamedTuple):
    """One of the `of` independent parts of the search for figures of `cells` cells."""

    cells: int
    number: int
    of: int
    is_mirrored: bool = False


class Search(NamedTuple):
    shard: Shard
    table: Array  # the deduction for each code
    images: Array
    codes: Array  # each cell's code
    trail: Array  # every decision in force, as (cell, state), oldest first
    lives: Array
    defects: Array  # a row for each depth: all defects, and some cells mended since
    nodes: Array  # one for each depth


def search(shard: Shard, cancel: CancelFlag) -> Array:
    """Find the shard's figures, as rows of (x, y). Some come several times, in any orientation."""
    starts = mirrored_starts() if shard.is_mirrored else starts_from_roots(shard.cells)
    found = [
        _search_from(each, n, shard, cancel, ROOM_FOR_FIGURES) for n, each in enumerate(starts)
    ]
    y, x = np.divmod(np.concatenate([np.empty((0, shard.cells), np.uint16), *found]), SIDE)
    return np.stack([x, y], axis=-1).astype(np.uint8)


def _search_from(start: Start, dealt: int, shard: Shard, cancel: CancelFlag, room: int) -> Array:
    """Search with room for so many figures, and again with more if that was too little."""
    figures = np.empty((room, shard.cells), np.uint16)
    count = _explore(_blank_search(start, shard), start.decisions, dealt, figures, cancel.raised)
    cancel.check()
    return figures[:count] if count <= room else _search_from(start, dealt, shard, cancel, count)


def _blank_search(start: Start, shard: Shard) -> Search:
    depths = 2 * shard.cells + 3  # each "yes" is a live cell, or a crowded one that needs more
    most_lives = shard.cells + 1  # a cell and its image may be one too many
    return Search(
        shard,
        start.table,
        start.images,
        codes=np.zeros(SIDE * SIDE, np.uint16),
        trail=np.empty((2 * SIDE * SIDE, 2), np.uint16),
        lives=np.empty(most_lives, np.uint16),
        defects=np.empty((depths, 9 * most_lives + 2 * depths), np.uint16),
        nodes=np.zeros(depths, NODE),
    )


@kernel
def _explore(s: Search, decisions: Array, dealt: int, figures: Array, cancelled: Array) -> int:
    """Walk the tree depth first. Count the figures, and keep as many as there is room for."""
    node, fresh, found = s.nodes[0], 0, 0
    for index in range(len(decisions)):
        _decide(s, node, decisions[index, 0], decisions[index, 1])
    while not cancelled[0]:
        viable = _propagate(s, node, fresh) and node.population + _needed(s, node) <= s.shard.cells
        if viable and not node.owned and 2 * node.population > s.shard.cells:
            dealt += 1  # all shards see the same half-grown figures, and take them in turn
            viable = node.owned = dealt % s.shard.of == s.shard.number
        if viable and node.population == s.shard.cells:
            _keep(s, figures, found)
            found += 1
        elif viable and (_ask_to_mend(s, node) or _ask_to_link(s, node)):
            node, fresh = _answer_yes(s, node), node.decided
            continue
        if node.depth == 0:
            break
        fresh = s.nodes[node.depth - 1].decided
        node = _answer_no(s, node)
    return found


@inlined
def _answer_yes(s: Search, node: Node) -> Node:
    child = s.nodes[node.depth + 1]
    child.depth, child.decided, child.population = node.depth + 1, node.decided, node.population
    child.closed, child.owned = node.closed, node.owned
    _decide(s, child, node.cell, node.state)
    return child


@inlined
def _answer_no(s: Search, child: Node) -> Node:
    """Undo the child. This is the parent's last answer, so it needs no node of its own."""
    node = s.nodes[child.depth - 1]
    for index in range(node.decided, child.decided):
        _change_codes(s, s.trail[index, 0], s.trail[index, 1], -1)
    _decide(s, node, node.cell, DEAD if node.state == LIVE else SPARSE)
    return node


@inlined
def _ask_to_mend(s: Search, node: Node) -> bool:
    """Ask about the defect with the fewest ways out, and hand all the defects to the child."""
    child = s.nodes[node.depth + 1]
    defects, fewest_ways, worst = 0, 1 << 9, 0
    for index in range(node.defects):
        cell = s.defects[node.depth, index]
        deduction = _deduction(s, cell)
        s.defects[node.depth + 1, defects] = cell
        defects += deduction.need > 0
        if deduction.need > 0 and deduction.ways < fewest_ways:
            fewest_ways, worst = deduction.ways, cell
    child.defects = defects
    node.cell, node.state = _neighbour(worst, _deduction(s, worst).repair), LIVE
    return defects > 0


@inlined
def _ask_to_link(s: Search, node: Node) -> bool:
    """The figure is stable as it stands. Ask about the next way to join more to it."""
    while node.closed < node.population:
        for place in range(9):
            cell = _neighbour(s.lives[node.closed], place)
            link = _deduction(s, cell).link
            if link != NOWHERE:
                node.cell = _neighbour(cell, link)
                node.state = CROWDED if s.codes[node.cell] // CENTRE_DIGIT == DEAD else LIVE
                return True
        node.closed += 1
    return False


@inlined
def _needed(s: Search, node: Node) -> int:
    """Return a lower bound on the cells to come: defects that share no unknown cell add up.

    Sets of cells are folded into 64 bits. A false overlap only makes the bound weaker.
    """
    needed, claimed = 0, np.uint64(0)
    for index in range(node.defects - 1, -1, -1):
        cell = s.defects[node.depth, np.uint32(index)]
        deduction = _deduction(s, cell)
        unknown = _rotate(deduction.unknown, cell)
        apart = (deduction.need > 0) & (unknown & claimed == 0)
        needed += deduction.need * apart
        claimed |= unknown * np.uint64(apart)
    return needed


@inlined
def _propagate(s: Search, node: Node, fresh: int) -> bool:
    """Decide all that is forced by the trail from `fresh` on. False on a contradiction."""
    while fresh < node.decided:
        cell, forced = s.trail[np.uint32(fresh), 0], np.uint64(0)
        fresh += 1
        for place in range(9):
            forced |= _deduction(s, _neighbour(cell, place)).forced << PATCH_SHIFTS[place]
        if forced & forced >> np.uint64(TO_LIVE):
            return False
        while forced:
            bit = np.uint8(trailing_zeros(forced))
            forced &= forced - np.uint64(1)
            target = cell + PATCH_STEPS[bit % TO_LIVE]
            if len(s.images) and s.codes[target] >= CENTRE_DIGIT:  # just decided, as an image
                continue
            if bit >= TO_LIVE and node.population >= s.shard.cells:
                return False
            _decide(s, node, target, LIVE if bit >= TO_LIVE else DEAD)
    return True


@inlined
def _decide(s: Search, node: Node, cell: int, state: int) -> None:
    _decide_one(s, node, cell, state)
    if len(s.images) and s.images[cell] != cell:
        _decide_one(s, node, s.images[cell], state)


@inlined
def _decide_one(s: Search, node: Node, cell: int, state: int) -> None:
    s.trail[node.decided, 0], s.trail[node.decided, 1] = cell, state
    node.decided += 1
    if state == LIVE:
        s.lives[node.population] = cell
        node.population += 1
        _list_defects_made_by(s, node, cell)
    elif state == CROWDED:
        s.defects[node.depth, node.defects] = cell
        node.defects += 1
    _change_codes(s, cell, state, 1)


@inlined
def _list_defects_made_by(s: Search, node: Node, newborn: int) -> None:
    row, length = s.defects[node.depth], node.defects
    for place in range(9):
        cell = _neighbour(newborn, place)
        before = s.codes[cell]
        after = np.uint16(before + LIVE * DIGITS_IN_NEIGHBOURS[place])
        row[np.uint32(length)] = cell  # written either way: a branch here is hard to predict
        length += (s.table[before].need == 0) & (s.table[after].need > 0)
    node.defects = length


@inlined
def _change_codes(s: Search, cell: int, state: int, sign: int) -> None:
    if state in (CROWDED, SPARSE):  # its neighbours already know it as dead
        s.codes[cell] += sign * (state - DEAD) * CENTRE_DIGIT
    else:
        for place in range(9):
            s.codes[_neighbour(cell, place)] += sign * state * DIGITS_IN_NEIGHBOURS[place]


@inlined
def _keep(s: Search, figures: Array, index: int) -> None:
    if index < len(figures):
        for number in range(s.shard.cells):
            figures[index, number] = s.lives[number]


@inlined
def _deduction(s: Search, cell: int) -> Any:
    return s.table[s.codes[cell]]


@inlined
def _neighbour(cell: int, place: int) -> Any:
    return np.uint32(cell + STEPS[place])  # unsigned, so that indexing tests for no negatives


@inlined
def _rotate(bits: np.uint64, by: int) -> np.uint64:
    return bits << np.uint64(by & 63) | bits >> np.uint64(-by & 63)
