"""The past of a board of repeating objects, worked out by arithmetic and confirmed by running."""

from math import gcd, lcm
from numbers import Integral

from domain.errors import InputError
from domain.game_of_life.board_like import AnyBoard, lap_of, rolled_up, union_of
from domain.game_of_life.limits import MAX_JUMP
from domain.game_of_life.rewinding.parts import CannotRewind, RepeatingPart, Splitter, regions_of
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress, Poll
from domain.words import counted

MOST_CELLS = 1_000_000


def rewound(board: AnyBoard, generations: int, on_progress: OnProgress | None) -> AnyBoard:
    """Return the board so many generations earlier, or raise CannotRewind."""
    if not isinstance(generations, Integral) or not 0 <= int(generations) <= MAX_JUMP:
        raise InputError("The generations to go back are a whole number from 0 to 2**1000.")
    if not generations:
        return board
    if board.count() > MOST_CELLS:
        raise CannotRewind(f"Only up to {MOST_CELLS:,} cells can be run back.")

    def report() -> None:
        if on_progress:
            on_progress(0.0)

    splitters = [Splitter(region, report) for region in regions_of(board)]
    alone = splitters[0] if len(splitters) == 1 else None
    if alone and (whole := alone.as_a_whole()):
        return whole.earlier(int(generations), report)
    try:
        return _by_parts(board, splitters, int(generations), report)
    except CannotRewind:
        if alone and (whole := alone.as_a_whole(is_last_resort=True)):
            return whole.earlier(int(generations), report)
        raise


def _by_parts(
    board: AnyBoard, splitters: list[Splitter[AnyBoard]], generations: int, report: Poll
) -> AnyBoard:
    """Go back in strides that double, so that a recent meeting is found before a long run."""
    if board.rule.transition.fills_space:
        raise CannotRewind(f"Empty space comes alive in {board.rule}, so it has no objects.")
    parts = [part for splitter in splitters for part in splitter.parts()]
    if (cycle := _cycle_on_a_torus(parts, board.rule)) and generations > cycle:
        generations = cycle + generations % cycle
    later, done = board, 0
    while done < generations:
        back = min(generations, max(1, 2 * done))
        earlier = _laid_together([part.earlier(back, report) for part in parts], board)
        if earlier is None or earlier.advance(back - done, lambda _: report()) != later:
            what = "each other or an edge" if _has_hard_edges(board.rule) else "each other"
            when = f"within the last {counted(back, 'generation')}" if back > 1 else "just before"
            raise CannotRewind(f"These objects would have met {what} {when}.")
        later, done = earlier, back
    return later


def _laid_together(pasts: list[AnyBoard], board: AnyBoard) -> AnyBoard | None:
    """Put the parts' pasts on the board, or return None if they overlap or fall off it."""
    empty = (board - board).at_generation(pasts[0].phase if pasts else 0)
    whole = union_of((rolled_up(past, board.rule) for past in pasts), empty)
    return whole if whole.count() == sum(past.count() for past in pasts) else None


def _cycle_on_a_torus(parts: list[RepeatingPart[AnyBoard]], rule: Rule) -> int | None:
    """Count the generations after which every part is back in its place, if the board is finite."""
    if not all(lap := lap_of(rule)):
        return None
    return lcm(
        *(
            part.period * side // gcd(side, step)
            for part in parts
            for side, step in zip(lap, part.shift, strict=True)
        )
    )


def _has_hard_edges(rule: Rule) -> bool:
    return bool(rule.area) and not any(lap_of(rule))
