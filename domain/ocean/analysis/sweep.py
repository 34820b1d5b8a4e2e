"""Experiments: one scenario, run for every value of one or two parameters with several seeds."""

import csv
import math
import re
import zlib
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import product
from typing import Any, Self, TextIO

from domain.errors import InputError
from domain.interruption import stop_when
from domain.jobs import CancelFlag, Progress, as_finished
from domain.ocean.analysis.grid_check import Settings, Value, check_grid
from domain.ocean.analysis.notebook import data_frame
from domain.ocean.analysis.verdict import Outcome
from domain.ocean.model.generator import new_seed
from domain.ocean.run.recording import STEPS
from domain.ocean.run.simulation import Simulation
from domain.ocean.scenario.parameters import MAX_SEED, SEED, Parameter, check_number
from domain.ocean.scenario.refusals import shown
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.species_file import SpeciesFile, files_of

MAX_RUNS = 10_000
RUNS = Parameter("runs", "Runs", "Seeds for each setting.", default=5, limits=(1, MAX_RUNS))
RUN_LENGTH = Parameter("steps", STEPS.label, STEPS.help, limits=(1, 1_000_000))


@dataclass(frozen=True)
class Row:
    """How one run ended. `steps` falls short of the sweep's if a group died out.

    The outcome tells of the two groups. The fields after `lag` tell of single species.
    """

    index: int
    settings: Settings
    seed: int
    steps: int
    outcome: Outcome
    period: int | None
    lag: int | None
    extinct_at: dict[str, int] = field(default_factory=dict)  # earliest first
    absent: list[str] = field(default_factory=list)  # there were none from the start
    creatures: list[str] = field(default_factory=list)  # all the scenario's, however they fared
    unrecorded: list[str] = field(default_factory=list)  # in an old row, those of unknown fate

    def to_dict(self) -> dict[str, Any]:
        """Flat, as in the CSV."""
        results = {column: getattr(self, column) for column in RESULTS}
        ends = dict.fromkeys(self.unrecorded, "unknown") | self.extinct_at
        of_species = {EXTINCT_AT.format(name): ends.get(name) for name in self.creatures}
        return {**self.settings, **results, **of_species}


RESULTS = ("seed", "steps", "outcome", "period", "lag")
EXTINCT_AT = "{}_extinct_at"


def csv_columns(varied: Iterable[str], creatures: Iterable[str]) -> list[str]:
    return [*varied, *RESULTS, *map(EXTINCT_AT.format, creatures)]


class Sweep:
    """`axes` gives each key its values: a list, or text such as "2:10", "0:100:20" or "1,3".

    Every setting runs with the same seeds: `seed`, `seed` + 1, and so on.
    """

    def __init__(
        self,
        scenario: Scenario,
        axes: Mapping[str, str | Sequence[Value]],
        runs: int = RUNS.default,
        steps: int = STEPS.default,
        seed: int | None = None,
    ) -> None:
        self.scenario = scenario
        self.runs: int = RUNS.check(runs)
        self.steps: int = RUN_LENGTH.check(steps)
        seed = scenario.seed if seed is None else seed
        self.seed: int = new_seed() if seed is None else SEED.check(seed)
        self.axes = dict(_axis(scenario, key, values) for key, values in axes.items())
        if not 1 <= len(axes) <= 2 or len(self.axes) != len(axes):
            raise InputError("a sweep varies one parameter, or two different ones")
        if len(self) > MAX_RUNS:
            raise InputError(f"a sweep has at most {MAX_RUNS:,} runs, not {len(self):,}")
        self._grid = [dict(zip(self.axes, at, strict=True)) for at in product(*self.axes.values())]
        check_grid(scenario, self.axes)

    def __len__(self) -> int:
        return self.runs * math.prod(map(len, self.axes.values()))

    def to_dict(self) -> dict[str, Any]:
        axes = [[key, list(values)] for key, values in self.axes.items()]  # JSON may sort a table
        sizes = {"runs": self.runs, "steps": self.steps, "seed": self.seed}
        return {"scenario": self.scenario.to_dict(), "axes": axes, **sizes}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`."""
        scenario = Scenario.from_dict(saved["scenario"])
        return cls(scenario, dict(saved["axes"]), saved["runs"], saved["steps"], saved["seed"])

    def scenario_of(self, index: int) -> Scenario:
        """The scenario of one row, seed included: a Simulation of it is that very run."""
        settings, seed = self._settings_and_seed(check_number("index", index, 0, len(self) - 1))
        return self.scenario.with_settings({**settings, "seed": seed})

    def rows(
        self,
        executor: Executor | None = None,
        progress: Progress | None = None,
        skip: Iterable[int] = (),
    ) -> Generator[Row, None, None]:
        """Run all but the indices in `skip`, and yield each row as it finishes."""
        waiting = sorted(set(range(len(self))).difference(skip))
        yield from as_finished(_run, map(self._trial, waiting), executor, progress)

    def to_frame(self, executor: Executor | None = None) -> Any:
        """Run it all, and give a pandas table with the columns of its CSV, in order of index."""
        data_frame([])  # without pandas, fail before the work
        rows = sorted(self.rows(executor), key=lambda row: row.index)
        return data_frame([row.to_dict() for row in rows])

    def write_csv(self, rows: Iterable[Row], file: TextIO) -> None:
        """Each row is flushed as it comes, so an interruption loses none."""
        creatures = (name for name, each in self.scenario.species.items() if each.is_creature)
        writer = csv.DictWriter(file, csv_columns(self.axes, creatures), lineterminator="\n")
        writer.writeheader()
        for row in rows:
            writer.writerow(row.to_dict())
            file.flush()

    def _settings_and_seed(self, index: int) -> tuple[Settings, int]:
        """Every setting gets its first seed before any gets its second, so a map fills evenly."""
        repeat, setting = divmod(index, len(self._grid))
        return self._grid[setting], (self.seed + repeat) % (MAX_SEED + 1)

    def _trial(self, index: int) -> "_Trial":
        return _Trial(index, self._packed, *self._settings_and_seed(index), self.steps)

    @cached_property
    def _packed(self) -> "_PackedScenario":
        picture = zlib.compress((self.scenario.map or "").encode(), level=1)
        unpainted = self.scenario.model_copy(update={"map": None})
        return _PackedScenario(unpainted, picture, files_of(self.scenario))


@dataclass(frozen=True)
class _PackedScenario:
    """Every trial takes a copy to another process, and a map may have 16 million cells."""

    unpainted: Scenario
    picture: bytes
    files: tuple[SpeciesFile, ...]  # of its Python species

    def unpacked(self) -> Scenario:
        for file in self.files:
            file.offer()
        picture = zlib.decompress(self.picture).decode()
        return self.unpainted.model_copy(update={"map": picture or None})


@dataclass(frozen=True)
class _Trial:
    index: int
    scenario: _PackedScenario
    settings: Settings
    seed: int
    steps: int


def _run(trial: _Trial, cancel: CancelFlag) -> Row:
    cancel.check()
    scenario = trial.scenario.unpacked().with_settings(trial.settings)
    with stop_when(lambda: bool(cancel.raised[0])), _naming(trial):
        run = Simulation(scenario, trial.seed, rewindable=False)
        while run.step < trial.steps and not run.extinctions:
            cancel.check()
            run.advance(min(run.batch, trial.steps - run.step))
    return Row(
        trial.index,
        trial.settings,
        trial.seed,
        run.step,
        **vars(run.verdict),
        extinct_at=run.extinct_at,
        absent=run.absent,
        creatures=list(run.populations),
    )


@contextmanager
def _naming(trial: _Trial) -> Iterator[None]:
    """So that a failure can be had again, by a single run."""
    try:
        yield
    except SpeciesError as error:
        settings = (f"{key}={value}" for key, value in trial.settings.items())
        which = ", ".join([*settings, f"seed {trial.seed}"])
        raise SpeciesError(f"{error} (with {which})", error.frames) from error


def _axis(
    scenario: Scenario, key: str, given: str | Sequence[Value]
) -> tuple[str, tuple[Value, ...]]:
    parameter = scenario.parameter(key)
    if parameter.kind not in ("number", "choice"):
        raise InputError(f"{parameter.key}: only numbers and choices can be varied")
    values = _read_values(parameter, given) if isinstance(given, str) else given
    if not 1 <= len(values) <= MAX_RUNS:
        raise InputError(f"{parameter.key}: give 1 to {MAX_RUNS:,} values, not {len(values):,}")
    return parameter.key, tuple(dict.fromkeys(map(parameter.check, values)))


def _read_values(parameter: Parameter, text: str) -> Sequence[Value]:
    if re.search(r"\d,0\d\d\b", text):
        raise InputError(f"{parameter.key}: a comma parts two values, so write 1000, not 1,000")
    if ":" not in text or parameter.kind == "choice":
        return [value for value in text.split(",") if value.strip()]
    first, last, *rest = text.split(":", 2)
    low, high = parameter.check(first), parameter.check(last)
    if low > high:
        raise InputError(f"{parameter.key}: the range {shown(text)} must go from low to high")
    if not parameter.whole:
        return _decimal_range(parameter, low, high, rest[0] if rest else None)
    stride = check_number(f"{parameter.key}'s stride", rest[0] if rest else 1, 1, MAX_SEED)
    return range(low, high + 1, stride)


def _decimal_range(
    parameter: Parameter, low: float, high: float, stride: str | None
) -> list[float]:
    """In tenths of the range, if no stride is given. Decimals keep 0.1 + 0.2 at 0.3."""
    first, span = Decimal(str(low)), Decimal(str(high)) - Decimal(str(low))
    strides = replace(parameter, key=f"{parameter.key}'s stride", limits=(1e-9, MAX_SEED))
    gap = Decimal(str(strides.check(stride))) if stride else span / 10 or Decimal(1)
    if (count := int(span / gap) + 1) > MAX_RUNS:
        raise InputError(f"{parameter.key}: give 1 to {MAX_RUNS:,} values, not {count:,}")
    return [float(first + nth * gap) for nth in range(count)]
