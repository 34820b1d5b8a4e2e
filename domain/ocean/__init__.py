"""The Ocean: a predator-prey ecosystem on a matrix of cells. See docs/ocean.md."""

from domain.ocean.analysis.history import Extinction, History
from domain.ocean.analysis.verdict import Verdict
from domain.ocean.model.arrays import MAX_SPECIES
from domain.ocean.model.kernel import MODEL_VERSION
from domain.ocean.run.arrivals import run_code
from domain.ocean.run.changes import (
    AddSpecies,
    Change,
    EditOcean,
    EditSpecies,
    Paint,
    PaintField,
    PaintPlankton,
    RemoveSpecies,
    SetCode,
    SetParameter,
    parse_change,
)
from domain.ocean.run.inspecting import Sighting
from domain.ocean.run.log import LoggedChange
from domain.ocean.run.recording import Recording
from domain.ocean.run.simulation import Simulation
from domain.ocean.sandbox.errors import CodeError
from domain.ocean.sandbox.scenarios import scenario_of_code
from domain.ocean.sandbox.services import printing_to
from domain.ocean.scenario.presets import DEFAULT_PRESET, PRESETS, Preset
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import Species
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.objects import Coral, Object, Predator, Prey, Stone, SuperPredator
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.quantities import Field, Gene, State, measure
from domain.ocean.scripting.species_code import load_model
from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.species_file import load_species
from domain.ocean.scripting.traits import Trait
from domain.ocean.sweeps.row import Row
from domain.ocean.sweeps.sweep import Sweep

__all__ = [
    "DEFAULT_PRESET",
    "MAX_SPECIES",
    "MODEL_VERSION",
    "PRESETS",
    "AddSpecies",
    "Cell",
    "Change",
    "CodeError",
    "Coral",
    "EditOcean",
    "EditSpecies",
    "Extinction",
    "Field",
    "Gene",
    "History",
    "LoggedChange",
    "Object",
    "Ocean",
    "Paint",
    "PaintField",
    "PaintPlankton",
    "Predator",
    "Preset",
    "Prey",
    "Recording",
    "RemoveSpecies",
    "Row",
    "Scenario",
    "SetCode",
    "SetParameter",
    "Sighting",
    "Simulation",
    "Species",
    "SpeciesError",
    "State",
    "Stone",
    "SuperPredator",
    "Sweep",
    "Trait",
    "Verdict",
    "load_model",
    "load_species",
    "measure",
    "parse_change",
    "printing_to",
    "run_code",
    "scenario_of_code",
]
