"""From what the form says to a sweep. The fields come in the query, and a file as the body."""

from domain.errors import InputError
from domain.ocean import Recording, Scenario, Simulation, Sweep
from domain.ocean.analysis.sweep import RUN_LENGTH, RUNS
from domain.ocean.run.restart import restart_scenario, with_painting
from domain.ocean.scenario.parameters import SEED
from domain.ocean.scenario.refusals import shown
from webapp.http.context import services
from webapp.http.visitors import managed_item, visitor
from webapp.pages.experiments.experiment import stored
from webapp.pages.ocean.starts import how_many_fit, preset
from webapp.pages.ocean.world import OceanWorld
from webapp.pages.worlds import run_to_read
from webapp.runs.messages import Message

MOST_VALUES = 50  # along one side of the map, beyond which it cannot be read


class Base(Message):
    """The ocean to start from: "preset:NAME", "ocean:ID", "experiments:ID" or "file"."""

    base: str

    def scenario(self, file: bytes) -> Scenario:
        match self.base.split(":"):
            case ["preset", name]:
                return preset(name)
            case ["ocean", item_id]:
                return _of_ocean(item_id)
            case ["experiments", item_id]:
                _, experiment = stored(services().storage, item_id)
                return Scenario.from_dict(experiment.plan["scenario"])
            case ["file"]:
                return _of_file(file)
        raise InputError(f"{shown(self.base)} is no preset, saved ocean or file.")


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


def _of_ocean(item_id: str) -> Scenario:
    """The same as its downloaded run would give."""
    name = managed_item(item_id).name
    rules, past = run_to_read(OceanWorld, item_id).ask(
        lambda world: (world.simulation.scenario, _past_of(world.simulation))
    )
    return with_painting(rules, past).with_setting("title", name)


def _past_of(simulation: Simulation) -> Recording:
    made = simulation.log[: simulation.changes_made]
    return Recording(simulation.origin, simulation.seed, simulation.step, made)


def _of_file(file: bytes) -> Scenario:
    recording = Recording.from_toml(file)
    if recording.log:  # the changes are made to a real ocean
        how_many_fit(recording.scenario, services().runs.memory_left(visitor()))
    return restart_scenario(recording)
