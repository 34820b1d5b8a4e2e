"""Where in the atlas a name or an apgcode belongs."""

import re

from domain.game_of_life import Rule
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.board import LIFE
from domain.still_lifes import LARGEST, LARGEST_MIRRORED, Figure


def size_of(apgcode: str) -> int | None:
    """Give the number of cells of a still life, if the atlas goes that far."""
    prefix = re.match("xs([0-9]{1,2})_", apgcode)
    return int(prefix[1]) if prefix and 1 <= int(prefix[1]) <= LARGEST_MIRRORED else None


def entry_address(apgcode: str | None, rule: Rule) -> str | None:
    """Give a figure's address, if it may be in the atlas. If it is not, the page says so."""
    if not (apgcode and str(rule.unbounded()) == LIFE and (cells := size_of(apgcode))):
        return None
    address = f"/still-lifes?cells={cells}&figure={apgcode}"
    return address if _may_be_listed(apgcode, cells) else None


def _may_be_listed(apgcode: str, cells: int) -> bool:
    return cells <= LARGEST or bool(Figure(apgcode, "strict").symmetry.mirrors)


def namesakes(text: str) -> list[tuple[int, str, str]]:
    """List the size, name and apgcode of each still life with this in its name, by size."""
    named = ((size_of(apgcode), name, apgcode) for apgcode, name in NAMES.items())
    return sorted(
        (cells, name, code)
        for cells, name, code in named
        if cells and text in name.casefold() and _may_be_listed(code, cells)
    )


def size_named(text: str) -> int | None:
    """Give the size of the still life with this whole name, or this start of an apgcode."""
    exact = (cells for cells, name, _ in namesakes(text) if name.casefold() == text)
    return size_of(text) or next(exact, None)
