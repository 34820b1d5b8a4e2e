"""An ocean world as bytes: the simulation's own, and its chart."""

from dataclasses import astuple

import numpy as np

from domain.ocean import Extinction, Simulation
from webapp.ocean.chronicle import Chronicle
from webapp.runs.archive import pack, unpacked
from webapp.runs.series import Series

VERSION = 1


def to_bytes(simulation: Simulation, chronicle: Chronicle) -> bytes:
    facts = {
        "rows": chronicle.series.rows,
        "names": chronicle.names,
        "extinctions": [astuple(gone) for gone in chronicle.extinctions],
    }
    return pack(VERSION, facts, {"simulation": np.frombuffer(simulation.to_bytes(), np.uint8)})


def from_bytes(state: bytes) -> tuple[Simulation, Chronicle]:
    with unpacked(state, VERSION) as (facts, arrays):
        extinctions = [Extinction(*gone) for gone in facts["extinctions"]]
        chronicle = Chronicle(Series(facts["rows"]), facts["names"], extinctions)
        return Simulation.from_bytes(arrays["simulation"].tobytes()), chronicle
