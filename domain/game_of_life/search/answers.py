"""What a search comes to, how it is said, and the engine's check of every figure."""

from dataclasses import dataclass
from typing import Literal

from domain.errors import TidelifeError
from domain.game_of_life.analysis import apgcode
from domain.game_of_life.analysis.periods import at_the_origin
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.search.problem import Problem
from domain.words import as_sentence, counted

Status = Literal["found", "impossible", "timed-out"]


@dataclass(frozen=True)
class Answer:
    """What a search found. After a timeout it holds the best figure, or the list, so far."""

    problem: Problem
    status: Status
    patterns: tuple[Board, ...] = ()
    is_proved_best: bool = False
    is_whole_list: bool = False
    is_garden_of_eden: bool = False
    is_another: bool = False  # some figures were left out
    warnings: tuple[str, ...] = ()  # what was doubtful in the text that was given

    def describe(self) -> str:
        asked = self.problem.describe()
        if self.is_garden_of_eden:
            return (
                "With empty cells round it to fill {}x{}, it is a Garden of Eden: "
                "it has no parent, whatever lies beyond them."
            ).format(*self.problem.box[2:])
        if self.status == "impossible" and self.is_another:
            return f"There is no other {asked}, but for shifted, turned and mirrored copies."
        if self.status == "impossible":
            return f"There is no {asked}.{self._why_not()}"
        if not self.patterns:
            return f"Time ran out. No {asked} was found, nor shown to be impossible."
        return as_sentence(f"found: {_article(asked)} {asked}. {self._how_many()}")

    @property
    def overcrowded(self) -> list[Cell]:
        """The given cells that rule out a still life in Life, by having over three neighbours."""
        problem = self.problem
        if problem.kind != "still-life" or str(problem.rule) != LIFE:
            return []
        blocks = {cell: Rect(*cell, 1, 1).grown(1).cells() for cell in sorted(problem.alive)}
        return [cell for cell, block in blocks.items() if len(problem.alive & {*block}) > 4]

    def _why_not(self) -> str:
        if self.problem.kind == "parent":
            return " That does not make it a Garden of Eden."
        if not (count := len(self.overcrowded)):
            return ""
        who = "One of them has" if count == 1 else f"{count} of them have"
        return f" {who} over 3 neighbours already, and so must die."

    def _how_many(self) -> str:
        cells = counted(self.patterns[0].count(), "cell")
        figures = f"{len(self.patterns):,}"
        proved = "proved best of the rest" if self.is_another else "proved best"
        verdict = proved if self.is_proved_best else "the best so far"
        count = f"{cells}, {verdict}" if self.problem.goal else cells
        if self.is_whole_list:
            each = f", each of {count}" if self.problem.goal else ""
            return f"Without turned and mirrored copies, that makes {figures} in all{each}"
        return f"There are {figures} so far" if len(self.patterns) > 1 else f"It has {count}"


def checked(cells: frozenset[Cell], problem: Problem) -> list[Board]:
    """Have the engine confirm all that was asked of a figure, and return its generations."""
    boards = [Board(*cells, rule=problem.rule).at_generation(problem.phase)]
    for _ in range(max(problem.period, problem.conditions.generations - 1)):
        boards.append(boards[-1].next_generation())
    *life, last = boards[: problem.period + 1]
    fits = all(board.bounds and problem.box.covers(board.bounds) for board in life)
    keeps_given = problem.alive <= cells and not problem.dead & cells
    keeps_given &= problem.conditions.are_met(lambda at: boards[at[0]][at[1:]], problem.period)
    has_count = problem.cells in (None, len(cells))
    if not (fits and keeps_given and has_count and _ends_rightly(life, last, problem)):
        raise TidelifeError(f"The engine finds that this is no {problem.describe()}.")
    return life


def _ends_rightly(life: list[Board], last: Board, problem: Problem) -> bool:
    if problem.kind == "parent":
        return set(last) - problem.free_in_child == problem.child
    return last == life[0].shifted(*problem.move) and len({*map(at_the_origin, life)}) == len(life)


def name_up_to_copies(life: list[Board], problem: Problem) -> str:
    """Return a name that a figure shares with its shifted, turned and flipped copies and phases."""
    transition = problem.rule.transition
    phases = life[:1] if problem.kind == "parent" else life[:: transition.phases]
    return min(apgcode.encode(phase, motions=transition.symmetries) for phase in phases)


def _article(words: str) -> str:
    return "an" if words[0] in "aeiou" else "a"
