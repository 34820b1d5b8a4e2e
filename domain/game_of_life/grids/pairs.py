"""Reads a block as a list of x and y, if it is one."""

import re
from itertools import groupby

from domain.game_of_life.errors import PatternError
from domain.game_of_life.geometry import Cell
from domain.game_of_life.grids.blocks import Block
from domain.game_of_life.grids.grid import Line
from domain.game_of_life.grids.margins import PAIR, left_out, numbers_in
from domain.words import quoted

HEADING = re.compile(r"[\W_]*+(?:(x|col\w*)[\W_]++(?:y|row)|(?:y|row)[\W_]++(?:x|col\w*))[\W_]*+")
SEPARATORS = " ,;\t"
DAMAGED_PAIR = re.compile(
    r"""  [^,;\t]++ [,;\t] [-+]?\d++ \s*+          # NaN,4
        | \s*+ [-+]?\d++ [,;\t] [^,;\t]++         # 3,NaN
        | \s*+ [-+]?\d++ [\s,;]++ [-+]?\d++ \s.*  # 3 4 top
    """,
    re.VERBOSE,
)
END_MARK = (-1, -1)


def listed_cells(rows: list[Line], block: Block, warnings: list[str]) -> list[Cell]:
    """Return the cells of a list, or none if the rows are those of a grid."""
    rows = [row for row in rows if row.text.strip(SEPARATORS)]
    stretches = [[*lines] for is_pair, lines in groupby(rows, _is_a_pair) if is_pair]
    listed = max(reversed(stretches), key=len, default=[])
    cells = [_cell_in(line) for line in listed]
    titles = [line.text.lower() for line in block.above if line.text.strip()]
    heading = HEADING.fullmatch(titles[-1]) if titles else None
    if not cells or not (heading or _is_a_list(rows, listed, cells, block, warnings)):
        return []
    others = [*set(rows) - set(listed)]
    damaged = [line for line in block.neighbours if DAMAGED_PAIR.fullmatch(line.text)]
    if strays := [line for line in others if not numbers_in(line.text)] + damaged:
        number, text = min(strays)
        raise PatternError(f"expected two numbers, x and y, but found {quoted(text)}", number)
    if len(cells) > 1 and cells[-1] == END_MARK and min(map(min, cells[:-1])) >= 0:
        others, cells = [*others, listed[-1]], cells[:-1]
    if listed[0] == rows[0] and not heading and _begins_with_a_size(cells):
        warnings.append(f"line {listed[0].number} was read as the size of a board, not as a cell")
        cells = cells[1:]
    if others:
        warnings.append(left_out(sorted(others)))
    if not heading:
        warnings.append("each pair of numbers was read as the x and y of a live cell")
    return [(x, y) for y, x in cells] if heading and not heading[1] else cells


def _is_a_pair(line: Line) -> bool:
    return bool(PAIR.fullmatch(line.text))


def _cell_in(line: Line) -> Cell:
    x, y = re.findall(r"[-+]?[0-9]+", line.text)
    return int(x), int(y)


def _is_a_list(
    rows: list[Line], listed: list[Line], cells: list[Cell], block: Block, warnings: list[str]
) -> bool:
    """Tell a list from size lines over a grid, and from a matrix of two columns."""
    if sum(row.number > listed[-1].number and not _is_a_pair(row) for row in rows) >= len(listed):
        return False
    is_a_sized_matrix = sorted(cells[0]) == sorted([2, len(cells) - 1])
    if _has_more_than_0_and_1(cells[1:] if is_a_sized_matrix else cells):
        return True
    could_be_cells = listed == rows and len(set(cells)) == len(cells) > 2 and not is_a_sized_matrix
    if could_be_cells and not block.is_of_tuples:
        warnings.append("this was read as a matrix; if it is a list, put the line 'x y' above it")
    return could_be_cells and block.is_of_tuples


def _has_more_than_0_and_1(cells: list[Cell]) -> bool:
    return any(number not in (0, 1) for cell in cells for number in cell)


def _begins_with_a_size(cells: list[Cell]) -> bool:
    """Tell whether the first pair lies beyond all the others, as their board's corner would."""
    (width, height), *others = cells
    if len(others) < 2 or min(map(min, others)) < 0:
        return False
    right, bottom = map(max, zip(*others, strict=True))
    is_apart = all(max(abs(x - width), abs(y - height)) > 1 for x, y in others)
    room = max(min(width - right, height - bottom), min(height - right, width - bottom))
    return room > 0 or (room == 0 and is_apart)
