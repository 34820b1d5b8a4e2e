"""From what the form says to a sweep. The fields come in the query, and a file as the body."""

from domain.errors import InputError
from domain.ocean import Recording, Scenario, Sweep
from domain.ocean.refusals import shown
from domain.ocean.scenario.parameters import SEED
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.sweeps.sweep import RUN_LENGTH, RUNS
from webapp.web.asking import ask
from webapp.web.context import services
from webapp.web.pages.experiments.experiment import Experiment
from webapp.web.pages.worlds import world_to_read
from webapp.web.species_watcher import species_code
from webapp.web.visitors import managed_item, visitor
from webapp.worlds.messages import Message
from webapp.worlds.ocean.examples import EXAMPLES
from webapp.worlds.ocean.jobs import restart_scenario, scenario_of_file, scenario_of_preset
from webapp.worlds.ocean.starts import file_preset, preset
from webapp.worlds.ocean.world import OceanWorld

MOST_VALUES = 50  # along one side of the map, beyond which it cannot be read


class Base(Message):
    """The starting ocean: "preset:NAME", "ocean:ID", "experiments:ID", "file" or "python:FILE".

    A lone species file is just "python".
    """

    base: str

    def scenario(self, file: bytes) -> Scenario:
        """With its Python species as their files are now."""
        code = species_code(services().runs)
        scenario = Recording(self._as_stored(file, code)).fitted_to(code)[0].scenario
        for used in code.files_used_by(scenario.file_classes):
            if used.problem:
                raise InputError(used.problem.sentence)
        return scenario

    def _as_stored(self, file: bytes, code: SpeciesCode) -> Scenario:
        match self.base.split(":", 1):
            case ["python"] if code.only_file:
                return file_preset(code, code.only_file.name)
            case ["python", name]:
                return file_preset(code, name)
            case ["preset", name] if name in EXAMPLES:
                return ask(scenario_of_preset, name)
            case ["preset", name]:
                return preset(name)
            case ["ocean", item_id]:
                return _of_ocean(item_id)
            case ["experiments", item_id]:
                _, experiment = services().stored_jobs.load(Experiment, item_id)
                return Scenario.from_dict(experiment.plan["scenario"])
            case ["file"]:
                return ask(scenario_of_file, file, code.classes, upload_size=len(file))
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
    item = world_to_read(OceanWorld, managed_item(item_id).id)
    scenario: Scenario = services().runs.read(item, visitor(), restart_scenario)
    return scenario.with_setting("title", item.name)
