"""What the Code panel can do to an ocean."""

from pydantic import InstanceOf

from domain.errors import InputError
from domain.ocean import CodeError, Recording, SetCode
from domain.progress import OnProgress
from webapp.worlds.ocean.description import what_code_removed
from webapp.worlds.ocean.own_code import Check, new_start, with_code
from webapp.worlds.ocean.printout import Printout
from webapp.worlds.ocean.starts import check_room
from webapp.worlds.ocean.undo import undo_label
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import Command


class RunCode(Command[OceanWorld]):
    """Run the text of the Code panel. A job checks it first, so it comes over HTTP."""

    check: InstanceOf[Check]
    restarts: bool = False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        code, error, printed = self.check
        world.printout = Printout()
        for line in printed:
            world.printout.add(0, f"{line}\n")
        refusal = error or self._refusal_of_running(code, world)
        world.note_refused_code(code, refusal)
        if refusal:
            raise InputError(refusal)

    def _refusal_of_running(self, code: str, world: OceanWorld) -> str | None:
        try:
            if self.restarts:
                _restart_with(code, world)
            else:
                _run(code, world)
        except CodeError as failure:  # the ocean keeps its old code, which is not at fault
            return failure.sentence
        return None


class DropRefusedCode(Command[OceanWorld]):
    """The owner has given up the text that was refused, so a teacher no longer sees it."""

    edits, interrupts = False, False

    def apply(self, world: OceanWorld, on_progress: OnProgress) -> None:
        world.note_refused_code("", None)


def _run(code: str, world: OceanWorld) -> None:
    """Give the living ocean this code, as one step of Undo."""
    before = world.snapshot()
    old = world.simulation.scenario
    with world.printout.listening(world.time):
        simulation, chart = with_code(before, code)
    if chart is before.chart:
        return
    check_room(simulation.scenario, world.memory_cap)
    world.reserve(world.memory_used + simulation.nbytes)
    world.take_changed(undo_label(SetCode(code=code)), simulation, chart)
    if words := what_code_removed(old, simulation.scenario):
        world.tell("code", words, "Undo that")


def _restart_with(code: str, world: OceanWorld) -> None:
    """Start again from the same seed with this code, as one step of Undo."""
    simulation, _ = with_code(world.snapshot(), code)
    start = new_start(simulation)
    recording = Recording(start or simulation.restart_scenario(), simulation.seed)
    news = what_code_removed(world.simulation.scenario, simulation.scenario)
    if start:
        news = "The code has new settings, so the ocean starts as those say."
    world.open(recording, "the restart", news, None if start else world.defaults, world.printout)
