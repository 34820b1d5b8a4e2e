"""From a number of cells to its census: out of the cache, or searched shard by shard.

Every shard walks the same small top of the tree. Branches are numbered as they pass half the live
cells and dealt out in turn, so the shards are nearly equal and the estimate of the time left holds.
Cancelling stops local shards at their next step, while those on a cluster finish and are discarded.
A cancelled search caches nothing.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from numbers import Integral
from pathlib import Path

import numpy as np

from domain.errors import InputError
from domain.jobs import as_finished
from domain.progress import CancelFlag, Progress
from domain.still_lifes import cache
from domain.still_lifes.apgcode_kernel import encode_figures
from domain.still_lifes.figures import KINDS, Census, Columns
from domain.still_lifes.islands import are_pseudo
from domain.still_lifes.search import Shard, search

LARGEST = 22
LARGEST_MIRRORED = 36


def census(
    cells: int,
    cache_folder: Path | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    mirrored: bool = False,
) -> Census:
    """Find every strict and pseudo still life of so many cells, once up to turns and flips.

    With `mirrored`, only the strict ones that have a mirror, and then more cells are allowed.
    Searches on `executor`, by default on all local cores. Raises Cancelled if `progress` says so.
    """
    cells = _checked(cells, mirrored)
    columns = cache.read(cache_folder, cells, mirrored) if cache_folder else None
    if columns is None:
        shards = _shards(cells, mirrored)
        columns = _merge(as_finished(_search_and_classify, shards, executor, progress))
        if cache_folder:
            cache.write(cache_folder, cells, mirrored, columns)
    return Census(columns)


def cached_census(cells: int, cache_folder: Path, *, mirrored: bool = False) -> Census | None:
    """Return the census, if a sound copy is in the cache. Never searches."""
    columns = cache.read(cache_folder, _checked(cells, mirrored), mirrored)
    return None if columns is None else Census(columns)


def _checked(cells: object, mirrored: bool) -> int:
    largest = LARGEST_MIRRORED if mirrored else LARGEST
    if not isinstance(cells, Integral) or not 1 <= int(cells) <= largest:
        raise InputError(
            f"still lifes are searched from 1 to {LARGEST} cells, and the mirrored ones"
            f" to {LARGEST_MIRRORED}, not {cells!r}"
        )
    return int(cells)


def _shards(cells: int, mirrored: bool) -> list[Shard]:
    """Split a search into shards of a fraction of a second: twice as many per cell to decide."""
    count = 2 ** max(cells // 2 - 11 if mirrored else cells - 14, 2)
    return [Shard(cells, number, count, mirrored) for number in range(count)]


def _search_and_classify(shard: Shard, cancel: CancelFlag) -> Columns:
    bodies, classes, figures = encode_figures(search(shard, cancel))
    apgcodes = np.strings.add(f"xs{shard.cells}_".encode(), bodies)
    trimmed = apgcodes.astype(f"S{np.strings.str_len(apgcodes).max(initial=1)}")
    found = Columns(trimmed, are_pseudo(figures).view(np.uint8), classes, figures)
    return found.take(found.kinds == KINDS.index("strict")) if shard.is_mirrored else found


def _merge(parts: Iterable[Columns]) -> Columns:
    """List each figure once, in an order that does not depend on how the shards finished."""
    found = Columns(*map(np.concatenate, zip(*parts, strict=True)))
    apgcodes, rows = np.unique(found.apgcodes, return_index=True)
    return found.take(rows[np.lexsort((np.strings.str_len(apgcodes), found.kinds[rows]))])
