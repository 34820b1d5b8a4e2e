"""The numbers behind a chart: true samples only, in bounded memory, with their peaks."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

Row = tuple[int, ...]  # the time, then whatever the world counts
CAPACITY = 5000


class Series:
    """Every row up to CAPACITY. After that, the highs and lows of each stretch of time."""

    def __init__(self, rows: Iterable[Iterable[int]] = ()) -> None:
        self.rows: list[Row] = [tuple(row) for row in rows]

    def extend(self, rows: Iterable[Row], peaks: Iterable[int] = (1,)) -> None:
        """Add the rows that are later than the last. `peaks` are the columns that matter."""
        end = self.rows[-1][0] if self.rows else -1
        self.rows.extend(row for row in rows if row[0] > end)
        if len(self.rows) > CAPACITY:
            self._thin(list(peaks))

    def cut(self, time: int) -> None:
        """Forget the rows from `time` on."""
        del self.rows[bisect_left(self.rows, time, key=itemgetter(0)) :]

    def _thin(self, peaks: list[int]) -> None:
        first, *middle, last = self.rows
        stretches = CAPACITY // (4 * max(len(peaks), 1))
        shift = ((last[0] - first[0]) // stretches).bit_length()
        groups = groupby(middle, lambda row: row[0] >> shift)
        kept = (row for _, group in groups for row in _extremes(list(group), peaks))
        self.rows = [first, *kept, last]


def _extremes(rows: list[Row], columns: list[int]) -> list[Row]:
    """A row may be short of columns that came later, such as a new species'."""
    found = set()
    for column in columns:
        if having := [row for row in rows if len(row) > column]:
            found.add(min(having, key=itemgetter(column)))
            found.add(max(having, key=itemgetter(column)))
    return sorted(found)


class Bookmark:
    """How much of a series a viewer has, so that a frame carries only the news.

    Rows are only ever removed or appended. So if a row is still in its place, all before it are.
    """

    def __init__(self) -> None:
        self._settled = 0  # the last row does not count: an edit replaces it
        self._anchor: Row | None = None

    def news(self, series: Series) -> dict[str, object]:
        rows = series.rows
        intact = 0 < self._settled <= len(rows) and rows[self._settled - 1] is self._anchor
        keep = self._settled if intact else 0
        self._settled = max(len(rows) - 1, 0)
        self._anchor = rows[self._settled - 1] if self._settled else None
        return {"keep": keep, "rows": rows[keep:]}
