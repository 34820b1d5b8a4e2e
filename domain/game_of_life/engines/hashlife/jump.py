"""One HashLife jump, in slices between which the store may collect and others may use it."""

import time
from functools import partial

import numpy as np

from domain.game_of_life.engines.hashlife import kernel
from domain.game_of_life.engines.hashlife.kernel import FINISH, REGROUP
from domain.game_of_life.engines.hashlife.state_tree import EXTRA_LEVELS
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.rules.transition import Transition
from domain.progress import OnProgress

ROUNDS_IN_A_SLICE = 12_000
PAUSE_SECONDS = 1e-4  # Python's locks are not fair: without a pause, no other thread gets a turn
LONGEST_SHORT_STEP = 4
ROOT = REGROUP - 1
CENTRE = 5  # the move that finds the future of the middle one of nine parts
LEVELS_IN_PROGRESS = 12


def jumped(tree: Tree, rule: Transition, phase: int, step: int, report: OnProgress) -> Tree:
    """Return the tree 2**step generations on. `report` is told the fraction done, and may raise."""
    is_short = step <= LONGEST_SHORT_STEP
    if rule.lookup:
        step += EXTRA_LEVELS
    jump = tree.store.build(lambda: _Jump(tree, rule, phase, step))
    try:
        while not jump.work_a_slice():
            fraction = jump.fraction_done()
            report(fraction)
            tree.store.make_room(kernel.ROOM_FOR_A_MOVE, partial(report, fraction), is_short)
            time.sleep(PAUSE_SECONDS)
        return tree.store.build(jump.result)
    finally:
        jump.frames.fill(0)  # a traceback may keep the jump alive, but not its squares


class _Jump:
    def __init__(self, tree: Tree, rule: Transition, phase: int, step: int) -> None:
        # The middle half of the root must hold all that the pattern could reach.
        self.snug_level = tree.level + 2
        self.root_level = max(self.snug_level, step + 3)
        self.store, self.rule, self.step = tree.store, (rule, phase), step
        self.program = program_of(rule, phase)
        self.rounds = max(1, ROUNDS_IN_A_SLICE // rule.slowness)
        self.level = self.root_level + 1
        root = tree.root_at(self.root_level)
        self.held = self.store.hold(np.zeros((self.level + 1, kernel.FRAME_SIZE), np.int32))
        self.frames, self.moves = self.held.numbers, np.zeros(self.level + 1, np.int32)
        self.frames[-1, ROOT], self.moves[-1] = root, ROOT
        self.scratch = np.zeros(kernel.SCRATCH_SIZE, np.int64)

    def work_a_slice(self) -> bool:
        """Run the kernel for a while, and tell whether the jump is done."""
        with self.store.lock:
            stack = self.frames, self.moves, self.scratch, self.level
            task = self.program, self.store.number_of(self.rule), self.step
            self.level = kernel.work(self.store.pool, *stack, *task, self.rounds)
        return self.moves.item(-1) == REGROUP

    def fraction_done(self) -> float:
        """Estimate the share of the generations done, counting each move of a frame alike.

        A frame much larger than the pattern has work in its centre part only, which goes half as
        far in time. So a far jump runs down a chain of such frames, and ends them one by one.
        """
        level, share, fraction = self.root_level, 1.0, 0.0
        while level > max(self.level, self.snug_level) and self.moves.item(level) <= CENTRE:
            if self.moves.item(level) < CENTRE:
                return 0.0
            level, share = level - 1, share / 2
        for move in self.moves[self.level : level + 1][-LEVELS_IN_PROGRESS:].tolist():
            fraction = (move + fraction) / (FINISH + 1)
        return share * fraction

    def result(self) -> Tree:
        return Tree(self.store, self.frames.item(-1, ROOT), self.root_level - 1)
