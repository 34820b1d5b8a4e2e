"""An ocean world as bytes: the simulation's own, and its chart."""

from itertools import starmap
from typing import Any

import numpy as np

from domain.ocean import Extinction, Simulation
from domain.ocean.analysis.columns import PLANKTON, TALLY_KINDS, Column
from domain.ocean.model.arrays import GENES, UNIT
from domain.ocean.run.defaults import Defaults, defaults_of
from webapp.worlds.ocean.chart import Death, OceanChart
from webapp.worlds.ocean.log_index import LogIndex
from webapp.worlds.saved_state import pack, unpacked
from webapp.worlds.series import Series
from webapp.worlds.world import Json

# Version 4 named a column by its species and one word.
# Version 3 had five columns for each of its `names`. Version 2 also had no defaults.
# Version 1 also marked only the deaths of groups, and did not note the end of a recorded run.
VERSION = 5


def to_bytes(simulation: Simulation, chart: OceanChart, defaults: Defaults) -> bytes:
    facts = {"rows": chart.series.rows, "columns": chart.columns, "deaths": chart.deaths}
    arrays = {"simulation": np.frombuffer(simulation.to_bytes(), np.uint8)}
    return pack(VERSION, facts | {"end": chart.end, "defaults": defaults}, arrays)


def from_bytes(state: bytes) -> tuple[Simulation, OceanChart, Defaults]:
    with unpacked(state, VERSION) as (facts, arrays):
        simulation = Simulation.from_bytes(arrays["simulation"].tobytes())
        if facts["version"] < 4:
            facts |= _with_named_columns(facts["names"], facts["rows"])
        elif facts["version"] == 4:
            facts["columns"] = [*starmap(_column_of_version_4, facts["columns"])]
        series = Series.of(facts["rows"])
        columns = tuple(starmap(Column, facts["columns"]))
        index = LogIndex.of(simulation.paged_log)
        chart = OceanChart(series, columns, _deaths(facts), index, facts.get("end"))
        if facts["version"] == 1:
            chart = chart.with_the_dead(simulation)
        return simulation, chart, dict(facts.get("defaults") or defaults_of(simulation.origin))


def _column_of_version_4(species: str, word: Any) -> Column:
    return Column("mean", species, word) if word in GENES else Column(word, species)


def _with_named_columns(names: list[str], rows: list[list[int]]) -> Json:
    """Read an old chart, which kept plankton and means under names such as "(means of cod)".

    A mean was kept in units, plus 1, with 0 for none.
    """
    places = {}
    for nth, name in enumerate(names):
        first = 1 + nth * len(TALLY_KINDS)
        if name == "(plankton)":
            places[PLANKTON] = first
        elif name.startswith("(means of "):
            for place, gene in enumerate(GENES, first):
                if any(any(row[place : place + 1]) for row in rows):
                    places[Column("mean", name.removeprefix("(means of ")[:-1], gene)] = place
        else:
            places |= {Column(kind, name): place for place, kind in enumerate(TALLY_KINDS, first)}

    def value(column: Column, kept: int) -> float | None:
        if column.is_count:
            return kept
        return (kept - 1) / UNIT if kept else None

    new_rows = [
        [row[0], *(value(it, row[at]) for it, at in places.items() if at < len(row))]
        for row in rows
    ]
    return {"columns": [*places], "rows": new_rows}


def _deaths(facts: Json) -> tuple[Death, ...]:
    if facts["version"] == 1:
        groups = (Extinction(*gone) for gone in facts["extinctions"])
        return tuple(Death(gone.step, gone.reason) for gone in groups)
    return tuple(Death(*death) for death in facts["deaths"])
