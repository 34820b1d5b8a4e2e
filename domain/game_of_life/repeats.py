"""Finding that a figure has come back to a shape that it has had, moved or not."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule

Shape = TypeVar("Shape")  # a board, or an engine's layers
Outline = tuple[Rect | None, int]  # a figure's bounds and its population


class Repeat(NamedTuple):
    period: int
    shift: Cell


def shift_between(
    earlier: Outline, later: Outline, rule: Rule, is_moved_copy: Callable[[int, int], bool]
) -> Cell | None:
    """Tell how far a figure has moved, if it has kept its shape.

    The outlines rule out most pairs at once. `is_moved_copy(dx, dy)` compares the cells.
    """
    (before, population), (after, later_population) = earlier, later
    if population != later_population:
        return None
    if not before or not after:
        return 0, 0
    if before[2:] != after[2:]:
        return None
    shift = rule.free_shift(before, after)
    return shift if is_moved_copy(*shift) else None


class RepeatFinder(Generic[Shape]):
    """Brent's method: compare each state with a landmark, which at times moves up to the present.

    The landmark moves after 1, 2, 4, 8… looks, or whenever `moves_when(looks)` says so. By default
    a repeat is thus found within three times the looks that it takes to begin and come round.
    """

    def __init__(
        self,
        first: Shape,
        shift_between: Callable[[Shape, Shape], Cell | None],
        time: int = 0,
        moves_when: Callable[[int], bool] = lambda looks: looks.bit_count() == 1,
    ) -> None:
        self._landmark, self.marked_at, self._looks = first, time, 0
        self._shift_between, self._moves_when = shift_between, moves_when

    def look(self, state: Shape, time: int) -> Repeat | None:
        if (shift := self._shift_between(self._landmark, state)) is not None:
            return Repeat(time - self.marked_at, shift)
        self._looks += 1
        if self._moves_when(self._looks):
            self._landmark, self.marked_at = state, time
        return None


def never(looks: int) -> bool:
    """Keep the landmark where it is, to find when the first state itself comes back."""
    return False
