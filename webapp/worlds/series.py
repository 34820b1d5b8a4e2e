"""The numbers behind a chart: true samples only, in bounded memory.

Two rows that are more than a step apart have a gap between them, which a chart must show as one.
Rows that are measured later, as when a gap is played, take their place among the others.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from operator import indexOf, is_, itemgetter
from typing import Any

Row = tuple[Any, ...]  # the time, then whatever the world measures, with None for a gap
Block = tuple[Row, ...]

WHOLE_ROWS = 5000  # so many up to the present, and so many up to the end, are never thinned
MOST_OTHER_ROWS = 5000
BLOCK_ROWS = 128
BYTES_A_NUMBER = 40
LARGEST_EXACT = 2**53  # of JavaScript's numbers

_time = itemgetter(0)


@dataclass(frozen=True, eq=False)
class Series:
    """A chart's rows, as an immutable value. Series that grew from each other share blocks."""

    blocks: tuple[Block, ...] = ()

    @staticmethod
    def of(rows: Iterable[Iterable[Any]]) -> "Series":
        return Series(_in_blocks(tuple(map(tuple, rows))))

    def __len__(self) -> int:
        return sum(map(len, self.blocks))

    @property
    def rows(self) -> list[Row]:
        return [*chain.from_iterable(self.blocks)]

    @property
    def start(self) -> int:
        return int(self.blocks[0][0][0])

    @property
    def end(self) -> int:
        return int(self.blocks[-1][-1][0])

    @property
    def nbytes(self) -> int:
        return sum(size for _, size in self.parts())

    def parts(self) -> Iterator[tuple[object, int]]:
        return ((block, len(block) * len(block[-1]) * BYTES_A_NUMBER) for block in self.blocks)

    @property
    def widest_thinned_gap(self) -> int:
        """A bound on the steps between two rows whose neighbours were thinned away."""
        steps = self.end - self.start
        return steps // 20 if steps >= WHOLE_ROWS + MOST_OTHER_ROWS else 0

    def rows_around(self, time: int) -> tuple[Row, Row] | None:
        """Give the nearest rows before and after a time, or its own row twice."""
        if not self.start <= time <= self.end:
            return None
        nth = self._block_of(time)
        block, place = self.blocks[nth], bisect_left(self.blocks[nth], time, key=_time)
        after = block[place] if place < len(block) else self.blocks[nth + 1][0]
        return after if after[0] == time else block[place - 1], after

    def is_whole(self, first: int, last: int) -> bool:
        return self._count_before(last + 1) - self._count_before(first) > last - first

    def before(self, time: int) -> "Series":
        place = self._block_of(time)
        rest = tuple(row for row in chain(*self.blocks[place : place + 1]) if row[0] < time)
        return Series(self.blocks[:place] + _in_blocks(rest))

    def with_rows(self, new: Sequence[Row], peaks: Iterable[int] = (1,)) -> "Series":
        """Add rows, in order, of which the last is the present. `peaks` are columns to thin by."""
        first, last = self._block_of(new[0][0]), self._block_of(new[-1][0]) + 1
        old = tuple(chain(*self.blocks[first:last]))
        if len(merged := _merged(old, new)) == len(old):
            return self
        series = Series(self.blocks[:first] + _in_blocks(merged) + self.blocks[last:])
        return series._thinned(new[-1][0], peaks)

    def _thinned(self, now: int, peaks: Iterable[int]) -> "Series":
        """Thin a long series, but for the rows just before the present and before the end."""
        if (count := len(self)) <= WHOLE_ROWS + MOST_OTHER_ROWS:
            return self
        present = self._count_before(now + 1)
        recent, final = max(present - WHOLE_ROWS, 0), max(count - WHOLE_ROWS, present)
        if recent + final - present <= MOST_OTHER_ROWS:
            return self
        rows, columns = self.rows, list(peaks)
        older, between = (_outline(part, columns) for part in (rows[:recent], rows[present:final]))
        return Series(_in_blocks((*older, *rows[recent:present], *between, *rows[final:])))

    def _block_of(self, time: int) -> int:
        return max(bisect_right(self.blocks, time, key=lambda block: block[0][0]) - 1, 0)

    def _count_before(self, time: int) -> int:
        place = self._block_of(time)
        return sum(map(len, self.blocks[:place])) + bisect_left(self.blocks[place], time, key=_time)


NO_ROWS = Series()


def _merged(old: Block, new: Sequence[Row]) -> Block:
    if not old or old[-1][0] < new[0][0]:
        return (*old, *new)
    return tuple(sorted({row[0]: row for row in chain(new, old)}.values(), key=_time))


def _in_blocks(rows: Block) -> tuple[Block, ...]:
    """Split rows into blocks of like length, so that adding in the middle makes no tiny ones."""
    count = -(-len(rows) // BLOCK_ROWS)
    return tuple(rows[n * len(rows) // count : (n + 1) * len(rows) // count] for n in range(count))


def _outline(rows: list[Row], columns: list[int]) -> list[Row]:
    """Keep only the first row, and the highs and lows of each stretch of time."""
    stretches = MOST_OTHER_ROWS // (6 * max(len(columns), 1))
    if len(rows) <= stretches:
        return rows
    shift = ((rows[-1][0] - rows[0][0]) // stretches).bit_length()
    groups = groupby(rows[1:], lambda row: row[0] >> shift)
    return [rows[0], *(row for _, group in groups for row in _extremes(list(group), columns))]


def _extremes(rows: list[Row], columns: list[int]) -> list[Row]:
    """Find each column's lowest and highest row. Early rows lack a later species' columns."""
    found = set()
    for column in columns:
        if having := [row for row in rows if len(row) > column and row[column] is not None]:
            found.add(min(having, key=itemgetter(column)))
            found.add(max(having, key=itemgetter(column)))
    return sorted(found)


class SeriesCursor:
    """The series that a viewer has, so that a frame carries only the news.

    The viewer keeps its first `keep` rows and its last `tail`, and takes `rows` between them. So
    playing a gap does not send all that follows it, again and again.
    """

    def __init__(self) -> None:
        self.sent = NO_ROWS

    def news(self, series: Series) -> dict[str, object]:
        old, new = self.sent.blocks, series.blocks
        self.sent = series
        front = _in_common(old, new)
        back = _in_common(old[front:][::-1], new[front:][::-1])
        had, has = ([*chain(*blocks[front : len(blocks) - back])] for blocks in (old, new))
        same = _in_common(had, has)
        keep = sum(map(len, new[:front])) + same
        tail = sum(map(len, new[len(new) - back :]))
        return {"keep": keep, "rows": _exact_in_json(has[same:]), "tail": tail}


def _in_common(old: Sequence[object], new: Sequence[object]) -> int:
    """Count the leading items that are the very same objects in both."""
    return indexOf(chain(map(is_, old, new), [False]), False)


def _exact_in_json(rows: list[Row]) -> Sequence[Sequence[Any]]:
    """Spell out as text any number that JavaScript would round."""
    if max(filter(None, chain.from_iterable(rows)), default=0) <= LARGEST_EXACT:
        return rows
    return [
        [str(it) if isinstance(it, int) and it > LARGEST_EXACT else it for it in row]
        for row in rows
    ]
