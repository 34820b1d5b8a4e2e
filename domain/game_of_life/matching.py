"""Finding where a part stands on a board with empty cells all round it, and replacing it there."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from domain.errors import InputError
from domain.game_of_life.board_like import (
    AnyBoard,
    BoardLike,
    board_like,
    rolled_up,
    union_of,
    unrolled,
)
from domain.game_of_life.geometry import Orientation, Rect

MOST_CELLS_OF_A_PART = 100_000
MOST_MATCHES = 1_000_000
FEW_CANDIDATES = 4  # which are quicker to compare one by one than to sift further


class Match(tuple[int, int]):
    """The shift (x, y) that puts `part.oriented(match.orientation)` where it was found."""

    orientation: Orientation

    def __new__(cls, x: int, y: int, orientation: Orientation = Orientation.IDENTITY) -> Self:
        match = super().__new__(cls, (x, y))
        match.orientation = orientation
        return match

    def __getnewargs__(self) -> tuple[Any, ...]:
        return *self, self.orientation


def matches_of(board: AnyBoard, part: AnyBoard, orientations: bool) -> list[Match]:
    """List the matches in order of their shifts. A symmetric part matches once in each place."""
    part = _for_use_on(board, part)
    if not (box := part.bounds) or part.count() > MOST_CELLS_OF_A_PART:
        raise InputError(f"A part to look for has from 1 to {MOST_CELLS_OF_A_PART:,} cells.")
    flat = unrolled(board, max(box.width, box.height) + 1)
    return sorted(
        Match(x, y, orientation)
        for orientation in (
            _distinct_orientations(part) if orientations else [Orientation.IDENTITY]
        )
        for x, y in _shifts_of(part.oriented(orientation), flat, board.rule.area)
    )


def with_matches_replaced(
    board: AnyBoard, part: AnyBoard, other: AnyBoard, orientations: bool
) -> AnyBoard:
    """Take away each match, and put `other` there, turned and shifted as the part was."""
    found = matches_of(board, part, orientations)
    old, new = (_copies(_for_use_on(board, each), found) for each in (part, other))
    return (board - rolled_up(old, board.rule)) | rolled_up(new, board.rule)


def _for_use_on(board: AnyBoard, part: AnyBoard) -> AnyBoard:
    if not isinstance(part, type(board)):
        raise InputError(f"A part is a Board, not {type(part).__name__}.")
    return part.with_rule(board.rule.unbounded()).at_generation(board.phase).moved_to(board.store)


def _copies(part: AnyBoard, matches: list[Match]) -> AnyBoard:
    images = {each: part.oriented(each) for each in {match.orientation for match in matches}}
    return union_of((images[match.orientation].shifted(*match) for match in matches), part - part)


def _distinct_orientations(part: BoardLike) -> list[Orientation]:
    first_to_give: dict[BoardLike, Orientation] = {}
    for orientation in Orientation:
        image = part.oriented(orientation)
        x, y = image.coordinates()[0]
        first_to_give.setdefault(image.shifted(-x, -y), orientation)
    return list(first_to_give.values())


def _shifts_of(part: AnyBoard, flat: AnyBoard, area: Rect | None) -> Iterator[tuple[int, int]]:
    """Yield the shifts at which a part stands. Its first cell must then lie within the area."""
    surroundings, (first_x, first_y) = _with_neighbours(part), next(iter(part))
    places, is_sure = _sifted(flat.cropped(area) if area else flat, flat, part, surroundings - part)
    if places.count() > MOST_MATCHES:
        raise InputError(f"There are over {MOST_MATCHES:,} matches. Crop the board first.")
    for x, y in places:
        shift = x - first_x, y - first_y
        if is_sure or _cells_under(surroundings.shifted(*shift), flat) == part.shifted(*shift):
            yield shift


def _sifted(
    places: AnyBoard, flat: AnyBoard, part: AnyBoard, border: AnyBoard
) -> tuple[AnyBoard, bool]:
    """Narrow down where the part's first cell can be, and tell whether all that is left matches.

    Each cell of the part and of its border sifts the whole board at once.
    """
    first_x, first_y = next(iter(part))
    for cells, is_alive in (part, True), (border, False):
        for x, y in cells:
            if places.count() <= FEW_CANDIDATES:
                return places, False
            seen_from_there = flat.shifted(first_x - x, first_y - y)
            places = places & seen_from_there if is_alive else places - seen_from_there
    return places, flat.rule.states == 2


def _with_neighbours(part: AnyBoard) -> AnyBoard:
    origin, cells = part.coordinates()
    steps = Rect(-1, -1, 3, 3).cells()
    return board_like(part, np.concatenate([cells + step for step in steps]), origin)


def _cells_under(mask: AnyBoard, board: AnyBoard) -> AnyBoard:
    return board.cropped(mask.bounds) & mask if mask.bounds else mask
