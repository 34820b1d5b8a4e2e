"""A pattern that is run in place, with the population of every generation.

Cells go in and out as arrays of x, y.
"""

import numpy as np

from domain.game_of_life.engines.matrix.matrix import cells_of_words
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.sparse import kernel
from domain.game_of_life.engines.sparse.instructions import CORE, PATCH
from domain.game_of_life.engines.sparse.kernel import AWAKE, MADE, STEPS, WORK, Cores, Integers
from domain.game_of_life.engines.sparse.patches import STEP, Words
from domain.progress import Poll

FIRST_ROOM = 64
BYTES_OF_A_CORE = 544
WORK_BETWEEN_REPORTS = 2**17


class NoRoom(Exception):
    """The pattern has spread over more cores than its memory holds."""


class Tracker:
    def __init__(self, cells: Integers, rule: Program, most_bytes: int) -> None:
        self._rule, self._most_bytes = rule, most_bytes
        self._cores = _empty(FIRST_ROOM)
        while (planted := kernel.plant(self._cores, np.ascontiguousarray(cells))) < len(cells):
            cells = cells[planted:]
            self._grow()

    @property
    def work(self) -> int:
        """How many steps of single cores it has taken."""
        return int(self._cores.counters[WORK])

    def run(self, generations: int, report: Poll) -> Integers:
        """Go on by a multiple of 4. Returns the populations, beginning with the present one."""
        populations, done = np.empty(generations // STEP * STEP, np.int64), 0
        while done < len(populations):
            report()
            counters = self._cores.counters
            if counters[MADE] + 8 * counters[AWAKE] > len(self._cores.places):
                self._grow()
            rest = populations[done:]
            done += kernel.run(self._cores, self._rule, rest, WORK_BETWEEN_REPORTS)
        return populations

    def cells(self) -> Integers:
        turn = self._cores.counters[STEPS] % 2
        return self._listed(self._cores.cells.reshape(-1, 2, PATCH)[:, turn])

    def envelope(self) -> Integers:
        """Return every cell that has lived so far."""
        return self._listed(self._cores.envelope.reshape(-1, PATCH))

    def _listed(self, patches: Words) -> Integers:
        core, row = np.nonzero(patches[: self._cores.counters[MADE]])
        x, y = self._cores.places[core].T * CORE
        return cells_of_words(patches[core, row], x, y + row)

    def _grow(self) -> None:
        room = 2 * len(self._cores.places)
        if room * BYTES_OF_A_CORE > self._most_bytes:
            raise NoRoom
        old, self._cores = self._cores, _empty(room)
        for name in set(Cores._fields) - {"slots"}:
            kept = getattr(old, name)
            getattr(self._cores, name)[tuple(map(slice, kept.shape))] = kept
        kernel.fill_slots(self._cores)


def _empty(room: int) -> Cores:
    return Cores(
        cells=np.zeros(2 * room * PATCH, np.uint32),
        envelope=np.zeros(room * PATCH, np.uint32),
        populations=np.zeros((room, STEP), np.int64),
        places=np.zeros((room, 2), np.int64),
        links=np.zeros((room, 9), np.int64),
        due=np.zeros(room, np.int64),
        awake=np.zeros((2, room), np.int64),
        slots=np.zeros(2 * room, np.int64),
        totals=np.zeros(STEP, np.int64),
        counters=np.array([1, 0, 0, 0], np.int64),
        scratch=np.zeros(3 * kernel.SCRATCH_STRIP + 2 * PATCH, np.uint32),
    )
