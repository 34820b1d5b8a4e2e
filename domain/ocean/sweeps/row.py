"""What a sweep keeps of one run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.ocean.analysis.columns import Column, Columns
from domain.ocean.analysis.history import History
from domain.ocean.analysis.verdict import Outcome
from domain.ocean.sweeps.grid_check import Settings
from domain.ocean.sweeps.numbers import numbers_for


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
    unplanned: list[Any] = field(default_factory=list)  # Columns that the run's own code added
    history: History | None = field(default=None, compare=False, repr=False)  # from step 0

    def to_dict(self) -> dict[str, Any]:
        """Return the row flat, as in the CSV."""
        results = {column: getattr(self, column) for column in RESULTS}
        ends = dict.fromkeys(self.unrecorded, "unknown") | self.extinct_at
        of_species = {EXTINCT_AT.format(name): ends.get(name) for name in self.creatures}
        return {**self.settings, **results, **of_species, **self.measures}


RESULTS = ("seed", "steps", "outcome", "period", "lag")
EXTINCT_AT = "{}_extinct_at"


def with_unplanned(planned: Columns, rows: Iterable[Row]) -> Columns:
    """Add the columns of any causes and species that came up only as the runs went on."""
    in_order = sorted(rows, key=lambda row: row.index)
    return planned | (Column(*column) for row in in_order for column in row.unplanned)


def csv_columns(varied: Iterable[str], columns: Columns) -> list[str]:
    ends = map(EXTINCT_AT.format, columns.creatures)
    numbers = (number.key for number in numbers_for(columns))
    return [*dict.fromkeys([*varied, *RESULTS, *ends, *numbers])]


def table_of(varied: Iterable[str], planned: Columns, rows: Sequence[Row]) -> list[list[Any]]:
    """Return the header, and then the rows. A count that only other runs came to have is 0."""
    columns = with_unplanned(planned, rows)
    header, zeros = csv_columns(varied, columns), zeros_for(columns, planned)
    return [header, *([*map((zeros | row.to_dict()).get, header)] for row in rows)]


def zeros_for(columns: Columns, planned: Columns) -> dict[str, Any]:
    """Give the numbers of the unplanned counts, for a run that never had those."""
    counts = {column for column in columns if column.is_count}.difference(planned)
    return {
        it.key: 0 for it in numbers_for(columns) if it.column in counts and it.statistic != "cv"
    }
