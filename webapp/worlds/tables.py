"""Tables as CSV files, and the two tasks that give a world's chart as one."""

import csv
import io

from domain.errors import InputError
from webapp.live.worker.tasks import TaskContext
from webapp.worlds.world import AnyWorld, Table

MOST_REPLAYED_STEPS = 1_000_000  # about all that a spreadsheet holds
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(rows: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(kept_as_text, row) for row in rows)
    return text.getvalue().encode()


def kept_as_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def charted_rows(context: TaskContext) -> bytes:
    return as_csv(context.read(lambda world: world.table()))


def every_row(context: TaskContext) -> bytes:
    def replay_of(world: AnyWorld) -> Table:
        if world.series.end - world.series.start > MOST_REPLAYED_STEPS:
            raise InputError(f"A CSV of every step covers at most {MOST_REPLAYED_STEPS:,} steps.")
        return world.whole_table(context.on_progress)

    return as_csv(context.read(replay_of))
