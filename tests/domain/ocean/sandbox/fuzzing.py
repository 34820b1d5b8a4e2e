"""Random instructions and mutated texts, neither of which may harm the machine or its ocean.

A slip shows as a crash or a broken ocean, and at once when NUMBA_BOUNDSCHECK=1.
"""

import random
import re

import numpy as np

from domain.errors import InputError
from domain.ocean import CodeError, Simulation, scenario_of_code
from domain.ocean.model.arrays import BORDER, NOBODY, WATER
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox import machine
from tests.domain.ocean.sandbox.texts import EVERYTHING, SHIPPED

TINY = {"width": 16, "height": 10}
ODD_NUMBERS = [0, 1, -1, 2, 8, 63, 64, 511, 512, 2**20, -(2**20), 2**31 - 1, -(2**31)]
ODD_WORDS = "None self Prey 0 -1 10**9 1e308 [] () '' self.ocean self.cell super() True not".split()  # noqa: SIM905


def tiny_run(code, seed):
    scenario = scenario_of_code(code)
    counts = {f"{name}.count": 8 for name in scenario.species}
    return Simulation(scenario.with_settings(TINY | counts), seed)


def assert_whole(engine):
    """Check that the map and the list of objects agree."""
    world, objects = engine.world, engine.objects
    slots = np.flatnonzero(objects["species"] != NOBODY)
    assert np.array_equal(world.grid[objects["cell"][slots]], objects["species"][slots])
    assert np.array_equal(world.occupant[objects["cell"][slots]], slots)
    assert np.isin(world.grid, [WATER, BORDER], invert=True).sum() == len(slots)


def run_random_instructions(seed, starts=200):
    """Run random instructions on random values, and count the reasons for which they stop."""
    draws, run = np.random.default_rng(seed), tiny_run(EVERYTHING, seed)
    run.advance(2)
    sandbox, stops = run._running.python, np.zeros(at.MALFORMED + 1, int)
    sandbox.bind_arrays(more=50)
    code = draws.integers(0, 12, (256, at.INSTRUCTION_SIZE), np.int32)
    code[:, 0], code[:, 5] = draws.integers(0, at.WRITE + 2, 256), draws.integers(0, 256, 256)
    is_odd = draws.random(code.shape) < 0.05
    code[is_odd] = draws.choice(ODD_NUMBERS, is_odd.sum())
    memory = sandbox.memory
    memory.machine = memory.machine._replace(code=code.ravel())
    for _ in range(starts):
        state = memory.state
        pointers = draws.integers(at.HEAP, state[at.FREE], 4)
        bits = [*ODD_NUMBERS, *range(40), *pointers, *draws.integers(-(2**63), 2**63 - 1, 4)]
        for register in range(at.STACK + 1, at.STACK + 14):
            kind = draws.choice([at.INT, at.FISH, at.CELL, draws.integers(0, at.MOVED + 2)])
            memory[register] = kind, bits[draws.integers(len(bits))]
        state[[at.COUNTER, at.BASE, at.DEPTH]] = draws.integers(256), at.STACK + 1, 0
        state[[at.FUEL, at.SPARE_FUEL, at.TURN_FUEL]] = draws.choice([5, 2000]), 0, 2000
        stops[machine.run(memory.machine)] += 1
    assert_whole(sandbox.engine)
    try:
        memory.collect()
    except CodeError:
        stops[at.NEEDS_MEMORY] += 1
    return stops


def mutated(text, draws):
    """Drop, repeat or replace a few of a text's words, numbers or lines."""
    for _ in range(draws.randint(1, 2)):
        pattern = draws.choice([r"[A-Za-z_][\w.]*", r"\w+", r"\d+", r"[-+*/<>=]+", r"(?m)^ +.*\n"])
        if parts := [*re.finditer(pattern, text)]:
            part, other = draws.choice(parts), draws.choice(parts)[0]
            new = draws.choice([other, other, other, draws.choice(ODD_WORDS), ""])
            text = text[: part.start()] + new + text[part.end() :]
    return text


def run_mutated_text(seed):
    """Run a mutated text, save it and go on, and say how far it came."""
    draws = random.Random(seed)
    text = mutated(draws.choice([EVERYTHING, draws.choice([*SHIPPED.values()])]), draws)
    try:
        run = tiny_run(text, seed)
    except (CodeError, InputError):
        return "refused"
    try:
        run.advance(10, keep_going=True)
    except CodeError:
        assert_whole(run._running.engine)
        return "stopped"
    assert np.array_equal(Simulation.from_bytes(run.to_bytes()).map, run.map)
    return "ran"
