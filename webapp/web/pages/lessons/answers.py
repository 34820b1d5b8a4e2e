"""What a world's page knows of its lesson and its class, and how it hands in answers."""

from dataclasses import dataclass

from flask import Blueprint, request
from pydantic import Field

from domain.errors import InputError
from webapp.lessons.lesson import Lesson, Question
from webapp.lessons.marking import number_in
from webapp.storage import Item
from webapp.storage.classes import Pupil, SchoolClass
from webapp.storage.progress import Answer, LessonProgress
from webapp.web.context import services
from webapp.web.pages.lessons.lookup import is_held_back, lesson_beside
from webapp.web.visitors import owned_item, owns
from webapp.worlds.messages import Message
from webapp.worlds.world import Json

blueprint = Blueprint("answers", __name__)

LONGEST_ANSWER = 2000
blueprint.add_app_template_global(lambda: LONGEST_ANSWER, "longest_answer")


@dataclass(frozen=True)
class Schoolwork:
    """A world with its lesson, if it has one, and its pupil and class, if it is in one."""

    world: Item
    lesson: Lesson | None
    pupil: Pupil | None
    school_class: SchoolClass | None

    @property
    def holder(self) -> str:
        """Whose the progress is. A pupil's is the same in all their worlds of one class."""
        return self.pupil.id if self.pupil else self.world.id

    @property
    def has_own_seed(self) -> bool:
        return self.pupil is not None and self.pupil.seed is not None

    def needed_lesson(self) -> Lesson:
        if self.lesson is None:
            raise InputError("This world no longer has a lesson.")
        return self.lesson


@blueprint.app_template_global()
def schoolwork_of(world: Item) -> Schoolwork:
    classes = services().storage.classes
    pupil = classes.pupil_of(world.id)
    school_class = classes.get(pupil.class_id) if pupil else None
    return Schoolwork(world, lesson_beside(world), pupil, school_class)


@blueprint.get("/api/worlds/<item_id>/schoolwork")
def schoolwork(item_id: str) -> Json:
    """Tell all that can change while a page is open. A mere watcher gets nobody's answers."""
    work = schoolwork_of(services().storage.item(item_id))
    may_read = owns(work.world) or work.pupil is not None
    progress = services().storage.progress.of(work.holder) if may_read else LessonProgress()
    return {
        "name": work.pupil and work.pupil.name,
        "isPaused": work.school_class is not None and work.school_class.is_paused,
        "explanations": _explanations(work),
        "place": progress.place,
        "ticks": progress.ticks,
        "drafts": progress.drafts,
        "answers": {key: _as_json(answer) for key, answer in progress.answers.items()},
    }


def _explanations(work: Schoolwork) -> dict[str, str]:
    """Give the lesson's own answers as HTML, by question, unless they are held back."""
    if work.lesson is None:
        return {}
    shown = work.school_class.shows_answers if work.school_class else not is_held_back(work.lesson)
    if not shown:
        return {}
    return {it.key: it.answer_html for it in work.lesson.questions if it.answer_html}


class HandedIn(Message):
    question: str = Field(max_length=64)
    answer: str = Field(max_length=LONGEST_ANSWER)


@blueprint.post("/api/worlds/<item_id>/answer")
def hand_in(item_id: str) -> Json:
    """Mark an answer and store it. It is safe from a killed server before this replies."""
    work = schoolwork_of(owned_item(item_id))
    given = HandedIn.model_validate_json(request.get_data())
    question, text = work.needed_lesson().question(given.question), given.answer.strip()
    is_right = _marked(question, text, work.has_own_seed)
    with services().storage.progress.changing(work.holder) as progress:
        earlier = progress.answers.pop(question.key, Answer(text=""))
        is_new_mistake = is_right is False and text != earlier.text
        answer = Answer(
            text=text, is_right=is_right, wrong_tries=earlier.wrong_tries + is_new_mistake
        )
        progress.answers[question.key] = answer
        progress.drafts.pop(question.key, None)
    return _as_json(answer)


def _marked(question: Question, text: str, has_own_seed: bool) -> bool | None:
    if question.right_number is None:
        if not text:
            raise InputError("Write your answer first.")
        return None
    if (number := number_in(text, question.right_number)) is None:
        raise InputError("Give a number.")
    return question.right_number.accepts(number) if question.is_marked(has_own_seed) else None


class Notes(Message):
    """What has changed on the page. An empty draft is one that has gone."""

    place: int | None = Field(None, ge=0, le=10**6)
    ticks: dict[str, bool] = Field({})
    drafts: dict[str, str] = Field({})


@blueprint.post("/api/worlds/<item_id>/progress")
def note_progress(item_id: str) -> Json:
    work, notes = schoolwork_of(owned_item(item_id)), Notes.model_validate_json(request.get_data())
    lesson = work.needed_lesson()
    keys = {question.key for question in lesson.questions}
    with services().storage.progress.changing(work.holder) as progress:
        progress.place = progress.place if notes.place is None else notes.place
        ticks = dict.fromkeys(progress.ticks, True) | notes.ticks
        progress.ticks = [key for key, is_on in ticks.items() if is_on and key in lesson.ticks]
        drafts = progress.drafts | notes.drafts
        progress.drafts = {key: text for key, text in drafts.items() if text and key in keys}
    return {}


def _as_json(answer: Answer) -> Json:
    return {"text": answer.text, "isRight": answer.is_right}
