"""Gosper's HashLife, as a loop over an explicit stack, so that it can stop and go on at any point.

The future of a node of level n is its middle half, 2**min(step, n - 2) generations on. A tile
(level 6) is simply run. A larger node is a 4x4 grid of squares, and takes two rounds:

    . . . .     The nine overlapping 2x2 parts of the grid have futures that form a 3x3 grid.
    . . . .     The four overlapping 2x2 parts of that have futures that form the answer.
    . . . .
    . . . .     When the step is short, the first round has gone far enough, and the second only
                takes the middle of each part.

A frame of the stack holds the node and its 9 + 4 parts; each part gives way to its future.
"""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.bitwise import next_by_counts, next_in_any_rule, next_in_life_alone
from domain.game_of_life.engines.hashlife import state_tree
from domain.game_of_life.engines.hashlife.pool import (
    EMPTY,
    FAR_FUTURE,
    LEAF_SIDE,
    LEAF_SIZE,
    LEAVES,
    NE,
    NEAR_FUTURE,
    NODE_WORDS,
    NW,
    RULE_BITS,
    SE,
    SW,
    TILE_LEVEL,
    Numbers,
    Pool,
    find_leaf,
    find_node,
    home_slot,
    leaf_hash,
    middle,
    node_hash,
    room,
)
from domain.game_of_life.engines.program import COUNTS, IS_COUNTS, IS_DIAGRAM, IS_LIFE, Program
from domain.game_of_life.engines.simd import (
    Word,
    interleaved,
    interleaved_rows_above,
    interleaved_rows_below,
    load_leaves,
    prefetch,
    store_middle_rows,
)

# The moves of a frame, in order. Those between the named ones each find the future of a part.
SPLIT, REGROUP, FINISH = 0, 10, 15
FRAME_SIZE = 16
ROOM_FOR_A_MOVE = 16 + 10 * LEAF_SIZE
HASHES = 16  # the scratch space holds a grid, then the hash of the part at each of its corners
SCRATCH_SIZE = 2 * HASHES + state_tree.SCRATCH_WORDS
UNKNOWN = np.iinfo(np.int32).min


@kernel
def work(
    pool: Pool,
    frames: Numbers,
    moves: Numbers,
    scratch: NDArray[np.int64],
    level: int,
    program: Program,
    rule: int,
    step: int,
    budget: int,
) -> int:
    """Go on from the frame of `level`, while budget and room last. Returns the level reached.

    Frames are indexed by level, and `moves` tells the next move of each. The top frame only waits
    for the future of its ninth part, which is the root. Futures are tagged with `rule`, which is
    the store's number for the program.
    """
    # The same arrays again. Told their widths, LLVM finds a row by a shift and not a product.
    nodes = pool.nodes.reshape((len(pool.nodes), NODE_WORDS))
    pool = Pool(nodes, pool.leaves.reshape((len(pool.leaves), LEAF_SIDE)), pool.table, pool.ends)
    frames = frames.reshape((len(frames), FRAME_SIZE))
    while moves[-1] != REGROUP and budget > 0 and room(pool) >= ROOM_FOR_A_MOVE:
        frame, move = frames[level], np.int64(moves[level])
        if move == FINISH:
            future = _finish(pool, frame, level, rule, step)
            level += 1
            frames[level, moves[level]] = future
            moves[level] += 1
        elif move == SPLIT or move == REGROUP:  # noqa: SIM109
            budget -= 1
            moves[level] = _begin_round(pool, frame, move, scratch, level, program, rule, step)
        else:
            move = _recall_parts(pool.nodes, frame, move, level, rule, step)
            moves[level] = move
            if move != REGROUP and move != FINISH:
                level -= 1
                frames[level, SPLIT], moves[level] = frame[move], SPLIT
    return level


@inlined
def _recall_parts(
    nodes: Numbers, frame: Numbers, move: Word, level: int, rule: int, step: int
) -> Word:
    """Go on through a round for as long as the futures are known. Return the next move."""
    end = REGROUP if move < REGROUP else FINISH
    while move < end:
        future = _recall(nodes, frame[move], level - 1, rule, step)
        if future == UNKNOWN:
            break
        frame[move] = future
        move += 1
    return move


@inlined
def _begin_round(
    pool: Pool,
    frame: Numbers,
    move: Word,
    grid: Word,
    level: int,
    program: Program,
    rule: int,
    step: int,
) -> Word:
    """Lay out a round's parts, and settle them if no frame is needed. Return the next move."""
    if move == SPLIT:
        _split(pool, frame, grid)
    else:
        _regroup(pool, frame, grid)
    first, end = move + 1, REGROUP if move == SPLIT else FINISH
    standing = move == REGROUP and step < level - 2
    if level - 1 == TILE_LEVEL:
        _run_tiles(pool, frame[first:end], grid, program, rule, step, standing)
    elif standing:
        for part in range(first, end):
            frame[part] = middle(pool, np.int64(frame[part]))
    else:
        return first
    return end


@inlined
def _split(pool: Pool, frame: Numbers, grid: Word) -> None:
    node = frame[SPLIT]
    for quarter in range(4):
        child, x, y = pool.nodes[node, quarter], quarter & 1, quarter >> 1
        frame[1 + 6 * y + 2 * x] = child
        for inner in range(4):
            grid[4 * (2 * y + (inner >> 1)) + 2 * x + (inner & 1)] = pool.nodes[child, inner]
    for corner in (1, 4, 5, 6, 9):  # of the five parts that are not quarters
        _prefetch_part(pool, grid, corner, 4)
    for corner in (1, 4, 5, 6, 9):
        _prefetch_likeliest(pool, grid[HASHES + corner])
    for corner in (1, 4, 5, 6, 9):
        frame[1 + corner - (corner >> 2)] = _join_part(pool, grid, corner, 4)


@inlined
def _regroup(pool: Pool, frame: Numbers, grid: Word) -> None:
    for part in range(9):
        grid[part] = frame[1 + part]
    for quarter in range(4):
        _prefetch_part(pool, grid, quarter + (quarter >> 1), 3)
    for quarter in range(4):
        _prefetch_likeliest(pool, grid[HASHES + quarter + (quarter >> 1)])
    for quarter in range(4):
        frame[REGROUP + 1 + quarter] = _join_part(pool, grid, quarter + (quarter >> 1), 3)


@inlined
def _prefetch_part(pool: Pool, grid: Word, corner: int, width: int) -> None:
    """Hash a part and prefetch its slot, so that a round's look-ups wait for memory together."""
    code = node_hash(grid[corner], grid[corner + 1], grid[corner + width], grid[corner + width + 1])
    grid[HASHES + corner] = code
    prefetch(pool.table, home_slot(pool.table, code))


@inlined
def _prefetch_likeliest(pool: Pool, code: Word) -> None:
    """Prefetch the node in a hash's home slot, which is most likely the one that is sought."""
    number = np.int32(pool.table[home_slot(pool.table, np.uint64(code))])
    prefetch(pool.nodes, max(number, 0), 0)


@inlined
def _join_part(pool: Pool, grid: Word, corner: int, width: int) -> Word:
    nw, ne, sw, se = grid[corner], grid[corner + 1], grid[corner + width], grid[corner + width + 1]
    return find_node(pool, np.uint64(grid[HASHES + corner]), nw, ne, sw, se)


@inlined
def _finish(pool: Pool, frame: Numbers, level: int, rule: int, step: int) -> Word:
    nw, ne = np.int64(frame[FINISH - 4]), np.int64(frame[FINISH - 3])
    sw, se = np.int64(frame[FINISH - 2]), np.int64(frame[FINISH - 1])
    future = find_node(pool, node_hash(nw, ne, sw, se), nw, ne, sw, se)
    _remember(pool.nodes, frame[SPLIT], level, rule, step, future)
    for part in range(FRAME_SIZE):  # a collection would keep whatever is left here
        frame[part] = EMPTY
    return future


@inlined
def _run_tiles(
    pool: Pool, tiles: Numbers, codes: Word, program: Program, rule: int, step: int, standing: bool
) -> None:
    """Replace tiles by their futures. All are drafted before any is looked up, to prefetch."""
    generations = 0 if standing else 1 << min(step, TILE_LEVEL - 2)
    first_draft, drafts = pool.ends[LEAVES], 0
    for index in range(len(tiles)):
        tile = tiles[index]
        future = UNKNOWN if standing and tile else _recall(pool.nodes, tile, TILE_LEVEL, rule, step)
        if future == UNKNOWN:
            _run_tile(pool, tile, program, generations, first_draft - drafts, codes[2 * HASHES :])
            code = leaf_hash(pool.leaves, first_draft - drafts)
            codes[drafts] = code
            prefetch(pool.table, home_slot(pool.table, code))
            drafts += 1
        else:
            tiles[index] = future
    drafts = 0
    for index in range(len(tiles)):
        tile = tiles[index]
        if tile > 0:  # still a node, where a future is a leaf
            tiles[index] = find_leaf(pool, np.uint64(codes[drafts]), first_draft - drafts)
            drafts += 1
            if not standing:
                _remember(pool.nodes, tile, TILE_LEVEL, rule, step, tiles[index])


@inlined
def _run_tile(
    pool: Pool, node: Word, program: Program, generations: int, draft: Word, scratch: Word
) -> None:
    """Run a tile and draft its middle half, which errors from the border never reach."""
    if program.kind >= IS_DIAGRAM:
        state_tree.run_tile(
            pool, node, program, generations >> state_tree.EXTRA_LEVELS, draft, scratch
        )
        return
    left = load_leaves(pool.leaves, pool.nodes[node, NW], pool.nodes[node, SW])
    tile = left | load_leaves(pool.leaves, pool.nodes[node, NE], pool.nodes[node, SE]) << LEAF_SIDE
    if program.kind == IS_LIFE:
        tile = interleaved(tile)
        for _ in range(generations):
            tile = next_in_life_alone(
                interleaved_rows_above(tile), tile, interleaved_rows_below(tile)
            )
        tile = interleaved(tile)
    elif program.kind == IS_COUNTS:
        counts = np.int64(program.rows[0, COUNTS])
        for _ in range(generations):
            tile = next_by_counts(tile << 1, tile, tile >> 1, counts)
    else:
        for generation in range(generations):
            tile = next_in_any_rule(tile << 1, tile, tile >> 1, program, generation)
    store_middle_rows(pool.leaves, draft, tile >> LEAF_SIDE // 2)


@inlined
def _column_and_tag(level: int, rule: int, step: int) -> tuple[int, int]:
    """Tell where a future is kept. The furthest has its own column, safe from short steps."""
    column = FAR_FUTURE if step >= level - 2 else NEAR_FUTURE
    return column, min(step, level - 2) + 1 << RULE_BITS | rule


@inlined
def _recall(nodes: Numbers, node: Word, level: int, rule: int, step: int) -> Word:
    column, tag = _column_and_tag(level, rule, step)
    return np.int64(nodes[node, column]) if not node or nodes[node, column + 1] == tag else UNKNOWN


@inlined
def _remember(nodes: Numbers, node: Word, level: int, rule: int, step: int, future: Word) -> None:
    column, tag = _column_and_tag(level, rule, step)
    nodes[node, column], nodes[node, column + 1] = future, tag
