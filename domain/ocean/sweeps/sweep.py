"""Experiments: one scenario, run for every value of some parameters with several seeds."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Any, Self, TextIO

from domain.errors import InputError
from domain.jobs import as_finished
from domain.ocean.analysis.columns import PLANKTON, Column, Columns, tallies_of
from domain.ocean.analysis.notebook import data_frame
from domain.ocean.analysis.step_csv import WriteRows, step_csv, writing_to
from domain.ocean.model.arrays import GENES, MAX_OWN_CAUSES
from domain.ocean.model.generator import new_seed
from domain.ocean.run.recording import STEPS
from domain.ocean.scenario.cautions import SettingWarning
from domain.ocean.scenario.columns import declared_columns
from domain.ocean.scenario.parameters import MAX_SEED, SEED, Parameter, check_number
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.traits import REGROW_AFTER
from domain.ocean.sweeps.axes import MAX_RUNS, axis
from domain.ocean.sweeps.grid_check import Settings, Value, check_grid
from domain.ocean.sweeps.row import Row, csv_columns, table_of
from domain.ocean.sweeps.trial import PackedScenario, Trial, run_trial
from domain.progress import Progress

MAX_AXES = 4
RUNS = Parameter("runs", "Runs", "Seeds for each setting.", default=5, limits=(1, MAX_RUNS))
RUN_LENGTH = Parameter("steps", STEPS.label, STEPS.help, limits=(1, 1_000_000))


def columns_of(scenario: Scenario, axes: Mapping[str, Sequence[Value]]) -> Columns:
    """Return every column that any of a sweep's runs is known to have before it begins."""
    creatures = {name: each for name, each in scenario.species.items() if each.is_creature}
    means = (
        Column("mean", name, gene)
        for name, species in creatures.items()
        for gene in GENES
        if any(gene in str(it) for it in axes.get(f"{name}.evolves", [species.evolves]))
    )
    has_plankton = any(axes.get(REGROW_AFTER.key, [scenario.regrow_after]))
    declared = (column for column, _ in declared_columns(scenario.classes, scenario.ocean_class))
    causes = [*dict.fromkeys(it for python in scenario.all_classes for it in python.causes)]
    deaths = (Column("cause", name, it) for name in creatures for it in causes[:MAX_OWN_CAUSES])
    plankton = [PLANKTON] if has_plankton else []
    return Columns([*tallies_of(creatures), *plankton, *means, *declared, *deaths])


class Sweep:
    """Runs of one scenario, for every combination of some parameters' values.

    `axes` gives each key its values: a list, or text such as "2:10", "0:100:20" or "1,3". Every
    setting runs with the same seeds: `seed`, `seed` + 1, and so on.
    """

    def __init__(
        self,
        scenario: Scenario,
        axes: Mapping[str, str | Sequence[Value]] | None = None,
        runs: int = RUNS.default,
        steps: int = STEPS.default,
        seed: int | None = None,
    ) -> None:
        self.scenario = scenario
        self.runs: int = RUNS.check(runs)
        self.steps: int = RUN_LENGTH.check(steps)
        seed = scenario.seed if seed is None else seed
        self.seed: int = new_seed() if seed is None else SEED.check(seed)
        axes = axes or {}
        if len(axes) > MAX_AXES:
            raise InputError(f"a sweep varies at most {MAX_AXES} parameters, not {len(axes)}")
        self.axes = dict(axis(scenario, key, values) for key, values in axes.items())
        if len(self.axes) != len(axes):
            raise InputError("a sweep cannot vary the same parameter twice")
        if len(self) > MAX_RUNS:
            raise InputError(f"a sweep has at most {MAX_RUNS:,} runs, not {len(self):,}")
        self._grid = [dict(zip(self.axes, at, strict=True)) for at in product(*self.axes.values())]
        check_grid(scenario, self.axes)
        self._columns = columns_of(scenario, self.axes)

    def __len__(self) -> int:
        return self.runs * math.prod(map(len, self.axes.values()))

    def to_dict(self) -> dict[str, Any]:
        axes = [[key, list(values)] for key, values in self.axes.items()]  # JSON may sort a table
        sizes = {"runs": self.runs, "steps": self.steps, "seed": self.seed}
        return {"scenario": self.scenario.to_dict(), "axes": axes, **sizes}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        scenario = Scenario.from_dict(saved["scenario"])
        return cls(scenario, dict(saved["axes"]), saved["runs"], saved["steps"], saved["seed"])

    def warnings(self) -> list[SettingWarning]:
        """Warn of each axis that has no effect, unless another axis may give it one."""
        idle = {each["key"]: each["idle"] for each in self.scenario.parameters()}
        varied = {key.rpartition(".")[2] for key in self.axes}
        return [
            SettingWarning(key, f"{parameter.label} has no effect {idle[key]}.")
            for key, parameter in ((key, self.scenario.parameter(key)) for key in self.axes)
            if idle[key] and not varied & {parameter.needs, parameter.unless, "evolves"}
        ]

    def scenario_of(self, index: int) -> Scenario:
        """Return the scenario of one row, seed included: a Simulation of it is that very run."""
        settings, seed = self._settings_and_seed(check_number("index", index, 0, len(self) - 1))
        return self.scenario.with_settings({**settings, "seed": seed})

    def rows(
        self,
        executor: Executor | None = None,
        progress: Progress | None = None,
        skip: Iterable[int] = (),
        every_step: bool = False,
    ) -> Generator[Row, None, None]:
        """Run all but the indices in `skip`, and yield each row as it finishes.

        With `every_step`, each has its `history`.
        """
        waiting = sorted(set(range(len(self))).difference(skip))
        trials = map(partial(self._trial, keeps_history=every_step), waiting)
        yield from as_finished(run_trial, trials, executor, progress)

    def to_frame(self, executor: Executor | None = None, every_step: bool = False) -> Any:
        """Run it all, and give a pandas table of either of its CSV files, in order of index."""
        data_frame([])  # without pandas, fail before the work
        rows = sorted(self.rows(executor, every_step=every_step), key=lambda row: row.index)
        table: list[Any] = []
        if every_step:
            with self._step_table(table.extend) as add_steps:
                for row in rows:
                    add_steps(row)
        else:
            table = table_of(self.axes, self._columns, rows)
        header, *body = table
        return data_frame([dict(zip(header, row, strict=True)) for row in body])

    def write_csv(self, rows: Iterable[Row], file: TextIO, steps: TextIO | None = None) -> None:
        """Write the rows as CSV, so that an interruption loses none that has finished.

        `steps` takes every step of those rows that have their history. With classes in Python the
        rows wait for the last, since a run may yet add a cause of death or a species.
        """
        with ExitStack() as stack:
            add_steps = stack.enter_context(self._step_table(writing_to(steps))) if steps else None
            add_row = stack.enter_context(self._row_table(writing_to(file)))
            for row in rows:
                if steps and add_steps:
                    add_steps(row)
                    steps.flush()
                add_row(row)
                file.flush()

    @contextmanager
    def _row_table(self, write: WriteRows) -> Iterator[Callable[[Row], object]]:
        """Give a function that takes each finished row."""
        if not self.scenario.all_classes:
            write([header := csv_columns(self.axes, self._columns)])
            yield lambda row: write([[*map(row.to_dict().get, header)]])
            return
        finished: list[Row] = []
        try:
            yield lambda row: finished.append(replace(row, history=None))
        finally:
            write(table_of(self.axes, self._columns, finished))

    @contextmanager
    def _step_table(self, write: WriteRows) -> Iterator[Callable[[Row], None]]:
        """Give a function that takes every step of a row, if it has its history."""

        def add(row: Row) -> None:
            if row.history:
                table.add(row.history, [*row.settings.values(), row.seed])

        seed = "(seed)" if "seed" in self._columns.creatures else "seed"
        may_grow = bool(self.scenario.all_classes)
        with step_csv(write, self._columns, may_grow, [*self.axes, seed]) as table:
            yield add

    def _settings_and_seed(self, index: int) -> tuple[Settings, int]:
        """Return a run's settings and seed. Each setting runs once before any runs twice.

        That way a map of the results fills evenly.
        """
        repeat, setting = divmod(index, len(self._grid))
        return self._grid[setting], (self.seed + repeat) % (MAX_SEED + 1)

    def _trial(self, index: int, keeps_history: bool = False) -> Trial:
        settings, seed = self._settings_and_seed(index)
        return Trial(index, self._packed, settings, seed, self.steps, self._columns, keeps_history)

    @cached_property
    def _packed(self) -> PackedScenario:
        return PackedScenario.of(self.scenario)
