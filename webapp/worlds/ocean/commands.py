"""What a page can do to an ocean."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic import Field, InstanceOf

from domain.errors import InputError
from domain.ocean import Change, EditSpecies, Recording, Scenario, SetCode, SetParameter
from domain.ocean.run.changes import Settings, present_name
from domain.ocean.run.defaults import restored_settings
from domain.ocean.run.recording import STEPS
from domain.ocean.scenario.diets import LISTS
from domain.progress import OnProgress
from domain.words import counted
from webapp.processes.sealed import Sealed
from webapp.worlds.messages import Count
from webapp.worlds.notices import Notices
from webapp.worlds.ocean.code_commands import DropRefusedCode
from webapp.worlds.ocean.own_code import blaming_the_file
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.playback import Stroke
from webapp.worlds.undo import UndoStack
from webapp.worlds.world import Command

EATEN_BY = "eaten_by"


class Alter(Command[OceanWorld]):
    """Make a live change. For an edit of a species, `seen` is what its fields held at first."""

    change: Change
    stroke: Stroke | None = None
    seen: Settings = Field({})

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        if isinstance(self.change, SetCode):  # a worker takes only code that a job has checked
            raise InputError("Code comes in through the Code panel.")
        change = _fitted_to_present(self.change, self.seen, world.simulation.scenario)
        world.change(change, self.stroke)


class RestoreDefaults(Command[OceanWorld]):
    """Set the live numbers and choices back to those that the ocean started with."""

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        scenario = world.simulation.scenario
        changes = [
            SetParameter(key=key, value=value)
            for key, value in restored_settings(world.defaults, scenario).items()
            if scenario.parameter(key).live
        ]
        world.change_all("the restoring of defaults", changes)


class Restart(Command[OceanWorld]):
    """Start afresh, with `settings` that need a new ocean. With no seed, a new one is drawn."""

    settings: dict[str, int] = Field({}, max_length=32)
    seed: int | None = None
    keep_painting: bool = True

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        for key in self.settings:
            if (parameter := world.simulation.scenario.parameter(key)).live:
                raise InputError(f"{parameter.label} changes live, with no need of a new ocean.")
        settings = self.settings | {"seed": self.seed}
        scenario = world.simulation.restart_scenario(settings, self.keep_painting)
        world.open(Recording(scenario, self.seed), "the restart", defaults=world.defaults)


class BeginWithSeed(Restart):
    """Give a pupil's new copy of an ocean its own seed, with no Undo back to the teacher's."""

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        super().apply(world, on_progress)
        world.undo_stack = UndoStack()
        world.notices = Notices()


class ChoosePreset(Command[OceanWorld]):
    plays = True
    name: str = Field(max_length=300)  # of a preset, or of a species file

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.open(Recording(world.python.preset(self.name)), "the preset")


class Clear(Command[OceanWorld]):
    plays = False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        untitled = {"title": None, "notes": None}
        empty = world.simulation.chosen_scenario.emptied().with_settings(untitled)
        world.open(Recording(empty, world.simulation.seed), "the clearing", defaults=world.defaults)


class Reset(Command[OceanWorld]):
    """Rewind to the last change."""

    plays, edits = False, False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.reset(on_progress)


class Back(Command[OceanWorld]):
    plays, edits, interrupts = False, False, False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.seek(world.time - 1, on_progress)


class GoTo(Command[OceanWorld]):
    """Go to any step. Unlike `seek`, this can go beyond the chart."""

    plays, edits = False, False
    time: Count

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.go_to(STEPS.check(self.time), on_progress)


class Open(Command[OceanWorld]):
    """Open a scenario or a recorded run. A file may be large, so it comes over HTTP."""

    recording: InstanceOf[Sealed[Recording]]

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        recording, differences = self.recording.open().fitted_to(world.python.code)
        what = f"“{title}”" if (title := recording.scenario.title) else "the scenario"
        if recording.steps:
            what = f"a run of {counted(recording.steps, 'step')}"
        with blaming_the_file():
            world.open(recording, "the opening", " ".join([f"Opened {what}.", *differences]))


COMMANDS: dict[str, type[Command[OceanWorld]]] = {
    "alter": Alter,
    "defaults": RestoreDefaults,
    "restart": Restart,
    "preset": ChoosePreset,
    "clear": Clear,
    "reset": Reset,
    "back": Back,
    "go_to": GoTo,
    "drop_refused_code": DropRefusedCode,
}


# ----- An edit that was begun before others changed the ocean -----


def _fitted_to_present(change: Change, seen: Mapping[str, Any], scenario: Scenario) -> Change:
    """Fit an edit of a species to what others have changed since its fields were `seen`.

    A list gains and loses what was ticked and unticked. Any other field that has been changed
    since is refused, so that the change is not written over unseen.
    """
    if not seen or not isinstance(change, EditSpecies):
        return change
    name = present_name(change.name, scenario)
    settings = dict(change.settings)
    present = scenario.species[name].settings
    conflicts = []
    for key in sorted(seen.keys() & settings.keys() & present.keys()):
        if key in LISTS:
            settings[key] = _with_same_ticks(present[key], seen[key], settings[key])
        elif present[key] not in (seen[key], settings[key]):
            label = scenario.parameter(f"{name}.{key}").label
            conflicts.append(f"{label} has become {present[key]}")
    if conflicts:
        changes = " and ".join(conflicts)
        raise InputError(f"{changes} since you opened this. Save again to replace that.")
    eaten_by = change.eaten_by
    if eaten_by is not None and EATEN_BY in seen:
        hunters = [other for other, it in scenario.species.items() if name in (it.eats or ())]
        eaten_by = _with_same_ticks([*set(hunters) - {name}], seen[EATEN_BY], eaten_by)
    return change.model_copy(update={"settings": settings, "eaten_by": eaten_by})


def _with_same_ticks(present: Collection[str], seen: Any, wanted: Any) -> tuple[str, ...]:
    if not isinstance(seen, tuple) or not isinstance(wanted, tuple):
        raise InputError("A diet or a shelter is a list of names.")
    ticked, unticked = set(wanted) - set(seen), set(seen) - set(wanted)
    return tuple(sorted((set(present) - unticked) | ticked))
