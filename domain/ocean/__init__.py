"""The Ocean: a predator-prey ecosystem on a matrix of cells. See docs/ocean.md."""

from domain.ocean.changes import (
    AddSpecies,
    Change,
    EditSpecies,
    Paint,
    RemoveSpecies,
    SetParameter,
    parse_change,
)
from domain.ocean.history import Extinction, History
from domain.ocean.kernel import MODEL_VERSION
from domain.ocean.layout import MAX_SPECIES
from domain.ocean.log import LoggedChange
from domain.ocean.objects import Cell, Coral, Object, Predator, Prey, Stone, SuperPredator
from domain.ocean.ocean import Ocean
from domain.ocean.presets import DEFAULT_PRESET, PRESETS, Preset
from domain.ocean.recording import Recording
from domain.ocean.scenario import Scenario
from domain.ocean.simulation import Sighting, Simulation
from domain.ocean.species import Species
from domain.ocean.sweep import Row, Sweep
from domain.ocean.verdict import Verdict

__all__ = [
    "DEFAULT_PRESET",
    "MAX_SPECIES",
    "MODEL_VERSION",
    "PRESETS",
    "AddSpecies",
    "Cell",
    "Change",
    "Coral",
    "EditSpecies",
    "Extinction",
    "History",
    "LoggedChange",
    "Object",
    "Ocean",
    "Paint",
    "Predator",
    "Preset",
    "Prey",
    "Recording",
    "RemoveSpecies",
    "Row",
    "Scenario",
    "SetParameter",
    "Sighting",
    "Simulation",
    "Species",
    "Stone",
    "SuperPredator",
    "Sweep",
    "Verdict",
    "parse_change",
]
