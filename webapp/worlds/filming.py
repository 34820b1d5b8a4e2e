"""What a worker does for a clip. It films a copy, so the run goes on meanwhile."""

from functools import partial
from typing import Annotated

from pydantic import Field, Json

from domain.game_of_life import Rect, Store
from domain.ocean import Simulation
from domain.ocean.run.recording import STEPS
from webapp.clips import files, life
from webapp.clips.clip import Clip, times_between
from webapp.clips.ocean import OceanFilming
from webapp.clips.web_page import web_page
from webapp.live.worker.tasks import TaskContext
from webapp.worlds.life.commands import Area
from webapp.worlds.life.replay import boards_at
from webapp.worlds.life.state import LifeState
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.messages import Count, Message
from webapp.worlds.ocean.starts import check_room
from webapp.worlds.world import OnProgress

FILMING_SHARE = 0.3  # of the work; the rest is making the file


class ClipRequest(Message):
    first: Count
    last: Count
    every: Annotated[Count, Field(ge=1)] = 1
    fps: int = Field(files.USUAL_FPS, ge=1, le=files.MOST_FPS)
    view: Json[Area] | None = None
    chart: bool = False
    loop: bool = False

    @property
    def window(self) -> Rect | None:
        return self.view.rect if self.view else None

    @property
    def times(self) -> range:
        return times_between(self.first, self.last, self.every)


def clip_file(
    context: TaskContext, asked: ClipRequest, format: str, title: str
) -> tuple[bytes, dict[str, object]]:
    """The file, and what to tell of it."""

    def on_progress(share: float) -> None:
        context.on_progress(FILMING_SHARE + (1 - FILMING_SHARE) * share)

    film = _life_clip if context.read(lambda world: isinstance(world, LifeWorld)) else _ocean_clip
    asked = asked.model_copy(update={"loop": asked.loop and format != "html"})
    clip = film(context, asked, lambda share: context.on_progress(FILMING_SHARE * share))
    writers = {
        "gif": lambda: files.gif(clip, asked.chart, asked.fps, on_progress),
        "frames": lambda: files.video_frames(clip, asked.chart, on_progress),
        "html": lambda: web_page(clip, title, asked.fps),
    }
    return writers[format](), {"shows": clip.describe(), "loops": bool(clip.loop)}


def _life_clip(context: TaskContext, asked: ClipRequest, on_progress: OnProgress) -> Clip:
    """A stretch in which the board was edited is no loop, whatever it began with."""
    state: LifeState = context.read(lambda world: world.state)
    boards = partial(boards_at, state, Store(context.memory_left))
    is_edited = any(asked.first < edit.generation <= asked.last for edit in state.edits)
    may_loop = asked.loop and asked.every == 1 and not is_edited and asked.first <= asked.last
    if may_loop and not asked.view:
        first = next(boards(range(asked.first, asked.first + 1), on_progress))
        if repeat := life.period_of(first, asked.last - asked.first, on_progress):
            return life.looped_clip(first, asked.first, repeat, 1, on_progress)
    clip = life.plain_clip(boards, asked.times, asked.window, on_progress)
    return life.cut_to_a_loop(clip) if may_loop and asked.view else clip


def _ocean_clip(context: TaskContext, asked: ClipRequest, on_progress: OnProgress) -> Clip:
    times, end = asked.times, max(STEPS.check(asked.last), 1)
    snapshot = context.read(lambda world: world.simulation.snapshot())
    check_room(snapshot.origin, context.memory_left)
    simulation = Simulation.from_snapshot(snapshot)
    simulation.rewind(min(times[0], simulation.furthest_step), lambda *_: on_progress(0))
    filming, start = OceanFilming(simulation, asked.window), simulation.step
    for time in times:
        while simulation.step < time:
            on_progress((simulation.step - start) / (end - start))
            simulation.advance(min(simulation.batch, time - simulation.step), keep_going=True)
        filming.add_frame(simulation)
    return filming.clip
