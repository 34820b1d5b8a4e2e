"""What a page can do to an ocean."""

from pydantic import Field, InstanceOf

from domain.errors import InputError
from domain.ocean import Change, Recording, SetParameter
from domain.ocean.run.changes import Settings
from domain.ocean.run.defaults import restored_settings
from domain.ocean.run.recording import STEPS
from domain.progress import OnProgress
from webapp.processes.sealed import Sealed
from webapp.worlds.messages import Count
from webapp.worlds.ocean.python_species import joined
from webapp.worlds.ocean.stale_edits import brought_up_to_date
from webapp.worlds.ocean.starts import preset
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.playback import Stroke
from webapp.worlds.world import Command


class OceanCommand(Command[OceanWorld]):
    pass


class Alter(OceanCommand):
    """Make a live change. For an edit of a species, `seen` is what its fields held at first."""

    change: Change
    stroke: Stroke | None = None
    seen: Settings = Field({})

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        change = brought_up_to_date(self.change, self.seen, world.simulation.scenario)
        world.change(change, self.stroke)


class RestoreDefaults(OceanCommand):
    """Set the live numbers and choices back to those that the ocean started with."""

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        scenario = world.simulation.scenario
        changes = [
            SetParameter(key=key, value=value)
            for key, value in restored_settings(world.defaults, scenario).items()
            if scenario.parameter(key).live
        ]
        world.change_all("the restoring of defaults", changes)


class Restart(OceanCommand):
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


class ChoosePreset(OceanCommand):
    plays = True
    name: str = Field(max_length=100)

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        scenario = joined(preset(self.name), world.python.code, scattered=False)
        world.open(Recording(scenario), "the preset")


class Clear(OceanCommand):
    plays = False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        empty = world.simulation.scenario.emptied().with_settings({"title": None, "notes": None})
        world.open(Recording(empty, world.simulation.seed), "the clearing", defaults=world.defaults)


class Reset(OceanCommand):
    plays, edits = False, False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.reset(on_progress)


class Back(OceanCommand):
    plays, edits, interrupts = False, False, False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.seek(world.time - 1, on_progress)


class GoTo(OceanCommand):
    """Go to any step. Unlike `seek`, this can go beyond the chart."""

    plays, edits = False, False
    time: Count

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.go_to(STEPS.check(self.time), on_progress)


class Open(OceanCommand):
    """Open a scenario or a recorded run. A file may be large, so it comes over HTTP."""

    recording: InstanceOf[Sealed[Recording]]

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        recording, differences = self.recording.open().fitted_to(world.python.code)
        what = f"“{title}”" if (title := recording.scenario.title) else "the scenario"
        if recording.steps:
            what = f"a run of {recording.steps:,} steps"
        world.open(recording, "the opening", " ".join([f"Opened {what}.", *differences]))


COMMANDS: dict[str, type[OceanCommand]] = {
    "alter": Alter,
    "defaults": RestoreDefaults,
    "restart": Restart,
    "preset": ChoosePreset,
    "clear": Clear,
    "reset": Reset,
    "back": Back,
    "go_to": GoTo,
}
