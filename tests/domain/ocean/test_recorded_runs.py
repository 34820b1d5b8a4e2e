"""Runs that the first release recorded replay the same for ever. They are never made again."""

import hashlib
import json
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

from domain.ocean import (
    Change,
    EditOcean,
    PaintField,
    PaintPlankton,
    Recording,
    SetCode,
    Simulation,
)
from tests.domain.ocean.classes import tallies

RECORDED = Path(__file__).parent / "recorded"
CAME_LATER = {EditOcean, PaintField, PaintPlankton, SetCode}
NAMES = sorted(path.stem for path in RECORDED.glob("*.toml"))


def digest_of_replay(simulation):
    """Every step's tallies and map, and who stands where at the end."""
    digest, steps = hashlib.sha256(), simulation.furthest_step
    while simulation.step < steps:
        history = simulation.advance()
        for name in sorted(history.populations):
            digest.update(name.encode() + np.array(tallies(history, name), "<i8").tobytes())
        digest.update(str(simulation).encode())
    for y, x in np.argwhere(simulation.map).tolist():
        seen = simulation.inspect(x, y)
        digest.update(f"{seen.id} {seen.species} {seen.age} {seen.hunger}".encode())
    return digest.hexdigest()


@pytest.mark.parametrize("name", NAMES)
def test_a_recorded_run_replays_the_same(name):
    simulation = Simulation.from_toml((RECORDED / f"{name}.toml").read_bytes())
    assert digest_of_replay(simulation) == json.loads((RECORDED / "hashes.json").read_text())[name]


def test_the_recorded_runs_use_every_kind_of_change():
    runs = [Recording.from_toml((RECORDED / f"{name}.toml").read_bytes()) for name in NAMES]
    used = {type(entry.change) for run in runs for entry in run.log}
    assert used == set(get_args(get_args(Change)[0])) - CAME_LATER
