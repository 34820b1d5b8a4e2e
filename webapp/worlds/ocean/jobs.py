"""The jobs of the Ocean and its experiments, and the snapshots that they take of a world."""

from domain.ocean import Recording, Scenario, Simulation
from domain.ocean.run.restart import restarted
from domain.ocean.sandbox.module import module_of
from domain.ocean.scenario.classes import Classes
from domain.ocean.scripting.species_code import LoadedFile
from domain.ocean.scripting.species_file import SpeciesFile
from domain.text import text_of
from webapp.jobs.process import JobContext
from webapp.processes.sealed import Sealed
from webapp.spreadsheets import columns_as_csv
from webapp.worlds.ocean.code_commands import RunCode
from webapp.worlds.ocean.commands import Open
from webapp.worlds.ocean.own_code import blaming_the_file, checked, warm_up_sandbox
from webapp.worlds.ocean.replay import OceanReplay
from webapp.worlds.ocean.starts import check_room, preset
from webapp.worlds.ocean.world import OceanWorld

SMALL_MAP, SMALL_LOG = 512 * 512, 1000  # cells, and changes: a few milliseconds to write


def known_classes(world: OceanWorld) -> Classes:
    return world.python.code.classes


def opening(
    context: JobContext, classes: Classes, file: bytes, seed: int | None = None
) -> tuple[Open, int | None]:
    """Give the command that opens a scenario or a recorded run, and the length of the run.

    With a `seed`, that ocean starts afresh from it.
    """
    recording = checked_recording(file, classes)
    if seed is not None:
        recording = Recording(_fresh_start(context, recording).with_setting("seed", seed), seed)
    return Open(recording=Sealed(recording)), recording.steps


def checked_recording(file: bytes, classes: Classes) -> Recording:
    """Read a file and try every version of its code, so that no worker is the first to do so."""
    with blaming_the_file():
        recording = Recording.from_toml(file, classes)
        for code in recording.codes:
            module_of(code)
    return recording


def running_code(context: JobContext, file: bytes, restarts: bool) -> RunCode:
    """Check the text of the Code panel, and give the command that runs it."""
    return RunCode(check=checked(text_of(file)), restarts=restarts)


def compile_sandbox(context: JobContext) -> None:
    warm_up_sandbox()


def load_sandbox(world: OceanWorld) -> None:
    warm_up_sandbox()


def scenario_of_preset(context: JobContext, name: str) -> Scenario:
    return preset(name)


def is_small(world: OceanWorld) -> bool:
    scenario, log = world.simulation.scenario, world.simulation.paged_log
    return scenario.width * scenario.height <= SMALL_MAP and len(log) <= SMALL_LOG


def document(what: str, world: OceanWorld) -> Sealed[Scenario | Recording]:
    """Give the "scenario", the same with the present "map", or the "run"."""
    if what == "run":
        return Sealed(world.simulation.recording())
    if what == "map":
        return Sealed(world.simulation.painted_scenario())
    return Sealed(world.simulation.chosen_scenario)


def toml_file(context: JobContext, document: Sealed[Scenario | Recording]) -> bytes:
    return document.open().to_toml().encode()


def restart_scenario(world: OceanWorld) -> Scenario:
    return world.simulation.restart_scenario()


def scenario_of_file(context: JobContext, file: bytes, classes: Classes) -> Scenario:
    return _fresh_start(context, checked_recording(file, classes))


def _fresh_start(context: JobContext, recording: Recording) -> Scenario:
    if recording.log:  # the changes are made to a real ocean
        check_room(recording.scenario, context.memory_cap)
    return restarted(recording)


def world_of_recording(
    context: JobContext, recording: Recording, files: tuple[SpeciesFile, ...]
) -> bytes:
    for file in files:
        file.register()
    check_room(recording.scenario, context.memory_cap)
    return OceanWorld(context.memory_cap, Simulation.from_recording(recording)).to_bytes()


def load_file(context: JobContext, file: SpeciesFile) -> LoadedFile:
    return LoadedFile.load(file)


def present(world: OceanWorld) -> OceanReplay:
    return world.replay(since=world.time)


def creatures_csv(context: JobContext, present: OceanReplay) -> bytes:
    """Write a row for each living creature."""
    return columns_as_csv(present.simulation().creature_table())
