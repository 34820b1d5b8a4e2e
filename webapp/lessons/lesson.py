"""A lesson that has been read: its text as safe HTML, its prepared worlds and its questions."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.errors import InputError
from webapp.lessons.marking import RightNumber
from webapp.storage import NotFound

LESSON = "lesson"  # the kind of a saved one


class Prose(NamedTuple):
    html: str


class PreparedWorld(NamedTuple):
    kind: str
    name: str
    text: str
    line: int  # of the lesson, on which its block begins


class Question(NamedTuple):
    key: str  # made from its words, so that answers stay with it when other questions are added
    words: str
    html: str
    answer_html: str
    right_number: RightNumber | None
    is_about_ocean: bool

    def is_marked(self, has_own_seed: bool) -> bool:
        """Tell whether an answer can be wrong. An exact number needs the lesson's seed."""
        if self.right_number is None:
            return False
        return self.right_number.has_tolerance or not (has_own_seed and self.is_about_ocean)


class Mistake(NamedTuple):
    line: int
    words: str
    is_fatal: bool = True  # or else the lesson works, with something left out

    @property
    def sentence(self) -> str:
        return f"Line {self.line}: {self.words}"


Part = Prose | PreparedWorld | Question


@dataclass(frozen=True)
class Lesson:
    source: str
    title: str
    parts: tuple[Part, ...]
    ticks: frozenset[str]  # the keys of its tick boxes
    mistakes: tuple[Mistake, ...]

    @property
    def questions(self) -> list[Question]:
        return [part for part in self.parts if isinstance(part, Question)]

    @property
    def worlds(self) -> list[PreparedWorld]:
        return [part for part in self.parts if isinstance(part, PreparedWorld)]

    def shares_an_answer_with(self, other: "Lesson") -> bool:
        own = {(it.words, it.answer_html) for it in self.questions if it.answer_html}
        return any((it.words, it.answer_html) in own for it in other.questions)

    def first_world(self, kind: str | None = None) -> PreparedWorld:
        for world in self.worlds:
            if kind in (None, world.kind):
                return world
        if kind is None:
            raise InputError("This lesson has no prepared world yet, so it cannot be opened.")
        raise NotFound

    def question(self, key: str) -> Question:
        for question in self.questions:
            if question.key == key:
                return question
        raise InputError("The lesson has been changed, and lacks that question. Reload the page.")
