"""Life in a few lines, on a set of cells: the twin that the engines are held to."""

from collections import Counter


def next_generation(cells, rule):
    counts = Counter(near for cell in cells for near in neighbours(cell, rule))
    return {
        cell
        for cell in cells | counts.keys()
        if counts[cell] in (rule.survivals if cell in cells else rule.births)
    }


def neighbours(cell, rule):
    x, y = cell
    around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    if rule.edges == "torus":
        left, top, width, height = rule.area
        return [((x - left) % width + left, (y - top) % height + top) for x, y in around]
    return [near for near in around if not rule.area or rule.area.holds(*near)]


def advance(cells, rule, generations):
    cells = set(cells)
    for _ in range(generations):
        cells = next_generation(cells, rule)
    return cells
