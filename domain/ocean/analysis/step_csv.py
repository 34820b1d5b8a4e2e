"""Steps as CSV, under a header that has every column of them all."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, TextIO

from domain.ocean.analysis.columns import Columns
from domain.ocean.analysis.history import History

WriteRows = Callable[[Iterable[Sequence[object]]], object]

BYTES_IN_MEMORY = 8_000_000


class StepWriter:
    """Writes rows as they come. Each begins with a value for each of the `first_headings`."""

    def __init__(self, write: WriteRows, columns: Columns, first_headings: Sequence[str]) -> None:
        self._write, self._columns = write, columns
        write([[*first_headings, *columns.header]])

    def add(self, history: History, first_values: Sequence[object] = ()) -> None:
        self._write([*first_values, *row] for row in history.rows(self._columns))


class StepHolder:
    """Holds rows back until the last has come, as a model's code may add a cause or a species."""

    def __init__(self, spool: IO[str], columns: Columns) -> None:
        self._spool = spool
        self._columns = [columns]  # as they were after each growth

    def add(self, history: History, first_values: Sequence[object] = ()) -> None:
        if history.recorded.keys() - {*self._columns[-1]}:
            self._columns.append(self._columns[-1] | history.recorded)
        for row in history.rows(self._columns[-1]):
            self._spool.write(json.dumps([len(self._columns) - 1, first_values, row]) + "\n")

    def rows(self, first_headings: Sequence[str]) -> Iterator[Sequence[object]]:
        columns = self._columns[-1]
        yield [*first_headings, *columns.header]
        self._spool.seek(0)
        for growths, first_values, (step, *values) in map(json.loads, self._spool):
            known = dict(zip(self._columns[growths], values, strict=True))
            filled = (known.get(column, column.if_unrecorded) for column in columns)
            yield [*first_values, step, *filled]


@contextmanager
def step_csv(
    write: WriteRows, columns: Columns, may_grow: bool, first_headings: Sequence[str] = ()
) -> Iterator[StepWriter | StepHolder]:
    """Give something to `add` histories to. However the block ends, their rows are written."""
    if not may_grow:
        yield StepWriter(write, columns, first_headings)
        return
    with SpooledTemporaryFile(BYTES_IN_MEMORY, "w+") as spool:
        holder = StepHolder(spool, columns)
        try:
            yield holder
        finally:
            write(holder.rows(first_headings))


def writing_to(file: TextIO) -> WriteRows:
    return csv.writer(file, lineterminator="\n").writerows
