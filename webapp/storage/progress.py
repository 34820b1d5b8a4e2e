"""How far someone has come in a lesson. It is held by a pupil of a class, or else by a world."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from webapp.limits import Refused
from webapp.storage.database import Database
from webapp.storage.items import NotFound

MOST_LETTERS = 100_000  # of all that one holder has typed, with its bookkeeping
PROGRESS_OF_HOLDER = "SELECT json FROM progress WHERE holder = ?"
HOLDER_EXISTS = (
    "SELECT id FROM pupils WHERE id = :holder UNION SELECT id FROM items WHERE id = :holder"
)


class Answer(BaseModel):
    text: str
    is_right: bool | None = None  # None if it is not marked
    wrong_tries: int = 0


class LessonProgress(BaseModel):
    """Answers and drafts go by their question's key, and the latest answer comes last."""

    place: int | None = None  # which of the lesson's blocks is at the top of its panel
    ticks: list[str] = []
    drafts: dict[str, str] = {}  # typed, and not handed in
    answers: dict[str, Answer] = {}
    updated: float = 0


class ProgressStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, holder: str) -> LessonProgress:
        return _progress_in(self._database.read(PROGRESS_OF_HOLDER, holder))

    @contextmanager
    def changing(self, holder: str) -> Iterator[LessonProgress]:
        """Give a holder's progress to be changed. Once the block has ended, it outlasts a kill."""
        with self._database.transaction() as database:
            if not database.execute(HOLDER_EXISTS, {"holder": holder}).fetchall():
                raise NotFound
            progress = _progress_in(database.execute(PROGRESS_OF_HOLDER, [holder]).fetchall())
            yield progress
            progress.updated = time.time()
            if len(text := progress.model_dump_json()) > MOST_LETTERS:
                raise Refused(f"A lesson's answers may have {MOST_LETTERS:,} letters in all.")
            database.execute("INSERT OR REPLACE INTO progress VALUES (?, ?)", [holder, text])

    def copy(self, holder: str, to: str) -> None:
        with self._database.transaction() as database:
            copy = "INSERT INTO progress SELECT ?, json FROM progress WHERE holder = ?"
            database.execute(copy, [to, holder])


def _progress_in(rows: list[tuple[str]]) -> LessonProgress:
    return LessonProgress.model_validate_json(rows[0][0]) if rows else LessonProgress()
