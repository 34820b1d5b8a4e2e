"""What every reader shares: the text, the facts found in it so far, and errors with a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.game_of_life.board import Board, Store
from domain.game_of_life.formats.limits import MAX_COMMENTS, MAX_DIGITS
from domain.game_of_life.pattern import Pattern, PatternError
from domain.game_of_life.rules.rule import Rule, RuleError

LIFE = Rule.parse("B3/S23")
LINE = re.compile(r"\S.*")
INTEGER = re.compile(r"[-+]?[0-9]+")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
LONGEST_QUOTE = 40


@dataclass
class Reading:
    """A reader fills this in, and returns the cells on the open plane for `finished` to place."""

    text: str
    store: Store | None
    offset: int = 0  # where in the text the reader is; errors name this line
    end: int = field(init=False)  # where the pattern ends, and its afterword begins
    rule: Rule = LIFE
    chosen_rule: Rule | None = None  # the caller's, which takes the place of the text's
    has_history: bool = False  # the states are LifeHistory's, of which the odd ones are alive
    loose_size: tuple[int, int] | None = None  # the size of a pattern that is given no position
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    generation: int = 0
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.end = len(self.text)

    def lines(self, start: int = 0, end: int | None = None) -> Iterator[str]:
        """The lines that are not empty, stripped."""
        for line in LINE.finditer(self.text, start, self.end if end is None else end):
            self.offset = line.start()
            yield line[0].rstrip()

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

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
            self.rule = Rule.parse(spelling)
        except RuleError as error:
            raise self.error(str(error)) from None
        self.has_history = "history" in spelling.lower()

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

    def warn_of_boundary_cells(self) -> None:
        self.warnings.append(
            "LifeHistory's boundary cells (state 6, F), where nothing can be born, were read as"
            " plain dead cells, so the pattern may run differently"
        )

    def warn_of_cut(self, sign: str) -> None:
        self.warnings.append(f"the text may have been cut off: {sign}")

    def warn_of_joining(self, gap: int) -> None:
        self.warnings.append(
            f"there may be more than one pattern: the rows on both sides of line"
            f" {self.line_at(gap)} were read as one"
        )

    def empty_board(self) -> Board:
        return Board(store=self.store)

    def finished(self, cells: Board) -> Pattern:
        rule = self.chosen_rule or self.rule
        board = self._placed(cells, rule).with_rule(rule)
        if rule.area and (dropped := cells.count() - board.count()):
            lost = "1 cell was" if dropped == 1 else f"{dropped:,} cells were"
            self.warnings.append(
                f"{lost} outside the {rule.area.width}x{rule.area.height} board and dropped"
            )
        name, author, *comments = map(one_line, [self.name, self.author, *self.comments])
        return Pattern(board, name, author, tuple(comments), self.generation, tuple(self.warnings))

    def _placed(self, cells: Board, rule: Rule) -> Board:
        """As in Golly, a loose pattern is centred on a bounded board, if its stated size fits."""
        if rule.area is None or self.loose_size is None:
            return cells
        width, height = self.loose_size
        if 0 < width <= rule.area.width and 0 < height <= rule.area.height:
            return cells.shifted(-(width // 2), -(height // 2))
        return cells.shifted(rule.area.x, rule.area.y)


def one_line(words: str) -> str:
    """Words with nothing left in them that could end a line or steer a terminal."""
    return CONTROL.sub(" ", words).strip()


def quoted(words: str) -> str:
    """A piece of a file, short and harmless enough for a message."""
    return repr(words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE] + "...")
