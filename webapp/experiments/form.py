"""From what the form says to a sweep. The fields come in the query, and a file as the body."""

from domain.errors import InputError
from domain.ocean import Recording, Scenario, Simulation, Sweep
from domain.ocean.parameters import SEED, shown
from domain.ocean.sweep import RUN_LENGTH, RUNS
from webapp.experiments.experiment import stored
from webapp.ocean.starts import over_again, preset, strokes_of
from webapp.ocean.world import OceanWorld
from webapp.runs.messages import Message
from webapp.services import services
from webapp.visitors import managed_item
from webapp.world_pages import run_to_read

MOST_VALUES = 50  # along one side of the map, beyond which it cannot be read


class Base(Message):
    """The ocean to start from: "preset:NAME", "ocean:ID", "experiments:ID" or "file"."""

    base: str

    def scenario(self, file: bytes) -> Scenario:
        match self.base.split(":"):
            case ["preset", name]:
                return preset(name)
            case ["ocean", item_id]:
                name = managed_item(item_id).name
                run = run_to_read(OceanWorld, item_id)
                return run.ask(lambda world: _as_begun(world.simulation)).with_setting(
                    "title", name
                )
            case ["experiments", item_id]:
                _, experiment = stored(services().storage, item_id)
                return Scenario.from_dict(experiment.plan["scenario"])
            case ["file"]:
                return Recording.from_toml(file).scenario
        raise InputError(f"base: {shown(self.base)} is no preset, saved ocean or file")


class Plan(Base):
    """The values of a parameter are a list, such as "2,4,6"."""

    across: str
    across_values: str
    down: str = ""
    down_values: str = ""
    runs: str
    steps: str
    seed: str = ""

    def sweep(self, file: bytes) -> Sweep:
        scenario = self.scenario(file)
        axes = {self.across: _listed(self.across_values)}
        if self.down in axes:
            raise InputError("Choose two different parameters.")
        if self.down:
            axes[self.down] = _listed(self.down_values)
        runs, steps = RUNS.check(self.runs), RUN_LENGTH.check(self.steps)
        return Sweep(scenario, axes, runs, steps, SEED.check(self.seed) if self.seed else None)


def _listed(text: str) -> list[str]:
    if len(values := text.split(",")) > MOST_VALUES:
        raise InputError(f"A map has room for {MOST_VALUES} values a side, not {len(values):,}.")
    return values


def _as_begun(simulation: Simulation) -> Scenario:
    """A world's present rules and starting numbers, on a map of whatever was painted in it."""
    scenario = simulation.scenario
    if not strokes_of(simulation):
        return scenario
    none_scattered = {f"{name}.count": 0 for name in scenario.species}
    painted = over_again(simulation, none_scattered, seed=0, keep_painting=True)
    return scenario.with_setting("map", str(Simulation.from_recording(painted)))
