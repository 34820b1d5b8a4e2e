"""An ocean world as bytes: an .npz of the simulation's own bytes, and its chart as JSON."""

import io
import json
from dataclasses import astuple

import numpy as np

from domain.errors import InputError
from domain.ocean import Extinction, Simulation
from domain.ocean.layout import Array
from domain.ocean.storage import DAMAGE
from webapp.ocean.chronicle import Chronicle
from webapp.runs.series import Series
from webapp.storage import StorageError

VERSION = 1


def to_bytes(simulation: Simulation, chronicle: Chronicle) -> bytes:
    facts = {
        "version": VERSION,
        "rows": chronicle.series.rows,
        "names": chronicle.names,
        "extinctions": [astuple(gone) for gone in chronicle.extinctions],
    }
    parts = {"facts": json.dumps(facts).encode(), "simulation": simulation.to_bytes()}
    arrays = {name: np.frombuffer(part, np.uint8) for name, part in parts.items()}
    np.savez(file := io.BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()


def from_bytes(state: bytes) -> tuple[Simulation, Chronicle]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(state), allow_pickle=False) as arrays:
            return _read(dict(arrays))
    except (InputError, *DAMAGE) as error:
        raise StorageError(f"This saved world is damaged, and was left as it is: {error}") from None


def _read(arrays: dict[str, Array]) -> tuple[Simulation, Chronicle]:
    facts = json.loads(arrays["facts"].tobytes())
    if facts["version"] > VERSION:
        raise StorageError("This world was saved by a newer Tidelife. Upgrade to open it.")
    extinctions = [Extinction(*gone) for gone in facts["extinctions"]]
    chronicle = Chronicle(Series(facts["rows"]), facts["names"], extinctions)
    return Simulation.from_bytes(arrays["simulation"].tobytes()), chronicle
