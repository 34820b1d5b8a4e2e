"""A place in the ocean."""

from __future__ import annotations

from functools import cache
from typing import Any

from domain.ocean.model.arrays import DIRECTIONS, DX, DY
from domain.ocean.scenario.parameters import MAX_SIDE, check_number
from domain.ocean.scripting.quantities import checked_number

WAYS = {step: way for way, step in enumerate(zip(DX, DY, strict=True))}
RADII_KEPT = 3  # `within` caches up to this radius; more, for every cell, would fill the memory


class Cell:
    """One place in the ocean. Its `object` is the Object that is there, or None."""

    __slots__ = (
        "__weakref__",
        "_index",
        "_neighbours",
        "_object_cache",
        "_wider",
        "object",
        "x",
        "y",
    )

    x: int
    y: int
    object: Any
    _index: int
    _object_cache: Any
    _neighbours: tuple[Cell, ...] | None
    _wider: dict[int, list[Cell]] | None

    def __new__(cls, ocean: Any, x: int, y: int) -> Cell:
        """Return the ocean's one Cell for this place."""
        cell: Cell = ocean[x, y]
        return cell

    @property
    def ocean(self) -> Any:
        return self._object_cache.ocean

    @property
    def plankton(self) -> bool:
        world = self._object_cache.engine.world
        return bool(world.regrow_after and not world.bare_for[self._index])

    @property
    def neighbours(self) -> list[Cell]:
        """List the 8 or 4 cells round this one, in reading order; fewer beside a wall."""
        if (cells := self._neighbours) is None:
            cells = tuple(self._find_within(1))
            _set_neighbours(self, cells)
        return [*cells]

    def within(self, radius: int) -> list[Cell]:
        """List the other cells that `radius` moves could reach, in reading order, each once."""
        if (kept := self._wider) is None:
            kept = {}
            _set_wider(self, kept)
        if (cells := kept.get(radius)) is None:
            cells = self._find_within(check_number("radius", radius, 0, 2 * MAX_SIDE))
            if radius <= RADII_KEPT:
                kept[radius] = cells
        return cells.copy()

    def distance_to(self, other: Cell) -> int:
        """Count the moves on the shortest way to another cell."""
        world = self._object_cache.engine.world
        across, down = abs(self.x - other.x), abs(self.y - other.y)
        if world.wraps:
            across, down = min(across, world.width - across), min(down, world.height - down)
        return max(across, down) if world.directions == DIRECTIONS[8] else across + down

    def _way_to(self, other: Cell) -> int | None:
        """Return the kernel's direction that leads to a neighbour, or None for any other cell."""
        world = self._object_cache.engine.world
        across, down = other.x - self.x, other.y - self.y
        if world.wraps:
            across, down = (across + 1) % world.width - 1, (down + 1) % world.height - 1
        return WAYS.get((across, down))

    def _find_within(self, radius: int) -> list[Cell]:
        cache, world = self._object_cache, self._object_cache.engine.world
        rows = _span(self.y, radius, world.height, world.wraps)
        columns = _span(self.x, radius, world.width, world.wraps)
        places = [(y + 1) * world.stride + x + 1 for y in rows for x in columns]
        places.remove(self._index)
        square: list[Cell] = [cache.cells[place] or cache.cell_at(place) for place in places]
        if world.directions == DIRECTIONS[8]:
            return square
        return [cell for cell in square if self.distance_to(cell) <= radius]

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(
            "a cell changes only when an object moves, eats, breeds or dies."
            " To keep a number in every cell, declare a Field in a subclass of Ocean"
        )

    def __hash__(self) -> int:
        """Hash by place. By address, a set of cells would have another order in every run."""
        return self._index

    def __repr__(self) -> str:
        return f"Cell(x={self.x}, y={self.y})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle without the neighbours, or a copy would recurse through the whole map."""
        return blank_cell, (self._object_cache, self._index), [self.object]

    def __setstate__(self, state: list[Any]) -> None:
        put_in(self, *state)


# A cell cannot be assigned to, so the ocean sets its slots by these, each with (cell, value).
put_in, _set_x, _set_y, _set_index, _set_cache, _set_neighbours, _set_wider = (
    vars(Cell)[name].__set__
    for name in ("object", "x", "y", "_index", "_object_cache", "_neighbours", "_wider")
)


@cache
def cell_class(fields: tuple[str, ...]) -> type[Cell]:
    """Make the class of cells that have these fields. Other oceans pay nothing for them."""
    if not fields:
        return Cell
    members = {name: _reader_of(name) for name in fields}
    return type("Cell", (Cell,), members | {"__slots__": (), "__setattr__": _set_field})


def _reader_of(field: str) -> property:
    return property(lambda cell: cell._object_cache.fields[field][cell._index])


def _set_field(cell: Cell, name: str, value: Any) -> None:
    cache = cell._object_cache
    if name not in cache.fields:
        raise AttributeError(f"of a cell, only {' and '.join(cache.fields)} can be set, not {name}")
    cache.check_may_change()
    cache.fields[name][cell._index] = checked_number(name, value, cache.engine.field_limits[name])


def blank_cell(cache: Any, place: int) -> Cell:
    """Return the cell of a place. If the cell is new, the caller must put its object in."""
    cell: Cell | None = cache.cells[place]
    if cell is None:
        cell = cache.cells[place] = object.__new__(cache.cell_class)
        cache.watched[place] = True
        cache.known.append(cell)
        row, column = divmod(place, cache.engine.world.stride)
        _set_x(cell, column - 1)
        _set_y(cell, row - 1)
        _set_index(cell, place)
        _set_cache(cell, cache)
        unlink(cell)
    return cell


def link_rows(rows: list[list[Cell]]) -> None:
    """Give the inner cells of a whole map their 8 neighbours, far faster than one by one."""
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        beside = (above, above[1:], above[2:], row, row[2:], below, below[1:], below[2:])
        for cell, neighbours in zip(row[1:], zip(*beside, strict=False), strict=False):
            _set_neighbours(cell, neighbours)


def unlink(cell: Cell) -> None:
    """Make a cell forget its object and all other cells."""
    put_in(cell, None)
    _set_neighbours(cell, None)
    _set_wider(cell, None)


def _span(middle: int, radius: int, size: int, wraps: bool) -> list[int] | range:
    if not wraps:
        return range(max(middle - radius, 0), min(middle + radius + 1, size))
    return [place % size for place in range(middle - radius, middle + radius + 1)[:size]]
