"""A creature's turn, through its own methods.

It has the steps and the draws of the kernel's `live`, and each rule is a call of the kernel's.
"""

from typing import Any

from domain.errors import InputError
from domain.ocean.model.verbs import GROW_OLDER, IS_SHELTERED, MAY_BREED
from domain.ocean.scenario.refusals import shown


def take_turn(me: Any) -> None:
    if cause := me._perform(GROW_OLDER):
        me._die_of(cause)
        if not me.alive:
            return
    home = me.cell
    if not _hunt(me):
        _wander(me)
    if me.alive and home.object is None and me._perform(MAY_BREED):
        me.breed(home)


def _hunt(me: Any) -> bool:
    """Says whether its turn was spent on that. A sheltered choice is struck off, for another."""
    if not (diet := me._kind.diet):
        return False
    beside = [cell.object for cell in me.neighbours if cell.object is not None]
    food = [each for each in beside if diet >> each._kind.code & 1]
    while food and (meal := _chosen(me, "choose_food", food)) is not None:
        if not meal._perform(IS_SHELTERED):
            me.eat(meal)
            return True
        food = [each for each in food if each is not meal]
    return not me.alive


def _wander(me: Any) -> None:
    water = [cell for cell in me.neighbours if cell.object is None]
    if water and (cell := _chosen(me, "choose_move", water)) is not None:
        me.move(cell)


def _chosen(me: Any, method: str, choices: list[Any]) -> Any:
    choice = getattr(me, method)(choices.copy())
    if choice is None or id(choice) in map(id, choices):
        return choice
    raise WrongChoice(getattr(type(me), method), choice)


class WrongChoice(InputError):
    """The method has returned by now, so no traceback shows it."""

    def __init__(self, method: Any, choice: object) -> None:
        name, code = getattr(method, "__qualname__", "it"), getattr(method, "__code__", None)
        super().__init__(f"{name} must return one from its list, or None, not {shown(choice)}")
        self.place_in_species = code and (code.co_filename, code.co_firstlineno, code.co_name)
