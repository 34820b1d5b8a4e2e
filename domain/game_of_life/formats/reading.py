"""What every reader shares: the text, the facts found in it so far, and errors with a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.board import Board, Store
from domain.game_of_life.engines.layers import members
from domain.game_of_life.errors import PatternError
from domain.game_of_life.formats.limits import MAX_COMMENTS, MAX_DIGITS
from domain.game_of_life.formats.rule_files import RuleFiles
from domain.game_of_life.geometry import Rect
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules import history
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.rule import Rule, RuleError
from domain.game_of_life.rules.spellings import marked_states
from domain.game_of_life.rules.transition import MOST_STATES
from domain.game_of_life.trails import (
    has_trails,
    history_rule,
    live_cells,
    population,
    why_no_trails,
)
from domain.words import quoted

LIFE = Rule.parse("B3/S23")
LINE = re.compile(r"\S.*")
INTEGER = re.compile(r"[-+]?[0-9]+")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

# What History keeps of each state of Super. Its 7 and 8 are a second kind of marked cell.
AS_HISTORY = np.where(np.arange(MOST_STATES) % 2, history.LIVE, history.TRAIL)
AS_HISTORY[:9] = *range(history.STATES), history.MARKED_LIVE, history.MARKED_DEAD
MARKED_LAYERS = np.ascontiguousarray(members(history.STATES)[:, AS_HISTORY])


@dataclass
class Reading:
    """A text being read. A reader fills it in, and returns the cells for `finished` to place."""

    text: str
    store: Store | None
    offset: int = 0  # where in the text the reader is; errors name this line
    end: int = field(init=False)  # where the pattern ends, and its afterword begins
    rule: Rule = LIFE
    chosen_rule: Rule | None = None  # the caller's, which takes the place of the text's
    chooses_trails: bool = False  # the caller's rule is one such as LifeHistory
    rule_files: RuleFiles = field(default_factory=RuleFiles)
    marked_states: int | None = None  # of a rule such as LifeHistory, where odd states are alive
    states_seen: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(MOST_STATES, np.bool_))
    loose_size: tuple[int, int] | None = None  # the size of a pattern that is given no position
    takes_free_cells: bool = False  # the text is a template, in which they are written as ?
    free_cells: Board | None = None
    frame: Rect | None = None  # the box that the text draws, with its dead and free cells
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    generation: int = 0
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.end = len(self.text)

    def lines(self, start: int = 0, end: int | None = None) -> Iterator[str]:
        """Yield the lines that are not empty, stripped."""
        for line in LINE.finditer(self.text, start, self.end if end is None else end):
            self.offset = line.start()
            yield line[0].rstrip()

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def offset_of_line(self, number: int) -> int:
        """Find where a line begins, counting from 1, or the end of the text if there is none."""
        starts = chain([0], (line_end.end() for line_end in re.finditer("\n", self.text)))
        return next(islice(starts, number - 1, None), len(self.text))

    def error(self, cause: str) -> PatternError:
        return PatternError(cause, line=self.line_at(self.offset))

    def integer(self, word: str) -> int:
        if not INTEGER.fullmatch(word):
            raise self.error(f"{quoted(word)} is not a whole number")
        if len(word) > MAX_DIGITS:
            raise self.error(f"a number may have at most {MAX_DIGITS:,} digits")
        return int(word)

    def set_generation(self, word: str) -> None:
        self.generation = self.integer(word)
        if self.generation < 0:
            raise self.error(f"the generation {quoted(word)} is negative")

    def set_rule(self, spelling: str) -> None:
        try:
            self.rule = self.rule_files.rule(spelling)
        except RuleError as error:
            if self.chosen_rule is None:
                raise self.error(str(error)) from None
            self.rule = self.chosen_rule
            return
        self.marked_states = states_with_marks(spelling, self.rule)

    def choose_rule(self, spelling: Rule | str) -> None:
        """Take the caller's rule, which counts as if the text had named it."""
        self.chosen_rule = self.rule_files.adopted(spelling)
        if isinstance(spelling, str):
            self.marked_states = states_with_marks(spelling, self.chosen_rule)
            self.chooses_trails = self.marked_states is not None

    @property
    def states(self) -> int:
        """The number of states that the text may use."""
        return self.marked_states or self._widest_rule.states

    @property
    def layers(self) -> NDArray[np.bool_]:
        """The table [layer, state] of which states of the text each layer of the board holds."""
        return MARKED_LAYERS if self.marked_states else members(self.states)

    @property
    def _widest_rule(self) -> Rule:
        return max(self.rule, self.chosen_rule or self.rule, key=lambda rule: rule.states)

    def board_of(self, layers: list[Board]) -> Board:
        rule = history_rule(LIFE) if self.marked_states else self._widest_rule.unbounded()
        return Board.from_layers(layers, rule)

    def add_comment(self, comment: str) -> None:
        if len(self.comments) == MAX_COMMENTS:
            raise self.error(f"a file may have at most {MAX_COMMENTS:,} lines of comment")
        self.comments.append(comment)

    def add_note(self, line: str) -> None:
        """Take in a line such as `#N name`, `#O author` or `#C comment`."""
        tag, words = line[:2], line[2:].strip()
        if tag == "#N" and not self.name:
            self.name = words
        elif tag == "#O" and not self.author:
            self.author = words
        else:
            self.add_comment(words if tag in ("#C", "#c", "#D", "#N", "#O") else line[1:].strip())

    def add_labelled(self, comment: str) -> None:
        """Take in a comment that may be `Name: ...` or `Author: ...`."""
        label, _, words = comment.partition(":")
        if label.lower() == "name" and not self.name:
            self.name = words.strip()
        elif label.lower() == "author" and not self.author:
            self.author = words.strip()
        else:
            self.add_comment(comment)

    def _warn_of_kept_marks(self, rule: Rule) -> None:
        if (self.marked_states or 0) > history.STATES:
            self.warnings.append(
                f"its Super rule was read as {rule.transition}, which keeps the marks of"
                " states 2 to 6: 7 and 8 became 3 and 4, and later ones live cells and trails"
            )
        if self.states_seen[history.BOUNDARY]:
            self.warnings.append(
                "it has boundary cells (state 6, F), which kill what touches them; Identify, the"
                " census and Find see only the live cells, which may run differently alone"
            )

    def _warn_of_lost_states(self, rule: Rule) -> None:
        if not self.marked_states:
            if self.states_seen[rule.states :].any():
                last = rule.states - 1
                self.warnings.append(f"{rule} has no states past {last}, so those became {last}")
        elif self._keeps_trails(rule):
            return
        elif self.states_seen[history.BOUNDARY]:
            self.warnings.append(
                "the marks were dropped, and the boundary cells (state 6, F), where nothing can be"
                " born, were read as plain dead cells, so the pattern may run differently"
            )
        elif self.states_seen[2:].any():
            self.warnings.append(
                "the marks of its History or Super rule were dropped: only the live cells were kept"
            )

    def warn_of_cut(self, sign: str) -> None:
        self.warnings.append(f"the text may have been cut off: {sign}")

    def empty_board(self) -> Board:
        return Board(store=self.store)

    def finished(self, cells: Board) -> Pattern:
        rule = self.chosen_rule or self.rule
        placed = self._placed(cells, rule)
        if self._keeps_trails(rule):
            plain = placed if has_trails(placed) else placed.with_rule(LIFE)
            board = plain.with_rule(history_rule(rule))
            self._warn_of_kept_marks(board.rule)
        else:
            board = live_cells(placed).with_rule(rule).at_generation(self.generation)
        self._warn_of_lost_states(rule)
        if rule.topology and (dropped := population(cells) - population(board)):
            lost = "1 cell was" if dropped == 1 else f"{dropped:,} cells were"
            self.warnings.append(f"{lost} outside the {rule.topology.measures} board and dropped")
        name, author, *comments = map(one_line, [self.name, self.author, *self.comments])
        warnings = tuple(dict.fromkeys(self.rule_files.warnings + self.warnings))
        pattern = Pattern(board, name, author, tuple(comments), self.generation, warnings)
        return pattern.with_board(board)

    def _keeps_trails(self, rule: Rule) -> bool:
        is_wanted = self.chooses_trails if self.chosen_rule else self.marked_states
        return bool(is_wanted) and not why_no_trails(rule)

    def _placed(self, cells: Board, rule: Rule) -> Board:
        """Centre a pattern with no position on a bounded board if its size fits, as Golly does."""
        if rule.topology is None or self.loose_size is None:
            return cells
        (width, height), area = self.loose_size, rule.topology.area
        if 0 < width <= area.width and 0 < height <= area.height:
            return cells.shifted(-(width // 2), -(height // 2))
        return cells.shifted(*rule.topology.corner)


def states_with_marks(spelling: str, rule: Rule) -> int | None:
    """Count the states of a rule such as LifeHistory, unless a rule file has taken its name."""
    return marked_states(spelling) if isinstance(rule.transition, LifeLike) else None


def one_line(words: str) -> str:
    """Replace whatever could end a line or steer a terminal with spaces."""
    return CONTROL.sub(" ", words).strip()
