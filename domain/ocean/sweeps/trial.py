"""One run of a sweep, as a piece of work that can go to another process."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from domain.interruption import stop_when
from domain.ocean.analysis.columns import Columns
from domain.ocean.analysis.history import History, joined
from domain.ocean.run.simulation import Simulation
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.species_file import SpeciesFile, files_of
from domain.ocean.sweeps.grid_check import Settings
from domain.ocean.sweeps.numbers import RunSummary
from domain.ocean.sweeps.row import Row
from domain.progress import CancelFlag


@dataclass(frozen=True)
class PackedScenario:
    """A scenario with its maps compressed: each trial copies it, and a map may have 16M cells."""

    unpainted: Scenario
    pictures: dict[str, bytes]  # compressed, by their keys
    files: tuple[SpeciesFile, ...]  # of its Python species

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        maps = scenario.model_dump(include={"map", "plankton_map"}, exclude_none=True)
        pictures = {key: zlib.compress(text.encode(), level=1) for key, text in maps.items()}
        unpainted = scenario.model_copy(update=dict.fromkeys(maps))
        return cls(unpainted, pictures, files_of(scenario.file_classes))

    def unpacked(self) -> Scenario:
        for file in self.files:
            file.register()
        maps = {key: zlib.decompress(packed).decode() for key, packed in self.pictures.items()}
        return self.unpainted.model_copy(update=maps)


@dataclass(frozen=True)
class Trial:
    index: int
    scenario: PackedScenario
    settings: Settings
    seed: int
    steps: int
    columns: Columns
    keeps_history: bool


def run_trial(trial: Trial, cancel: CancelFlag) -> Row:
    cancel.check()
    scenario = trial.scenario.unpacked().with_settings(trial.settings)
    summary, histories = RunSummary(trial.columns), []
    with stop_when(lambda: bool(cancel.raised[0])), _naming_trial(trial):
        run = Simulation(scenario, trial.seed, rewindable=False)
        for history in _played(run, trial.steps, cancel):
            run.check_shared_variables()  # or the next run would not start as this one did
            summary.add(history)
            if trial.keeps_history:
                histories.append(history)
    return Row(
        trial.index,
        trial.settings,
        trial.seed,
        run.step,
        **vars(run.verdict),
        extinct_at=run.extinct_at,
        absent=run.absent,
        creatures=list(run.populations),
        measures=summary.values(),
        unplanned=summary.unplanned,
        history=joined(histories) if histories else None,
    )


def _played(run: Simulation, steps: int, cancel: CancelFlag) -> Iterator[History]:
    yield run.present()
    while run.step < steps and not run.extinctions:
        cancel.check()
        yield run.advance(min(run.batch, steps - run.step))


@contextmanager
def _naming_trial(trial: Trial) -> Iterator[None]:
    """Add a trial's settings and seed to a species' error, so that one run can repeat it."""
    try:
        yield
    except SpeciesError as error:
        settings = (f"{key}={value}" for key, value in trial.settings.items())
        which = ", ".join([*settings, f"seed {trial.seed}"])
        raise SpeciesError(f"{error} (with {which})", error.frames) from error
