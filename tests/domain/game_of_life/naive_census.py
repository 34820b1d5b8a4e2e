"""A census on sets of cells, by trial: the twin that the separation and the soups are held to."""

from collections import Counter

from domain.game_of_life.analysis import apgcode
from tests.domain.game_of_life.naive import advance, next_generation

LONG_AFTER = 2**15
SPAN = 12  # generations, a multiple of the periods that the tests meet


def census_long_after(board):
    return census(set(board.advance(LONG_AFTER)), board.rule)


def census(cells, rule):
    envelope = set().union(*phases(cells, rule, SPAN))
    found = Counter()
    for cluster in groups(envelope, reach=2):
        islands = [island & cells for island in groups(cluster, reach=1)]
        found.update(code_of(part, rule) for part in finest(islands, rule))
    return dict(found)


def phases(cells, rule, count):
    found = [cells]
    while len(found) < count:
        found.append(next_generation(found[-1], rule))
    return found


def groups(cells, reach):
    rest, hops = set(cells), range(-reach, reach + 1)
    while rest:
        group, fringe = set(), {rest.pop()}
        while fringe:
            group |= fringe
            fringe = {(x + dx, y + dy) for x, y in fringe for dx in hops for dy in hops} & rest
            rest -= fringe
        yield group


def finest(islands, rule):
    """Share out the islands into as many parts as will each evolve rightly alone."""
    if len(islands) < 2:
        return islands
    together = phases(set().union(*islands), rule, SPAN)
    for parts in sorted(partitions(islands), key=len, reverse=True):
        apart = zip(*(phases(part, rule, SPAN) for part in parts), strict=True)
        if [set().union(*each) for each in apart] == together:
            return parts
    return islands


def partitions(islands):
    if not islands:
        yield []
        return
    for rest in partitions(islands[1:]):
        yield [islands[0], *rest]
        for n in range(len(rest)):
            yield [*rest[:n], islands[0] | rest[n], *rest[n + 1 :]]


def code_of(cells, rule):
    period = next(
        p for p in range(1, SPAN + 1) if cornered(advance(cells, rule, p)) == cornered(cells)
    )
    body = min(map(apgcode.encode, phases(cells, rule, period)), key=lambda b: (len(b), b))
    if advance(cells, rule, period) != cells:
        return f"xq{period}_{body}"
    return f"xp{period}_{body}" if period > 1 else f"xs{len(cells)}_{body}"


def cornered(cells):
    left, top = min(cells)
    return {(x - left, y - top) for x, y in cells}
