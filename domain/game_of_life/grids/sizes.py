"""Tells whether a grid stands for a whole board with edges, and of what size."""

import re
from dataclasses import replace
from itertools import chain, dropwhile, pairwise, product

from domain.game_of_life.errors import PatternError
from domain.game_of_life.grids.grid import DEAD, Grid, Line
from domain.game_of_life.grids.margins import MOST_LINES_OF_A_MARGIN, left_out, numbers_in

Size = tuple[int, int]  # width and height

MOST_SIZES = 32  # that are tried against the grid
LABELLED_NUMBER = re.compile(r"""[^\W\d]{2}["']?\s*+[:=]\s*+([0-9]{1,9})\b""")  # rows = 20
SIZE_IN_WORDS = re.compile(r"\bsize\W*+([0-9]{1,9})\s*+[x,\xd7]\s*+([0-9]{1,9})", re.IGNORECASE)
DECLARED_SIZE = re.compile(r"\[([0-9]{1,9})\]\s*+\[([0-9]{1,9})\]")  # int board[20][30]


def sized(grid: Grid, number_lines: list[Line], titles: list[Line]) -> Grid:
    """Give the grid the size that its text states. A matrix that states none has its own."""
    titles = titles[-MOST_LINES_OF_A_MARGIN:]
    numbers = [number for line in number_lines for number in numbers_in(line.text)]
    stated = [*pairwise(numbers), *((side, side) for side in numbers), *_labelled_sizes(titles)]
    for size, version in product(stated[:MOST_SIZES], (grid, _trimmed(grid), _closed_up(grid))):
        if sorted(size) == sorted(_size_of(version)):
            _warn_of_other_numbers(grid, number_lines, numbers, size)
            return replace(version, board_size=_size_of(version))
    if larger := _larger_board(_trimmed(grid), [*_declared_sizes(titles), *pairwise(numbers)]):
        width, height = larger
        grid.warnings.append(f"the size was read as {width}x{height}; cells not given are dead")
        return replace(_trimmed(grid), board_size=larger)
    if number_lines:
        grid.warnings.append(left_out(number_lines))
    return _matrix(grid) if grid.is_matrix else _picture(grid)


def _size_of(grid: Grid) -> Size:
    return grid.width, len(grid.rows)


def _trimmed(grid: Grid) -> Grid:
    """Leave out the empty lines above the cells, and the spaces after each row."""
    rows = [*dropwhile(lambda row: not row.text, grid.rows)]
    if grid.has_blank_background:
        rows = [Line(number, text.rstrip(DEAD)) for number, text in rows]
    return replace(grid, rows=rows)


def _closed_up(grid: Grid) -> Grid:
    return replace(grid, rows=[row for row in grid.rows if row.text])


def _labelled_sizes(titles: list[Line]) -> list[Size]:
    text = "\n".join(line.text for line in titles)
    labelled = [*chain(*SIZE_IN_WORDS.findall(text)), *LABELLED_NUMBER.findall(text)]
    alone = [number for line in titles for number in numbers_in(line.text)]
    return [*pairwise(map(int, labelled)), *pairwise(alone), *_declared_sizes(titles)]


def _declared_sizes(titles: list[Line]) -> list[Size]:
    declared = DECLARED_SIZE.findall(titles[-1].text) if titles else []
    return [(int(rows), int(columns)) for rows, columns in declared]


def _larger_board(grid: Grid, stated: list[Size]) -> Size | None:
    """Return the first stated size that holds the grid. Most programs give the rows first."""
    for rows, columns in stated:
        for width, height in (columns, rows), (rows, columns):
            if grid.width <= width and len(grid.rows) <= height:
                return width, height
    return None


def _warn_of_other_numbers(grid: Grid, lines: list[Line], numbers: list[int], size: Size) -> None:
    others = [*numbers]
    for side in size:
        if side in others:
            others.remove(side)
    if others:
        grid.warnings.append(
            f"of the numbers from line {lines[0].number} on, {size[0]} and {size[1]} were read as"
            f" the size of the board, and the rest left out: {', '.join(map(str, others))}"
        )


def _matrix(grid: Grid) -> Grid:
    width = len(grid.rows[0].text)
    for number, text in grid.rows:
        if len(text) != width:
            cause = f"this row has {len(text)} cells, but the first row has {width}"
            raise PatternError(cause, number)
    return replace(grid, board_size=_size_of(grid))


def _picture(grid: Grid) -> Grid:
    """Warn that an empty line was read as a row, if all the other rows are written in full."""
    empty = [row.number for row in _trimmed(grid).rows if not row.text]
    rows = [row.text for row in grid.rows if row.text]
    is_in_full = len(set(map(len, rows))) == 1 and any(row.endswith(DEAD) for row in rows)
    if empty and is_in_full and not grid.has_blank_background:
        grid.warnings.append(f"line {empty[0]} is empty, and was read as a row of dead cells")
    return grid
