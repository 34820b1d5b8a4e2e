"""What a sweep keeps of one run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from domain.ocean.analysis.history import MEAN_HEADING, Columns, History
from domain.ocean.analysis.verdict import Outcome
from domain.ocean.model.arrays import Array
from domain.ocean.sweeps.grid_check import Settings

STATISTICS = ("final", "mean", "min", "max", "cv")


@dataclass(frozen=True)
class Row:
    """How one run ended. `steps` falls short of the sweep's if a group died out.

    The outcome tells of the two groups. The fields after `lag` tell of single species.
    """

    index: int
    settings: Settings
    seed: int
    steps: int
    outcome: Outcome
    period: int | None
    lag: int | None
    extinct_at: dict[str, int] = field(default_factory=dict)  # earliest first
    absent: list[str] = field(default_factory=list)  # there were none from the start
    creatures: list[str] = field(default_factory=list)  # all the scenario's, however they fared
    unrecorded: list[str] = field(default_factory=list)  # in an old row, those of unknown fate
    measures: dict[str, float | None] = field(default_factory=dict)  # by their columns
    history: History | None = field(default=None, compare=False, repr=False)  # from step 0

    def to_dict(self) -> dict[str, Any]:
        """Return the row flat, as in the CSV."""
        results = {column: getattr(self, column) for column in RESULTS}
        ends = dict.fromkeys(self.unrecorded, "unknown") | self.extinct_at
        of_species = {EXTINCT_AT.format(name): ends.get(name) for name in self.creatures}
        return {**self.settings, **results, **of_species, **self.measures}


RESULTS = ("seed", "steps", "outcome", "period", "lag")
EXTINCT_AT = "{}_extinct_at"


def csv_columns(varied: Iterable[str], columns: Columns) -> list[str]:
    ends = map(EXTINCT_AT.format, columns.creatures)
    return [*dict.fromkeys([*varied, *RESULTS, *ends, *measure_columns(columns)])]


def measure_columns(columns: Columns) -> list[str]:
    counts = (f"{name}_{statistic}" for name in columns.counted for statistic in STATISTICS)
    return [*counts, *(MEAN_HEADING.format(*pair) for pair in columns.evolving)]


def statistics(counts: Array) -> list[float | None]:
    """Return the STATISTICS of a count from step 0 on. All but the first cover its second half."""
    late = counts[len(counts) // 2 :]
    mean = float(late.mean())
    variation = round(float(late.std()) / mean, 4) if mean else None
    return [int(late[-1]), round(mean, 2), int(late.min()), int(late.max()), variation]
