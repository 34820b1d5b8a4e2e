"""Cutting a periodic cluster into as many parts as will each evolve rightly alone.

Cells that touch, in space or from one generation to the next, are an island. Islands then meet
only at empty cells that stay empty, which may be thanks to their crowding. So a part evolves
rightly alone just if it is never the cause of a birth at such a cell.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from domain.game_of_life.geometry import Cell
from domain.game_of_life.rules.transition import Transition
from domain.progress import Poll

Phases = list[set[Cell]]
Moment = tuple[int, int, int]  # generation, x, y
# At an empty cell: the rule's phase, then each island with a bit for each of its neighbours there
Meeting = tuple[int, tuple[tuple[int, int], ...]]

MOST_CHOICES = 2000  # past these, the search takes the first merger that it finds
CELLS_BETWEEN_REPORTS = 1024


def parts_of(phases: Phases, shift: Cell, rule: Transition, report: Poll) -> list[Phases]:
    """Split a cluster into the parts that each evolve rightly alone.

    `phases` is one period from an even generation. After it the cluster has moved by `shift`.
    """
    island_of = _islands(phases, shift, [(0, 0), *rule.neighbours], report)
    islands = max(island_of.values()) + 1
    if islands == 1:
        return [phases]
    search = _MergerSearch(_meetings(island_of, rule, report), rule, report)
    part_of = search.finest(list(range(islands)))
    parts: dict[int, Phases] = defaultdict(lambda: [set() for _ in phases])
    for (generation, x, y), island in island_of.items():
        parts[part_of[island]][generation].add((x, y))
    return list(parts.values())


def _islands(phases: Phases, shift: Cell, block: list[Cell], report: Poll) -> dict[Moment, int]:
    island_of: dict[Moment, int] = {}
    islands = 0
    for x, y in sorted(phases[0]):
        if (0, x, y) in island_of:
            continue
        island_of[0, x, y] = islands
        unvisited = [(0, x, y)]
        while unvisited:
            for moment in _touching(unvisited.pop(), phases, shift, block):
                if moment not in island_of:
                    island_of[moment] = islands
                    unvisited.append(moment)
                    if len(island_of) % CELLS_BETWEEN_REPORTS == 0:
                        report()
        islands += 1
    return island_of


def _touching(moment: Moment, phases: Phases, shift: Cell, block: list[Cell]) -> Iterator[Moment]:
    now, x, y = moment
    for laps, then in {divmod(now + lapse, len(phases)) for lapse in (-1, 0, 1)}:
        there_x, there_y, alive = x - laps * shift[0], y - laps * shift[1], phases[then]
        for dx, dy in block:
            if (there_x + dx, there_y + dy) in alive:
                yield then, there_x + dx, there_y + dy


def _meetings(island_of: dict[Moment, int], rule: Transition, report: Poll) -> list[Meeting]:
    near: dict[Moment, dict[int, int]] = defaultdict(dict)
    for n, ((generation, x, y), island) in enumerate(island_of.items()):
        for place, (dx, dy) in enumerate(rule.neighbours):
            islands = near[generation, x - dx, y - dy]
            islands[island] = islands.get(island, 0) | 1 << place
        if n % CELLS_BETWEEN_REPORTS == 0:
            report()
    shared = ((moment[0], islands) for moment, islands in near.items() if len(islands) > 1)
    return sorted({(when % rule.phases, tuple(sorted(there.items()))) for when, there in shared})


class _MergerSearch:
    """Tries each way to merge a part that would cause a birth with another part at that cell."""

    def __init__(self, meetings: list[Meeting], rule: Transition, report: Poll) -> None:
        self._meetings, self._rule, self._report = meetings, rule, report
        self._choices_left = MOST_CHOICES

    def finest(self, part_of: list[int]) -> list[int]:
        """Return the part of each island, after the fewest further mergers."""
        best, open_ways = None, [part_of]
        while open_ways and (best is None or self._choices_left > 0):
            part_of = open_ways.pop()
            if best is not None and len(set(part_of)) <= len(set(best)):
                continue
            self._report()
            if mergers := self._fewest_mergers_that_mend_a_fault(part_of):
                self._choices_left -= len(mergers) - 1
                open_ways += [[a if p == b else p for p in part_of] for a, b in mergers]
            else:
                best = part_of
        return best or part_of

    def _fewest_mergers_that_mend_a_fault(self, part_of: list[int]) -> list[tuple[int, int]]:
        fewest: list[tuple[int, int]] = []
        for phase, meeting in self._meetings:
            sums: Counter[int] = Counter()
            for island, neighbours in meeting:
                sums[part_of[island]] += neighbours
            breeding = (part for part, near in sums.items() if self._rule.gives_birth(near, phase))
            faulty = next(breeding, None)
            if faulty is not None and (not fewest or len(sums) <= len(fewest)):
                fewest = [(faulty, other) for other in sums if other != faulty]
                if len(fewest) == 1:
                    break
        return fewest
