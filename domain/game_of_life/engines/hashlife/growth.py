"""The sizes that a pool passes through, and its copy from one to the next. Sizes count nodes."""

from domain.game_of_life.engines.hashlife.pool import (
    LEAF_SIZE,
    LEAVES,
    NODES,
    Pool,
    copy_table,
    new_arena,
    new_table,
)

FIRST_CAPACITY = 256
SMALL_CAPACITY = 2**16
LARGE_CAPACITY = 2**20
LARGEST_CAPACITY = 2**30
SMALL_GROWTHS = (4, 2, 1.25)
LARGE_GROWTHS = (2, 1.25)
ARENA_HEADROOM = 128


def in_whole_leaves(nodes: float) -> int:
    return int(nodes) // LEAF_SIZE * LEAF_SIZE


def next_capacities(capacity: int, limit: int) -> list[int]:
    """List the capacities that a full pool could grow to, the best first. None pass `limit`."""
    growths = SMALL_GROWTHS if capacity < LARGE_CAPACITY else LARGE_GROWTHS
    sizes = {min(in_whole_leaves(capacity * growth), limit) for growth in growths}
    return sorted((size for size in sizes if size > capacity), reverse=True)


def arena_for(pool: Pool, capacity: int, limit: int) -> int:
    """Choose the arena's size. It grows early: copying is costly, and unused memory is free."""
    if len(pool.nodes) >= capacity:
        return len(pool.nodes)
    headroom = ARENA_HEADROOM if capacity > SMALL_CAPACITY else 1
    return min(capacity * headroom, limit)


def resized(pool: Pool, capacity: int, arena: int) -> Pool:
    """Move the squares to a new pool, under the same numbers. Do not use the old one again."""
    nodes, leaves, _, ends = pool
    if arena != len(nodes):
        nodes, leaves = new_arena(arena)
        nodes[: ends[NODES]] = pool.nodes[: ends[NODES]]
        leaves[ends[LEAVES] :] = pool.leaves[ends[LEAVES] :]
    table = new_table(capacity)
    copy_table(pool.table, table)
    return Pool(nodes, leaves, table, ends)
