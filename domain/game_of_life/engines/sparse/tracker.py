"""A pattern that is run in place, with the population of every generation.

Cells go in and out as arrays of x, y.
"""

from collections.abc import Callable

import numpy as np

from domain.game_of_life.engines.matrix.matrix import CellWords, cells_of_words
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.sparse import kernel
from domain.game_of_life.engines.sparse.instructions import CORE, HALO, PATCH
from domain.game_of_life.engines.sparse.kernel import (
    AWAKE,
    MADE,
    NEVER,
    STEPS,
    WANTED,
    WORK,
    Cores,
    Integers,
    Log,
)
from domain.game_of_life.engines.sparse.patches import STEP, Words
from domain.progress import Poll

FIRST_ROOM, LARGEST_FIRST_ROOM = 64, 2048
WORDS_IN_A_CORE = 2
BYTES_OF_A_CORE = 544
CACHE_LINE = 64  # bytes
WORK_BETWEEN_REPORTS = 2**17
LONGEST_LOG = 2**12  # entries, unless the pattern's first two steps need more


class NoRoom(Exception):
    """The pattern has spread over more cores than its memory holds."""


class Tracker:
    def __init__(
        self,
        cells: Integers | CellWords,
        rule: Program,
        most_bytes: int,
        *,
        keeps_envelope: bool = True,
    ) -> None:
        self._rule, self._most_bytes, self._keeps_envelope = rule, most_bytes, keeps_envelope
        if not isinstance(cells, CellWords):
            cells = CellWords(np.ones(len(cells), np.uint64), *cells.T.copy())
        words, x, y = cells.words.astype(np.uint64, copy=False), cells.x, cells.y
        self._cores = _empty(_first_room(len(words), most_bytes), keeps_envelope)
        while (planted := kernel.plant(self._cores, words, x, y)) < len(words):
            words, x, y = words[planted:], x[planted:], y[planted:]
            self._grow()
        kernel.wake_planted(self._cores)

    @property
    def work(self) -> int:
        """How many steps of single cores it has taken."""
        return int(self._cores.counters[WORK])

    @property
    def nbytes(self) -> int:
        return len(self._cores.places) * BYTES_OF_A_CORE

    @property
    def cores_made(self) -> int:
        return int(self._cores.counters[MADE])

    @property
    def cores_in_use(self) -> int:
        """How many cores have cells."""
        return int(np.count_nonzero(self._cores.populations[: self.cores_made]))

    def run(self, generations: int, report: Poll) -> Integers:
        """Go on by a multiple of 4. Returns the populations, beginning with the present one."""
        populations, done = np.empty(generations // STEP * STEP, np.int64), 0
        while done < len(populations):
            report()
            self._make_room_for_a_step()
            rest = populations[done:]
            done += kernel.run(self._cores, self._rule, rest, WORK_BETWEEN_REPORTS, _NO_LOG)
        return populations

    def run_with_log(self, generations: int) -> tuple[Integers, Log]:
        """Go on by at least 4 generations and at most so many, and log the cells of all of them."""
        self._make_room_for_a_step()
        steps, awake = generations // STEP, int(self._cores.counters[[AWAKE, WANTED]].sum())
        in_steps = max(2 * awake, min(steps * (awake + awake // 4 + 2), LONGEST_LOG))
        log = _empty_log(self.cores_in_use + in_steps, steps)
        populations = np.empty(steps * STEP, np.int64)
        kernel.begin_log(self._cores, log)
        return populations[: kernel.run(self._cores, self._rule, populations, NEVER, log)], log

    def cells(self) -> Integers:
        turn = self._cores.counters[STEPS] % 2
        return self._listed(self._cores.cells.reshape(-1, 2, PATCH)[:, turn])

    def envelope(self) -> Integers:
        """Return every cell that has lived so far."""
        return self._listed(self._cores.envelope.reshape(-1, PATCH))

    def _listed(self, patches: Words) -> Integers:
        return cells_of_words(*words_of(patches[: self.cores_made], self._cores.places))

    def _make_room_for_a_step(self) -> None:
        while self.cores_made + self._cores.counters[WANTED] > len(self._cores.places):
            self._grow()

    def _grow(self) -> None:
        room = 2 * len(self._cores.places)
        if room * BYTES_OF_A_CORE > self._most_bytes:
            raise NoRoom
        old, self._cores = self._cores, _empty(room, self._keeps_envelope)
        for name in set(Cores._fields) - {"slots"}:
            kept = getattr(old, name)
            getattr(self._cores, name)[tuple(map(slice, kept.shape))] = kept
        kernel.fill_slots(self._cores)


def words_of(patches: Words, places: Integers) -> CellWords:
    """List the rows that have cells, of some patches whose cores are at these places."""
    patch, row = np.nonzero(patches)
    x, y = places[patch, 0] * CORE - HALO, places[patch, 1] * CORE - HALO + row
    return CellWords(patches[patch, row], x, y)


def _first_room(words: int, most_bytes: int) -> int:
    """Guess at the cores that some words will need, as a power of two."""
    wanted = min(words // WORDS_IN_A_CORE, LARGEST_FIRST_ROOM, most_bytes // BYTES_OF_A_CORE)
    return 1 << max(wanted, FIRST_ROOM).bit_length() - 1


def _empty(room: int, keeps_envelope: bool) -> Cores:
    return Cores(
        cells=_room_for_patches(2 * room, np.zeros),
        envelope=_room_for_patches(room if keeps_envelope else 0, np.zeros),
        populations=np.zeros(room, np.int64),
        places=np.zeros((room, 2), np.int64),
        links=np.zeros((room, 9), np.int32),
        due=np.zeros(room, np.int64),
        last_logged=np.full(room, -1),
        awake=np.zeros((2, room), np.int64),
        wanted=np.empty(8 * room, np.int32),
        slots=np.zeros(2 * room, np.int64),
        totals=np.zeros(STEP, np.int64),
        counters=np.array([1, 0, 0, 0, 0, 0], np.int64),
    )


def _empty_log(room: int, steps: int) -> Log:
    patches, entries = _room_for_patches(room, np.empty), np.empty((room, 3), np.int64)
    return Log(patches, entries, np.empty(steps, np.int64))


def _room_for_patches(count: int, allocate: Callable[..., Words]) -> Words:
    """Allocate patches at the start of a line of the processor's cache, where they load faster."""
    words = allocate(count * PATCH + CACHE_LINE, np.uint32)
    return words[-words.ctypes.data % CACHE_LINE // words.itemsize :][: count * PATCH]


_NO_LOG = _empty_log(0, 0)
