"""Life in a few lines, on a set of cells: the twin that the engines are held to."""

from collections import Counter

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def next_generation(cells, rule):
    births, survivals = rule.births, rule.survivals
    counts = Counter(on_the_board([(x + dx, y + dy) for x, y in cells for dx, dy in AROUND], rule))
    return {
        cell
        for cell in cells | counts.keys()
        if counts[cell] in (survivals if cell in cells else births)
    }


def on_the_board(cells, rule):
    if rule.edges == "torus":
        left, top, width, height = rule.area
        return [((x - left) % width + left, (y - top) % height + top) for x, y in cells]
    return [cell for cell in cells if area.holds(*cell)] if (area := rule.area) else cells


def advance(cells, rule, generations):
    cells = set(cells)
    for _ in range(generations):
        cells = next_generation(cells, rule)
    return cells
