"""Alan Hensel's notation, in which letters after a count tell how the neighbours lie.

`2a` is two that are adjacent, `2-a` is any other two, and `2` is both.
"""

import re
from collections.abc import Collection
from functools import cache
from itertools import compress

from domain.game_of_life.geometry import SQUARE_MOTIONS
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.neighbourhoods import (
    BLOCKS,
    Neighbourhood,
    block_of,
    moved_block,
)

Condition = tuple[int, str]  # a count, and a letter or none

# One arrangement for each letter, clockwise from the north. More than four are named for the gaps.
EXAMPLES = """
    1c .o......  1e o.......
    2c .o.o....  2e o.o.....  2k o..o....  2a oo......  2i o...o...  2n .o...o..
    3c .o.o.o..  3e o.o.o...  3k o.o..o..  3a ooo.....  3i oo.....o  3n oo.o....  3y o..o.o..
    3q oo...o..  3j oo....o.  3r oo..o...
    4c .o.o.o.o  4e o.o.o.o.  4k oo.o..o.  4a oooo....  4i oo.oo...  4n oo.o...o  4y oo.o.o..
    4q ooo..o..  4j oo..o.o.  4r ooo.o...  4t oo..o..o  4w oo...oo.  4z oo..oo..
"""
GROUP = re.compile(r"([0-9])(-?)([a-z]*)")


def condition_of(block: int, neighbourhood: Neighbourhood) -> Condition:
    is_lettered = neighbourhood is Neighbourhood.MOORE
    letter = _letters().get(block & neighbourhood.mask, "") if is_lettered else ""
    return neighbourhood.count(block), letter


def read_conditions(text: str, neighbourhood: Neighbourhood) -> set[Condition]:
    """Read the births or the survivals of a rule, such as `2-a34q`."""
    conditions = set()
    for digit, minus, letters in GROUP.findall(text):
        count, known = int(digit), letters_of(int(digit), neighbourhood)
        if count > neighbourhood.size:
            raise RuleError(f"a cell has only {neighbourhood.size} neighbours")
        if letters and neighbourhood is not Neighbourhood.MOORE:
            raise RuleError("letters are supported only with all eight neighbours")
        if stray := set(letters) - known:
            raise RuleError(_no_such_letter(count, min(stray), known))
        chosen = set(letters) if letters and not minus else known - set(letters)
        conditions |= {(count, letter) for letter in chosen}
    return conditions


def groups_of(conditions: Collection[Condition], neighbourhood: Neighbourhood) -> list[str]:
    """Return the shortest spelling for each count that has a condition."""
    groups = []
    for count in sorted({count for count, _ in conditions}):
        met = {letter for each, letter in conditions if each == count}
        unmet = letters_of(count, neighbourhood) - met
        letters = min("".join(sorted(met)), "-" + "".join(sorted(unmet)), key=len)
        groups.append(f"{count}{letters if unmet else ''}")
    return groups


@cache
def letters_of(count: int, neighbourhood: Neighbourhood) -> frozenset[str]:
    conditions = (condition_of(block, neighbourhood) for block in range(BLOCKS))
    return frozenset(letter for each, letter in conditions if each == count)


@cache
def _letters() -> dict[int, str]:
    moore, letters = Neighbourhood.MOORE, {}
    for count, letter, ring in re.findall(r"(\d)(\w) (\S+)", EXAMPLES):
        example = block_of(compress(moore.cells, (mark == "o" for mark in ring)))
        for block in (moved_block(example, motion) for motion in SQUARE_MOTIONS):
            letters[block] = letter
            if count != "4":
                letters[block ^ moore.mask] = letter
    return letters


def _no_such_letter(count: int, letter: str, known: frozenset[str]) -> str:
    if known == {""}:
        return f"{count}{letter} is no arrangement: here {count} takes no letters"
    return f"{count}{letter} is no arrangement: {count} takes the letters {''.join(sorted(known))}"
