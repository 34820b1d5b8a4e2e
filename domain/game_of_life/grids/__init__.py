"""The one reader of cells that are written out as a grid, or as a list of x and y.

Plaintext, matrices, Find's templates and `Board.from_bitmap` all come here. It works from the
outside in, and whatever a step has to choose, it says in the grid's warnings.

    blocks.py     finds the lines that hold cells, among titles, comments and a program's brackets
    pairs.py      reads them as a list of x and y, if they are one
    margins.py    takes off lines of numbers, a frame and an index
    symbols.py    splits the rows into cells, and tells which of two symbols is alive
    sizes.py      tells whether the grid is a whole board, and of what size
"""

from domain.game_of_life.grids.blocks import MOST_ROWS, Block, find_block
from domain.game_of_life.grids.grid import FREE, Grid
from domain.game_of_life.grids.margins import (
    numbers_in,
    without_frame,
    without_index,
    without_titles_and_numbers,
)
from domain.game_of_life.grids.pairs import listed_cells
from domain.game_of_life.grids.sizes import sized
from domain.game_of_life.grids.symbols import (
    check_for_damaged_row,
    grid_of_rows,
    split_at_slashes,
    with_plain_fields,
)

__all__ = ["FREE", "MOST_ROWS", "Block", "Grid", "find_block", "read_grid"]


def read_grid(block: Block, has_free_cells: bool = False) -> Grid:
    """Read the cells of a block. A template has free cells, and so `?` as a third symbol."""
    warnings = [*block.warnings]
    rows = [with_plain_fields(row) for row in split_at_slashes(block.rows)]
    if cells := listed_cells(without_index(rows), block, warnings):
        return Grid(cells=cells, warnings=warnings)
    rows, margins = without_titles_and_numbers(rows)
    rows = without_index(without_frame(rows, warnings))
    grid = grid_of_rows(rows, has_free_cells, warnings)
    number_lines = [line for line in margins if numbers_in(line.text)]
    for line in sorted({*block.neighbours, *margins} - {*number_lines}):
        check_for_damaged_row(line, grid)
    return sized(grid, number_lines, block.above)
