"""An ocean world as bytes: the simulation's own, and its chart."""

import numpy as np

from domain.ocean import Extinction, Simulation
from domain.ocean.run.defaults import Defaults, defaults_of
from webapp.worlds.ocean.chart import Death, OceanChart
from webapp.worlds.ocean.log_index import LogIndex
from webapp.worlds.saved_state import pack, unpacked
from webapp.worlds.series import Series
from webapp.worlds.world import Json

VERSION = 3  # 2 had no defaults; 1 marked the deaths of groups only, and knew no end


def to_bytes(simulation: Simulation, chart: OceanChart, defaults: Defaults) -> bytes:
    facts = {"rows": chart.series.rows, "names": chart.names, "deaths": chart.deaths}
    arrays = {"simulation": np.frombuffer(simulation.to_bytes(), np.uint8)}
    return pack(VERSION, facts | {"end": chart.end, "defaults": defaults}, arrays)


def from_bytes(state: bytes) -> tuple[Simulation, OceanChart, Defaults]:
    with unpacked(state, VERSION) as (facts, arrays):
        simulation = Simulation.from_bytes(arrays["simulation"].tobytes())
        series, names = Series.of(facts["rows"]), tuple(facts["names"])
        index = LogIndex.of(simulation.paged_log)
        chart = OceanChart(series, names, _deaths(facts), index, facts.get("end"))
        if facts["version"] == 1:
            chart = chart.with_the_dead(simulation)
        return simulation, chart, dict(facts.get("defaults") or defaults_of(simulation.origin))


def _deaths(facts: Json) -> tuple[Death, ...]:
    if facts["version"] == 1:
        groups = (Extinction(*gone) for gone in facts["extinctions"])
        return tuple(Death(gone.step, gone.reason) for gone in groups)
    return tuple(Death(*death) for death in facts["deaths"])
