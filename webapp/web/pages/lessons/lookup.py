"""Finding a lesson by its address or by a world, and whether its answers are held back."""

from contextlib import suppress
from functools import lru_cache

from webapp.lessons import jobs
from webapp.lessons.built_in import SLUGS, built_in
from webapp.lessons.lesson import LESSON, Lesson, PreparedWorld
from webapp.storage import Item, NotFound
from webapp.web.asking import ask
from webapp.web.context import services
from webapp.web.species_watcher import species_code
from webapp.web.visitors import Forbidden, visitor


def lesson_named(slug: str) -> Lesson:
    """Find a built-in lesson by its slug, or a saved one by its id."""
    if slug in SLUGS:
        return built_in(slug)
    return lesson_in(services().storage.content(saved_lesson(slug)).state.decode())


def saved_lesson(item_id: str) -> Item:
    return services().storage.item_of_kind(item_id, LESSON)


@lru_cache(64)
def lesson_in(source: str) -> Lesson:
    """Read a lesson. A job reads any that a visitor wrote, since odd Markdown can be slow."""
    for lesson in map(built_in, SLUGS):
        if lesson.source == source:
            return lesson
    return ask(jobs.lesson_in, source, key=(LESSON, source))


def lesson_beside(world: Item) -> Lesson | None:
    """Find the lesson of a world's class, or else the world's own, unless that was deleted."""
    classes = services().storage.classes
    if pupil := classes.pupil_of(world.id):
        source = classes.get(pupil.class_id).lesson
        return lesson_in(source) if source else None
    with suppress(NotFound):
        return lesson_named(world.lesson) if world.lesson else None
    return None


def is_held_back(lesson: Lesson) -> bool:
    """Tell whether the visitor is a pupil of a class that holds back any of this lesson's answers.

    The class may have an earlier version of the lesson, or an edited copy.
    """
    attended = services().storage.classes.attended_by(visitor())
    held = (lesson_in(each.lesson) for each in attended if each.lesson and not each.shows_answers)
    return any(lesson.shares_an_answer_with(other) for other in held)


def check_not_held_back(lesson: Lesson) -> None:
    if is_held_back(lesson):
        raise Forbidden("Your teacher is holding back the answers to this lesson.")


def state_of(world: PreparedWorld) -> bytes:
    return ask(jobs.state_of, world, species_code(services().runs), key=world)
