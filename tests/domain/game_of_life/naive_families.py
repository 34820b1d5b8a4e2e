"""Every family of rules on a dictionary of states: the twins that their engines are held to.

A twin is a function from `at(dx, dy)`, which gives the state of a cell nearby, to the next state.
"""

from itertools import permutations, product

RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def advance(states, twin, generations, topology=None, reach=1):
    span = range(-reach, reach + 1)
    for _ in range(generations):
        cells = {inside(topology, x + i, y + j) for x, y in states for i in span for j in span}
        if topology and topology.is_finite:
            left, top, width, height = topology.area
            cells = product(range(left, left + width), range(top, top + height))
        later = {cell: twin(around(states, topology, *cell)) for cell in cells if cell}
        states = {cell: state for cell, state in later.items() if state}
    return states


def around(states, topology, x, y):
    return lambda dx, dy: states.get(inside(topology, x + dx, y + dy), 0)


def inside(topology, x, y):
    """Return the cell that one just past an edge stands for, if any."""
    if not topology or topology.area.holds(x, y):
        return x, y
    if topology.edges == "plane":
        return None
    left, top, width, height = topology.area
    x, y, (twists_x, twists_y), (shift_x, shift_y) = (
        x - left,
        y - top,
        topology.twists,
        topology.shifts,
    )
    if topology.edges == "sphere":
        near = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        x, y = near if near[0] != x and near[1] != y else near[::-1]
    if not 0 <= y < height:
        x = width - 1 - x - shift_x if twists_x else x + (shift_x if y > 0 else -shift_x)
        y %= height
    if not 0 <= x < width:
        y = height - 1 - y - shift_y if twists_y else y + (shift_y if x > 0 else -shift_y)
    return left + x % width, top + y % height


def by_table(table, states=2):
    """Life-like rules, and with more states Generations."""

    def twin(at):
        block = "".join(str(int(at(x, y) == 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
        return faded(at(0, 0), table[int(block, 2)], states)

    return twin


def with_history(table, neighbours):
    """A History rule, such as LifeHistory, of a Life-like rule's table."""
    plain = by_table(table)

    def twin(at):
        state, lives = at(0, 0), plain(lambda x, y: at(x, y) % 2)
        if state == 6:
            return 6
        if state % 2 and any(at(*cell) == 6 for cell in neighbours):
            lives = False
        if state in (3, 4, 5):
            return (5 if state == 5 else 3) if lives else 4
        return 1 if lives else 2 if state else 0

    return twin


def by_counts(reach, shape, itself, survivals, births, states):
    """Larger than Life."""
    is_near = {
        "M": lambda x, y: True,
        "N": lambda x, y: abs(x) + abs(y) <= reach,
        "C": lambda x, y: x * x + y * y < (reach + 0.5) ** 2,
        "+": lambda x, y: not x or not y,
    }[shape]
    square = product(range(-reach, reach + 1), repeat=2)
    near = [(x, y) for x, y in square if is_near(x, y) and (itself or x or y)]

    def twin(at):
        count = sum(at(x, y) == 1 for x, y in near)
        return faded(at(0, 0), count in (survivals if at(0, 0) else births), states)

    return twin


def faded(state, lives, states):
    if state <= 1 and lives:
        return 1
    return (state + 1) % states if state else 0


def by_lines(lines, variables, neighbours, symmetry):
    """A rule table. Each line is a list of states and names, and the first that matches wins."""

    def twin(at):
        ring = [at(*cell) for cell in neighbours]
        for *wanted, result in lines:
            found = [
                bindings(wanted, [at(0, 0), *image], variables) for image in images(ring, symmetry)
            ]
            if outcomes := [each.get(result, result) for each in found if each is not None]:
                return min(outcomes)
        return at(0, 0)

    return twin


def images(ring, symmetry):
    if symmetry == "permute":
        return set(permutations(ring))
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    mirrored = ring[::-1] if len(ring) == 2 else [ring[0], *ring[:0:-1]]
    rings = [ring, mirrored] if "reflect" in symmetry else [ring]
    return [each[n:] + each[:n] for each in rings for n in range(0, len(ring), len(ring) // turns)]


def bindings(wanted, states, variables):
    bound = {}
    for word, state in zip(wanted, states, strict=True):
        if state not in variables.get(word, [word]) or bound.setdefault(word, state) != state:
            return None
    return bound
