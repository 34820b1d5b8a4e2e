"""What a worker does for the routes of the Ocean and its experiments."""

from domain.ocean import Recording, Scenario, Simulation
from domain.ocean.run.restart import restart_scenario, with_painting
from webapp.pages.ocean.commands import Open
from webapp.pages.ocean.starts import check_room
from webapp.pages.ocean.world import OceanWorld
from webapp.runs.tasks import TaskContext


def open_file(context: TaskContext, file: bytes) -> int | None:
    """Gives the length of a recorded run."""
    context.command(Open(recording=(recording := Recording.from_toml(file))))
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


def world_of_recording(context: TaskContext, recording: Recording) -> bytes:
    check_room(recording.scenario, context.memory_left)
    return OceanWorld(context.memory_left, Simulation.from_recording(recording)).to_bytes()


def scenario_of_world(context: TaskContext) -> Scenario:
    """To start an experiment from: the same as its downloaded run would give."""
    rules, past = context.read(lambda w: (w.simulation.scenario, w.simulation.recording()))
    return with_painting(rules, past)


def scenario_of_file(context: TaskContext, file: bytes) -> Scenario:
    recording = Recording.from_toml(file)
    if recording.log:  # the changes are made to a real ocean
        check_room(recording.scenario, context.memory_left)
    return restart_scenario(recording)
