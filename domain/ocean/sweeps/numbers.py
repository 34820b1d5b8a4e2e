"""The numbers that a sweep keeps of each run, from the columns of its steps."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from domain.ocean.analysis.columns import STOCK_CAUSES, Column, Columns
from domain.ocean.analysis.history import History, blank, plain_number
from domain.ocean.model.arrays import Array

STATISTICS = ("final", "mean", "min", "max", "cv")  # all but the first cover a run's second half
DEATHS = (*STOCK_CAUSES, "cause")


class Number(NamedTuple):
    key: str  # its heading in the CSV
    column: Column
    statistic: str  # one of STATISTICS, or "total"


def numbers_for(columns: Columns) -> list[Number]:
    """List a sweep's numbers, in the order of its CSV."""
    numbers = []
    for column in columns:
        heading = columns.heading(column)
        if column.kind in ("population", "plankton", "state", "measure"):
            numbers += [Number(f"{heading}_{each}", column, each) for each in STATISTICS]
        elif column.kind in ("mean", "gene"):
            numbers.append(Number(heading, column, "final"))
    for column in columns.of_kind(*DEATHS):
        key = f"{column.species}_{column.name or column.kind}_total"
        numbers.append(Number(key, column, "total"))
    return numbers


class RunSummary:
    """What the numbers need of a run's histories, which is far less than all of them."""

    def __init__(self, planned: Columns) -> None:
        self._planned = {*planned}
        self.columns = planned  # and any that the run's own code has added
        self._rows = 0
        self._parts: dict[Column, list[Array]] = {}
        self._totals: Counter[Column] = Counter()

    def add(self, history: History) -> None:
        if history.recorded.keys() - self._planned:
            self.columns |= history.recorded
        for column in self.columns:
            if column.kind in DEATHS:
                self._totals[column] += int(history.array(column).sum())
            elif column.kind != "born":
                if column not in self._parts:
                    self._parts[column] = [blank(column, self._rows)]
                self._parts[column].append(history.array(column))
        self._rows += len(history)

    @property
    def unplanned(self) -> list[Column]:
        return [column for column in self.columns if column not in self._planned]

    def values(self) -> dict[str, float | None]:
        known = {it: _statistics(it, np.concatenate(parts)) for it, parts in self._parts.items()}
        known |= {column: {"total": total} for column, total in self._totals.items()}
        return {key: known[column].get(which) for key, column, which in numbers_for(self.columns)}


def _statistics(column: Column, values: Array) -> dict[str, float | None]:
    """Work out the STATISTICS of a column from step 0 on. Steps with no value are left out."""
    late = values[len(values) // 2 :]
    late = late[~np.isnan(late)]

    def written(value: float) -> float | None:
        return int(value) if column.is_count else plain_number(column, float(value))

    if not len(late):
        return {}
    mean = float(late.mean())
    return {
        "final": written(values[-1]),
        "mean": round(mean, 2) if column.is_count else mean,
        "min": written(late.min()),
        "max": written(late.max()),
        "cv": round(float(late.std()) / abs(mean), 4) if mean else None,
    }
