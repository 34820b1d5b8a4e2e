"""What a worker does for the routes of the Ocean and its experiments."""

from domain.ocean import Recording, Scenario, Simulation, SpeciesError
from domain.ocean.run.restart import restarted
from domain.ocean.run.species_code import SpeciesCode
from domain.ocean.scenario.python_class import Classes
from domain.ocean.scripting.species_file import SpeciesFile
from webapp.live.worker.tasks import TaskContext
from webapp.worlds.ocean.commands import Open
from webapp.worlds.ocean.starts import check_room
from webapp.worlds.ocean.world import OceanWorld


def open_file(context: TaskContext, file: bytes) -> int | None:
    """Gives the length of a recorded run."""
    recording = Recording.from_toml(file, context.read(lambda world: world.python.code.classes))
    context.command(Open(recording=recording))
    return recording.steps


def toml_file(context: TaskContext, what: str) -> bytes:
    """Of the "scenario", the same with the present "map", or the "run"."""
    documents = {
        "scenario": lambda world: world.simulation.scenario,
        "map": lambda world: world.simulation.painted_scenario(),
        "run": lambda world: world.simulation.recording(),
    }
    document: Scenario | Recording = context.read(documents[what])
    return document.to_toml().encode()


def world_of_recording(context: TaskContext, recording: Recording, code: SpeciesCode) -> bytes:
    code.offer()
    check_room(recording.scenario, context.memory_left)
    return OceanWorld(context.memory_left, Simulation.from_recording(recording)).to_bytes()


def scenario_of_world(context: TaskContext) -> Scenario:
    """Give what Restart would start from, for an experiment to start from."""
    scenario: Scenario = context.read(lambda world: world.simulation.restart_scenario())
    return scenario


def scenario_of_file(context: TaskContext, file: bytes, classes: Classes) -> Scenario:
    recording = Recording.from_toml(file, classes)
    if recording.log:  # the changes are made to a real ocean
        check_room(recording.scenario, context.memory_left)
    return restarted(recording)


def load_code(context: TaskContext, files: tuple[SpeciesFile, ...]) -> SpeciesCode | SpeciesError:
    """An error that was raised would reach the server without its frames."""
    try:
        return SpeciesCode.load(files)
    except SpeciesError as error:
        return error
