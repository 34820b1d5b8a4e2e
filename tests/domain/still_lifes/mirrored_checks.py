"""What can be checked of the mirrored still lifes where no full census reaches."""

import numpy as np

from domain.game_of_life import Rule, find
from domain.game_of_life.analysis import apgcode
from domain.game_of_life.analysis.objects.islands import parts_of
from domain.game_of_life.analysis.symmetry import symmetry_of

LIFE = Rule.parse("Life").transition


def is_strict(cells):
    """Judge a still life by the census's splitting, which shares no code with the search's."""
    return len(parts_of([set(cells)], (0, 0), LIFE, lambda: None)) == 1


def check_every_figure(found):
    sheet = found.sheet()
    assert (sheet.count(), sheet.next_generation()) == (found.cells * len(found), sheet)
    assert len({apgcode.encode(figure.cells) for figure in found}) == len(found)
    assert all(figure.symmetry.mirrors and is_strict(figure.cells) for figure in found)


def by_the_solver_and_by_the_search(found, symmetry, side):
    """Return the apgcodes that each finds of exactly this class, within a square."""
    answer = find(
        "still-life",
        box=(side, side),
        cells=found.cells,
        symmetry=symmetry,
        every=True,
        timeout=None,
    )
    assert answer.is_whole_list or answer.status == "impossible"
    exact = (each for each in answer.patterns if symmetry_of(each).name == symmetry)
    solved = {f"xs{found.cells}_{apgcode.encode(each)}" for each in exact if is_strict(each)}
    return solved, {
        each.apgcode for each in found.where(symmetry=symmetry) if np.max(each.cells) < side
    }
