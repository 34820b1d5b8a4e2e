"""Still lifes straight from their definitions, on sets of cells: the twin of the fast search."""

from collections import Counter
from itertools import combinations

from domain.game_of_life.analysis.apgcode import encode


def neighbours(x, y):
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def tally(cells):
    return Counter(near for cell in cells for near in neighbours(*cell))


def is_stable(cells):
    return cells == {at for at, n in tally(cells).items() if n == 3 or (n == 2 and at in cells)}


def islands(cells):
    left, found = set(cells), []
    while left:
        island = [left.pop()]
        for cell in island:
            island += (touching := left.intersection(neighbours(*cell)))
            left -= touching
        found.append(set(island))
    return found


def splits(cells):
    """Tell whether the islands fall into two or more sets that are each stable."""
    all_islands = islands(cells)
    choices = (each for n in range(1, len(all_islands)) for each in combinations(all_islands, n))
    parts = (set().union(*choice) for choice in choices)
    return any(
        is_stable(part) and (is_stable(cells - part) or splits(cells - part)) for part in parts
    )


def kind(cells):
    """strict, pseudo, or None for anything else."""
    crowded = {cell for cell, n in tally(cells).items() if n > 3}
    if not is_stable(cells) or len(islands(cells | crowded)) != 1:
        return None
    return "pseudo" if splits(cells) else "strict"


def still_lifes(size, width, height):
    """{apgcode: kind} for those that fit the box: try each cell both ways, in reading order."""
    box = [(x, y) for y in range(height) for x in range(width)]

    def is_settled(cells, cell):
        n = len(cells.intersection(neighbours(*cell)))
        return n in (2, 3) if cell in cells else n != 3

    def fill(cells, index):
        if len(cells) == size:
            yield cells
        elif index < len(box) and (cells or index < width):
            x, y = box[index]
            for choice in (cells | {(x, y)}, cells):
                if is_settled(choice, (x - 1, y - 1)):
                    yield from fill(choice, index + 1)

    kinds = ((cells, kind(cells)) for cells in fill(set(), 0))
    return {f"xs{size}_{encode(cells)}": found for cells, found in kinds if found}
