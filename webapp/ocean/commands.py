"""What a page can do to an ocean."""

from typing import TYPE_CHECKING

from pydantic import Field, InstanceOf

from domain.errors import InputError
from domain.ocean import Change, Recording, SetParameter
from domain.ocean.objects import STOCK
from webapp.ocean.starts import emptied, over_again, preset
from webapp.runs.world import Command, Pulse

if TYPE_CHECKING:
    from webapp.ocean.world import OceanWorld


class OceanCommand(Command["OceanWorld"]):
    pass


class Alter(OceanCommand):
    """Any live change. Messages with the same `stroke` are undone as one."""

    change: Change
    stroke: int | None = Field(None, ge=0, lt=2**53)

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        world.change(self.change, self.stroke)


class RestoreDefaults(OceanCommand):
    """The stock species' numbers, the edges and the neighbours. New species stay as they are."""

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        stroke = object()
        for each in world.simulation.scenario.parameters():
            is_restored = each["species"] in (None, *STOCK) and each["kind"] in ("number", "choice")
            if is_restored and each["live"] and each["value"] != each["default"]:
                world.change(SetParameter(key=each["key"], value=each["default"]), stroke)


class Restart(OceanCommand):
    """`settings` are those that need a new ocean. With no seed, a new one is drawn."""

    settings: dict[str, int] = Field({}, max_length=32)
    seed: int | None = None
    keep_painting: bool = True

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        for key in self.settings:
            if world.simulation.scenario.parameter(key).live:
                raise InputError(f"{key}: it changes live, with no need of a new ocean")
        world.open(over_again(world.simulation, self.settings, self.seed, self.keep_painting))


class ChoosePreset(OceanCommand):
    plays = True
    name: str = Field(max_length=100)

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        world.open(Recording(preset(self.name)))


class Clear(OceanCommand):
    plays = False

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        world.open(Recording(emptied(world.simulation.scenario), world.simulation.seed))


class Reset(OceanCommand):
    plays = False

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        world.reset(pulse)


class Undo(OceanCommand):
    plays = False

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        world.undo()


class Open(OceanCommand):
    """A file may be large, so this comes over HTTP and not by socket."""

    recording: InstanceOf[Recording]

    def apply(self, world: "OceanWorld", pulse: Pulse) -> None:
        world.open(self.recording)


COMMANDS: dict[str, type[OceanCommand]] = {
    "alter": Alter,
    "defaults": RestoreDefaults,
    "restart": Restart,
    "preset": ChoosePreset,
    "clear": Clear,
    "reset": Reset,
    "undo": Undo,
}
