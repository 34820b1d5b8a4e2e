"""A class as its teacher sees it: each pupil's name, world and progress, and who is stuck."""

import time
from base64 import b64encode
from dataclasses import dataclass
from itertools import chain, count

from domain.words import counted
from webapp.classes.looks import Glance
from webapp.lessons.lesson import Question
from webapp.live.server.registry import Runs
from webapp.storage import Item
from webapp.storage.classes import Pupil, SchoolClass
from webapp.storage.progress import LessonProgress
from webapp.worlds.world import Json

STUCK_AFTER_TRIES = 2
STUCK_AFTER_SECONDS = 180


@dataclass(frozen=True)
class Entry:
    """One pupil of a class."""

    pupil: Pupil
    name: str  # numbered, if an earlier pupil has the same
    progress: LessonProgress
    worlds: list[Item]  # the one that they are at comes first
    idle_seconds: float | None  # None while they are away

    @property
    def world(self) -> Item | None:
        return self.worlds[0] if self.worlds else None


def roster(class_id: str, runs: Runs) -> list[Entry]:
    storage = runs.storage
    worlds, taken, entries = storage.classes.worlds(class_id), set[str](), []
    for pupil in storage.classes.pupils(class_id):
        names = chain([pupil.name], (f"{pupil.name} ({number})" for number in count(2)))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        entries.append(_entry(pupil, name, worlds.get(pupil.id, []), runs))
    return entries


def _entry(pupil: Pupil, name: str, worlds: list[Item], runs: Runs) -> Entry:
    progress = runs.storage.progress.of(pupil.id)
    for world in worlds:
        if (run := runs.in_memory(world)) and run.attending_pages:
            idle = min(time.monotonic() - run.last_handled, time.time() - progress.updated)
            others = [other for other in worlds if other is not world]
            return Entry(pupil, name, progress, [world, *others], idle)
    return Entry(pupil, name, progress, worlds, None)


def card_of(
    entry: Entry, seen: Glance | None, school_class: SchoolClass, questions: list[Question]
) -> Json:
    """Describe a pupil for the class page."""
    question = present_question(entry.progress, questions)
    is_finished = bool(questions) and question is None
    return {
        "id": entry.pupil.id,
        "name": entry.name,
        "givenName": entry.pupil.name,
        "world": entry.world and {"id": entry.world.id, "kind": entry.world.kind},
        "isAway": entry.idle_seconds is None,
        "time": seen and str(seen.time),
        "picture": seen and b64encode(seen.png).decode(),
        "question": question and {"number": 1 + questions.index(question), "words": question.words},
        "isFinished": is_finished,
        "stuck": [
            *_wrong_tries(entry.progress, questions),
            *([f"Code error. {seen.code_error}"] if seen and seen.code_error else []),
            *([] if is_finished or school_class.is_paused else _long_pause(entry)),
        ],
    }


def present_question(progress: LessonProgress, questions: list[Question]) -> Question | None:
    """Find the first question still to do, from the one last answered on, and then from the top."""
    keys = [question.key for question in questions]
    answered = [key for key in progress.answers if key in keys]
    start = keys.index(answered[-1]) if answered else 0
    for question in questions[start:] + questions[:start]:
        answer = progress.answers.get(question.key)
        if answer is None or answer.is_right is False:
            return question
    return None


def _wrong_tries(progress: LessonProgress, questions: list[Question]) -> list[str]:
    for number, question in reversed([*enumerate(questions, 1)]):
        answer = progress.answers.get(question.key)
        if answer and answer.is_right is False and answer.wrong_tries >= STUCK_AFTER_TRIES:
            return [f"{answer.wrong_tries} wrong tries at question {number}"]
    return []


def _long_pause(entry: Entry) -> list[str]:
    if entry.idle_seconds is None or entry.idle_seconds < STUCK_AFTER_SECONDS:
        return []
    return [f"Nothing done for {counted(int(entry.idle_seconds // 60), 'minute')}"]
