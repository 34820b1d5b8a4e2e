"""A creature's turn, through its own methods.

It has the steps and the draws of the kernel's `live`, and each rule is a call of the kernel's.
"""

from collections.abc import Sequence
from typing import Any

from domain.errors import InputError
from domain.ocean.model.arrays import HUNTER
from domain.ocean.model.kernel_calls import (
    BEST_WAYS,
    DODGES,
    GRAZE,
    GROW_OLDER,
    IS_SHELTERED,
    MAY_BREED,
    STROKES,
)
from domain.ocean.refusals import shown
from domain.ocean.scripting.cells import Cell


def take_turn(me: Any, home: Cell) -> None:
    cache = me._object_cache
    if cause := cache.perform(GROW_OLDER, home._index, 0):
        me._die_of(cause)
        if me._cell is None:
            return
    if not cache.is_plain:
        _swim_and_graze(me)
    elif not (me._kind.diet and _hunt(me)):
        _wander(me)
    if me._cell and home.object is None and cache.perform(MAY_BREED, me._cell._index, 0):
        me.breed(home)


def _swim_and_graze(me: Any) -> None:
    for _ in range(me._perform(STROKES)):
        if me._cell is None or (me._kind.diet and _hunt(me)):
            break
        _wander(me)
    if me._cell and me._role != HUNTER:
        me._perform(GRAZE)


def _hunt(me: Any) -> bool:
    """Try to eat, and tell whether it ate or died. If its choice is sheltered, it chooses again."""
    diet = me._kind.diet
    beside = [cell.object for cell in me.neighbours]
    food = [each for each in beside if each is not None and diet >> each._kind.code & 1]
    while food and (meal := me.choose_food(food.copy())) is not None:
        if id(meal) not in map(id, food):
            raise WrongChoice(me.choose_food, meal)
        if not meal._perform(IS_SHELTERED):
            if meal._perform(DODGES):
                break
            me.eat(meal)
            return True
        food = [each for each in food if each is not meal]
    return me._cell is None


def _wander(me: Any) -> None:
    around = me._cell._neighbours or me.neighbours
    water = [cell for cell in around if cell.object is None]
    if water and (cell := me.choose_move(water)) is not None:
        if not isinstance(cell, Cell) or cell.object is not None or cell not in around:
            raise WrongChoice(me.choose_move, cell)
        me.move(cell)


def best_by_sight(me: Any, cells: Sequence[Cell]) -> Sequence[Cell]:
    """Return the cells that best lead to food or from danger; all, if one is no neighbour."""
    ways = [me.cell._way_to(cell) for cell in cells]
    if None in ways:
        return cells
    best = me._perform(BEST_WAYS, sum({1 << way for way in ways}))
    return [cell for cell, way in zip(cells, ways, strict=True) if best >> way & 1]


class WrongChoice(InputError):
    """A method chose what it was not offered. It has returned, so the error notes where it is."""

    def __init__(self, method: Any, choice: object) -> None:
        name = getattr(method, "__qualname__", "it")
        super().__init__(f"{name} must return one from its list, or None, not {shown(choice)}")
        if code := getattr(method, "__code__", None):
            self.place_in_species = code.co_filename, code.co_firstlineno, code.co_name
