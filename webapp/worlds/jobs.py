"""The jobs that every world has: its whole CSV, and its clips."""

from domain.errors import InputError
from webapp.clips import files
from webapp.clips.web_page import web_page
from webapp.jobs.process import JobContext
from webapp.spreadsheets import as_csv
from webapp.worlds.messages import ClipRequest
from webapp.worlds.world import AnyWorld, Json, Replay

MOST_REPLAYED_STEPS = 1_000_000  # about all that a spreadsheet holds
FILMING_SHARE = 0.3  # of a clip's work; the rest is making the file


def whole_replay(world: AnyWorld) -> Replay:
    if world.series.end - world.series.start > MOST_REPLAYED_STEPS:
        raise InputError(f"A CSV of every step covers at most {MOST_REPLAYED_STEPS:,} steps.")
    return world.replay(since=0)


def every_step_csv(context: JobContext, replay: Replay) -> bytes:
    return as_csv(replay.table(context))


def clip_file(
    context: JobContext, replay: Replay, asked: ClipRequest, format: str, title: str
) -> tuple[bytes, Json]:
    """Give a clip's file, and what to tell of it."""

    def while_filming(share: float) -> None:
        context.on_progress(FILMING_SHARE * share)

    def while_writing(share: float) -> None:
        context.on_progress(FILMING_SHARE + (1 - FILMING_SHARE) * share)

    asked = asked.model_copy(update={"loop": asked.loop and format != "html"})
    clip = replay.clip(context._replace(on_progress=while_filming), asked)
    if format == "gif":
        file = files.gif(clip, asked.chart, asked.fps, while_writing)
    elif format == "frames":
        file = files.video_frames(clip, asked.chart, while_writing)
    else:
        file = web_page(clip, title, asked.fps)
    return file, {"shows": clip.describe(), "loops": bool(clip.loop)}
