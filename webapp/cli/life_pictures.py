"""What `tidelife life run` films for a GIF or a PNG."""

from dataclasses import replace

from domain.errors import InputError
from domain.game_of_life import Pattern
from domain.game_of_life.trails import has_trails
from webapp.cli.progress import showing_progress
from webapp.clips import life
from webapp.clips.clip import MOST_FRAMES, Clip, times_between


def gif_clip(pattern: Pattern, generations: int, every: int, may_loop: bool) -> Clip:
    """Film a pattern. One that repeats is filmed for whole periods, and by default for one."""
    board, start = pattern.full_board, pattern.generation
    times = times_between(start, start + generations, every)
    with showing_progress("Filming") as tell:
        repeat = may_loop and every == 1 and life.period_of(board, generations, tell)
        if not repeat and not generations and may_loop and has_trails(board):  # its cells may loop
            return gif_clip(replace(pattern, trails=None), generations, every, may_loop)
        if repeat and not 0 < generations < repeat.period:
            periods = min(-(-generations // repeat.period) or 1, MOST_FRAMES // repeat.period)
            return life.looped_clip(board, start, repeat, periods, tell)
        if not generations:
            raise InputError("only a loop has a length of its own: give this GIF --generations")
        return life.plain_clip(life.evolving(board, start), times, None, tell)


def png_clip(first: Pattern, last: Pattern, with_chart: bool) -> Clip:
    """Film up to the last pattern, with as many generations for its chart as a clip holds."""
    every = -((first.generation - last.generation) // MOST_FRAMES) or 1
    start = first if with_chart else last
    times = range(last.generation, start.generation - 1, -every)[::-1]
    boards = life.evolving(start.full_board, start.generation)
    window = life.window_round([last.full_board])
    with showing_progress("Filming") as tell:
        return life.plain_clip(boards, times, window, tell)
