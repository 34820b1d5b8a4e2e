"""What holds of any world, whatever is done to it in whatever order."""

from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from domain.errors import Cancelled, TidelifeError
from webapp.app import WORLDS
from webapp.jobs.process import JobContext
from webapp.worlds.playback import PLAYBACK
from webapp.worlds.world import parse

strokes = st.none() | st.integers(0, 2)


def commands_of(world):
    return PLAYBACK | WORLDS[type(world)]


def ignore(share):
    pass


def whole_table(world):
    return world.replay(since=0).table(JobContext(world.memory_cap, ignore))


def cancelling_after(pulses):
    calls = count()

    def on_progress(share):
        assert 0 <= share <= 1
        if next(calls) >= pulses:
            raise Cancelled("Cancelled.")

    return on_progress


def shrink_the_chart(monkeypatch):
    """So that thinning happens within a short run."""
    for name, rows in {"WHOLE_ROWS": 20, "MOST_OTHER_ROWS": 24, "BLOCK_ROWS": 4}.items():
        monkeypatch.setattr(f"webapp.worlds.series.{name}", rows)


class WorldMachine(RuleBasedStateMachine):
    """A subclass sets `world`, and says what is `saved` of it and what else a page is `shown`.

    What it has `reached` tells whether its rules get to the hard parts.
    """

    def __init__(self):
        super().__init__()
        self.reached = set()

    def saved(self, world):
        raise NotImplementedError

    def shown(self):
        return self.saved(self.world)

    def entries(self):
        stack = self.world.undo_stack
        return [entry.id for entry in stack.past], [entry.id for entry in stack.future]

    def do(self, type, on_progress=ignore, **fields):
        """Say whether it was obeyed. A command that fails, or does nothing, leaves no trace."""
        shown, entries = self.shown(), self.entries()
        try:
            parse(commands_of(self.world), {"type": type, **fields}).apply(self.world, on_progress)
        except TidelifeError as error:
            self.reached.add(error.__class__.__name__)
            assert (self.shown(), self.entries()) == (shown, entries)
            return False
        if type not in ("undo", "redo") and self.shown() == shown:
            assert self.entries() == entries
        return True

    @rule(steps=st.sampled_from([1, 3, 30, 90]))
    def play(self, steps):
        self.do("play")
        shown, start = self.shown(), self.world.time
        try:
            self.world.advance(steps, ignore)
        except TidelifeError:
            assert self.shown() == shown
        if not self.world.series.is_whole(start, self.world.time):
            self.reached.add("a thinned chart")

    @rule()
    def step(self):
        self.do("step")

    @rule(time=st.integers(0, 150), stroke=strokes)
    def seek(self, time, stroke):
        self.do("seek", time=time, stroke=stroke)

    @rule(type=st.sampled_from(["undo", "undo", "redo", "reset"]))
    def go_back(self, type):
        time = self.world.time
        self.do(type)
        assert type != "reset" or self.world.time <= time

    @precondition(lambda self: self.world.undo_stack.past)
    @rule(nth=st.integers(0, 9))
    def press_a_notices_button(self, nth):
        past = self.world.undo_stack.past
        self.do("undo", entry=past[nth % len(past)].id)

    @precondition(lambda self: self.world.undo_stack.past)
    @rule(depth=st.integers(1, 3))
    def undo_then_redo_is_the_identity(self, depth):
        before, depth = (self.shown(), self.entries()), min(depth, len(self.world.undo_stack.past))
        assert all(self.do(type) for type in ["undo"] * depth + ["redo"] * depth)
        assert (self.shown(), self.entries()) == before

    @rule()
    def reload(self):
        self.world = self.reloaded()

    def reloaded(self):
        return type(self.world).from_bytes(self.world.to_bytes(), self.world.memory_cap)

    @invariant()
    def it_saves_and_reloads(self):
        assert self.world.thumbnail().width
        assert self.saved(self.reloaded()) == self.saved(self.world)

    @invariant()
    def the_present_is_on_the_chart(self):
        assert self.world.series.is_whole(self.world.time, self.world.time)

    @invariant()
    def undo_keeps_within_its_memory(self):
        stack = self.world.undo_stack
        assert stack.future or len(stack.past) <= 1 or stack.nbytes <= 2 * self.world.bytes_for_past
