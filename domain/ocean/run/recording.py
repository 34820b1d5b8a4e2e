"""A run as a document: its scenario, seed, length and changes, which is enough to replay it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from domain.errors import InputError, TooNew
from domain.ocean.model.kernel import MODEL_VERSION
from domain.ocean.refusals import shown, told_by_key, unknown
from domain.ocean.run.changes import CHANGE_TYPES, parse_change
from domain.ocean.run.log import MAX_LOG_SIZE, LoggedChange, naming_change
from domain.ocean.scenario.classes import (
    Classes,
    brought_up_to_date,
    document_with,
    is_replaced,
    newest,
)
from domain.ocean.scenario.documents import read_toml, write_toml
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.parameters import Parameter, check_number
from domain.ocean.scenario.python_class import DeclaredClass, OceanClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import Table, read_table
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.scripting.species_file import class_of

STEPS = Parameter("steps", "Steps", "How long a run lasts.", default=1000, limits=(0, 10**12))
RUN_KEYS = ("model_version", "steps", "changes")


@dataclass(frozen=True)
class Recording:
    """A scenario with the seed, length and changes of a run. A plain scenario has no length."""

    scenario: Scenario
    seed: int | None = None
    steps: int | None = None
    log: Sequence[LoggedChange] = ()

    @classmethod
    def from_toml(cls, source: str | bytes, classes: Classes | None = None) -> Self:
        """Read a scenario or a recorded run. It may name one of `classes`, but brings no code."""
        with told_by_key():
            document = read_toml(source)
            return cls.from_dict(document_with(classes, document) if classes else document)

    @classmethod
    def from_dict(cls, document: object) -> Self:
        table = read_table("scenario", document)
        run = table.pop("run", None)
        scenario = Scenario.from_dict(table)
        if run is None:
            return cls(scenario, scenario.seed)
        run = _checked_run(read_table("run", run), scenario)
        steps = STEPS.check(run.get("steps"), "run")
        return cls(scenario, scenario.seed, steps, _read_log(run.get("changes", []), steps))

    @property
    def classes(self) -> list[DeclaredClass]:
        """List every version of every class that the run needs of species files."""
        later = (getattr(entry.change, "python", None) for entry in self.log)
        every = [*self.scenario.all_classes, *filter(None, later)]
        return [python for python in every if not python.is_sandboxed]

    @property
    def codes(self) -> list[str]:
        """List every version of the run's own code."""
        later = (getattr(entry.change, "code", "") for entry in self.log)
        return [
            code for code in dict.fromkeys([self.scenario.code, *later]) if code and code.strip()
        ]

    def fitted_to(self, code: SpeciesCode) -> tuple["Recording", list[str]]:
        """Return the recording with the loaded versions of its classes, and any warnings.

        A run keeps its own versions, if they are all still at hand.
        """
        changed = {}
        for old in self.classes:
            if (new := newest(old, code.classes)) and new.hash != old.hash:
                changed[new.file] = (
                    f"It was made with another {new.file}, so its numbers may differ."
                )
            elif new is None and self.needs(old) and not is_replaced(old, code.classes):
                raise InputError(code.lack_of(old))
        if self.steps and (not changed or all(map(class_of, self.classes))):
            return self, []
        return self.brought_up_to_date(code.classes), [*changed.values()]

    def needs(self, python: DeclaredClass) -> bool:
        """Tell whether a class is the ocean's, starts with members, or may be given some."""
        if isinstance(python, OceanClass):
            return True
        start = self.scenario
        own = [species for species in start.species.values() if species.python == python]
        return bool(self.log) or any(it.count or it.symbol in (start.map or "") for it in own)

    def brought_up_to_date(self, classes: Classes) -> Self:
        """Use these versions of its classes from the start, whatever it was recorded with."""
        log = [_with_newest(entry, classes) for entry in self.log if not entry.is_reload]
        return replace(self, scenario=brought_up_to_date(self.scenario, classes), log=log)

    def to_toml(self) -> str:
        return write_toml(self.to_dict())

    def to_dict(self) -> Table:
        changes = [entry.to_dict() for entry in self.log]
        run = {"model_version": MODEL_VERSION, "steps": self.steps, "changes": changes}
        return self.scenario.to_dict() | {"seed": self.seed, "run": run}


def _with_newest(entry: LoggedChange, classes: Classes) -> LoggedChange:
    old = getattr(entry.change, "python", None)
    if old and (new := newest(old, classes)):
        return replace(entry, change=entry.change.model_copy(update={"python": new}))
    return entry


def _checked_run(run: Table, scenario: Scenario) -> Table:
    if stray := sorted(run.keys() - RUN_KEYS):
        raise unknown(f"run.{stray[0]}", stray[0], RUN_KEYS)
    _check_version(run.get("model_version"))
    if scenario.seed is None:
        raise InputError("seed: a recorded run needs its seed")
    return run


def _check_version(given: object) -> None:
    if given is None:
        raise InputError(f"run.model_version: is missing; this Tidelife writes {MODEL_VERSION}")
    if check_number("run.model_version", given, 1, 10**6) > MODEL_VERSION:
        raise TooNew("run.model_version: this comes from a newer Tidelife. Upgrade to open it.")


def _read_log(tables: object, steps: int) -> list[LoggedChange]:
    if not isinstance(tables, list):
        raise InputError(f"run.changes: must be a list of tables, not {shown(tables)}")
    log: list[LoggedChange] = []
    size = 0
    for number, table in enumerate(tables, 1):
        with naming_change(number):
            log.append(_read_entry(table, log[-1].step if log else 0, steps))
        size += log[-1].change.size
        if size > MAX_LOG_SIZE:
            raise InputError("run.changes: there are more than a run can log")
    return log


def _read_entry(given: object, earliest: int, latest: int) -> LoggedChange:
    table = read_table("change", given)
    step = check_number("step", table.pop("step", None), earliest, latest)
    description = str(table.pop("description", ""))[:200]
    if (kind := standard_key(table.get("type", ""))) not in CHANGE_TYPES:
        raise unknown("type", kind, CHANGE_TYPES)
    return LoggedChange(step, parse_change(table | {"type": kind}), description)
