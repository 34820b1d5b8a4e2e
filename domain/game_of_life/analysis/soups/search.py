"""A soup search: the seeds are a root followed by 0, 1, 2 and so on.

Pieces are tallied in order, so the result does not depend on how the search is split, and a saved
search is just a tally and how many soups it covers. The limit on kinds of object bounds its memory:
Life leaves 174 in a million soups, but in a rule such as Vote most soups leave something new.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import NamedTuple

from domain.errors import InputError
from domain.game_of_life.analysis.objects.outcome import Settled, outcome_of
from domain.game_of_life.analysis.soups.batch import Batch, run_batch
from domain.game_of_life.analysis.soups.soup import (
    Bitmaps,
    bitmaps_of,
    board_of_soup,
    check_fit,
    checked_symmetry,
    checked_text,
    soup_rule,
)
from domain.game_of_life.analysis.soups.tally import SoupTally, greatest_first
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.rule_file import RuleFile
from domain.jobs import as_finished
from domain.progress import CancelFlag, Progress

MOST_SOUPS = 10**12
LONGEST_ROOT = 80
SOUPS_IN_A_PIECE = 2000
SOUPS_IN_A_SLOW_PIECE = 250  # in other rules, or with symmetry
LONGEST_LIVED_TOLD = 10
AGE_MARGIN = 96  # generations: a rough age is that of a survey, and those are 48 apart


class Lifespan(NamedTuple):
    seed: str
    settles_at: int


@dataclass(frozen=True)
class SoupSearch:
    root: str
    count: int
    rule: str = LIFE
    symmetry: str = "C1"
    rule_file: str = ""  # the text of the rule, if it has one, so that any machine can run it
    fills_quarters: bool = True  # false for the D4_x soups of a search saved in version 1

    def __post_init__(self) -> None:
        checked_text(self.root, "root", LONGEST_ROOT)
        if type(self.count) is not int or not 1 <= self.count <= MOST_SOUPS:
            raise InputError(f"a search has from 1 to {MOST_SOUPS:,} soups")
        rule = soup_rule(self.rule_file or self.rule)
        object.__setattr__(self, "rule", str(rule))
        if isinstance(rule.transition, RuleFile):
            object.__setattr__(self, "rule_file", rule.transition.text)
        object.__setattr__(self, "symmetry", checked_symmetry(self.symmetry))
        check_fit(rule, self.symmetry)

    def parsed_rule(self) -> Rule:
        return Rule.parse(self.rule_file or self.rule)

    def seed(self, number: int) -> str:
        return f"{self.root}{number}"

    def bitmaps(self, numbers: Iterable[int]) -> Bitmaps:
        return bitmaps_of(map(self.seed, numbers), self.symmetry, self.fills_quarters)

    def soup(self, number: int) -> Board:
        return board_of_soup(self.bitmaps([number])[0], self.parsed_rule())

    def batches(
        self, start: int = 0, executor: Executor | None = None, progress: Progress | None = None
    ) -> Iterator[Batch]:
        """Yield the batches in order from soup `start`, so one number tells how far a search is."""
        firsts, early = range(start, self.count, self._piece_size), {}
        for batch in as_finished(self._batch, firsts, executor, progress):
            early[batch.first] = batch
            while start in early:
                yield early.pop(start)
                start += self._piece_size

    @property
    def _piece_size(self) -> int:
        is_plain = (self.rule, self.symmetry) == (LIFE, "C1")
        return SOUPS_IN_A_PIECE if is_plain else SOUPS_IN_A_SLOW_PIECE

    def _batch(self, first: int, cancel: CancelFlag) -> Batch:
        numbers = range(first, min(first + self._piece_size, self.count))
        return run_batch(first, self.bitmaps(numbers), self.parsed_rule(), cancel)

    def lifespan(self, number: int, rough_age: int) -> int:
        """Return a soup's exact lifespan, or `rough_age` if it is past the census's budget."""
        outcome = outcome_of(self.soup(number))
        return outcome.settles_at if isinstance(outcome, Settled) else rough_age

    def results(self, tally: SoupTally) -> "SoupResults":
        samples = {code: [self.seed(n) for n in soups] for code, soups in tally.samples.items()}
        oldest = exact_lifespans(tally, self.lifespan)
        lifespans = [Lifespan(self.seed(number), age) for number, age in oldest]
        return SoupResults(tally.soups, tally.objects, samples, lifespans)


def exact_lifespans(tally: SoupTally, lifespan: Callable[[int, int], int]) -> list[tuple[int, int]]:
    """Return the longest-lived soups with exact lifespans. Only contenders are measured."""
    leading_ages = (age for _, age in tally.longest_lived[:LONGEST_LIVED_TOLD])
    least = min(leading_ages, default=0) - AGE_MARGIN
    exact = [(number, lifespan(number, age)) for number, age in tally.longest_lived if age >= least]
    return greatest_first(exact)[:LONGEST_LIVED_TOLD]


@dataclass(frozen=True)
class SoupResults:
    soups: int
    objects: dict[str, int]  # by apgcode, the commonest first
    samples: dict[str, list[str]]  # the first few seeds to leave each
    longest_lived: list[Lifespan]


def search_soups(
    root: str,
    count: int,
    rule: Rule | str = LIFE,
    symmetry: str = "C1",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> SoupResults:
    """Count what the soups leave, by default on all local cores. Raises RuleExplodes."""
    file = Rule.parse(rule).transition
    text = file.text if isinstance(file, RuleFile) else ""
    search = SoupSearch(root, count, str(soup_rule(rule)), symmetry, text)
    tallies = (batch.tally() for batch in search.batches(0, executor, progress))
    return search.results(sum(tallies, SoupTally()))
