"""A class's results put together: its answers, for the page and as a table, and its runs."""

import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

from domain.charts.numbers import decimal_mark
from domain.pictures import round_ticks
from webapp.classes.looks import Glance
from webapp.classes.roster import Entry
from webapp.lessons.lesson import Question
from webapp.lessons.marking import number_in, numbers_as_written
from webapp.worlds.world import Json

MOST_SAMPLES = 500  # of one pupil's line
LAST_STEP = 10**15  # that the pooled chart can reach
LONGEST_NUMERIC_ANSWER = 30  # letters; a sentence that has a number in it is a written answer
NEGATIVE_NUMBER = re.compile(r"-[0-9]{1,15}(\.[0-9]+)?")


# ----- Answers -----


def pooled_answers(question: Question, entries: list[Entry]) -> Json:
    """List a question's answers. They come with their numbers if that is what it asks for."""
    given = [(it.name, it.progress.answers.get(question.key)) for it in entries]
    answers = [(name, answer) for name, answer in given if answer]
    numbers = _numbers_in([answer.text for _, answer in answers], question)
    return {
        "key": question.key,
        "words": question.words,
        "answers": [
            {"name": name, "text": answer.text, "number": number, "isRight": answer.is_right}
            for (name, answer), number in zip(answers, numbers, strict=True)
        ],
    }


def _numbers_in(texts: list[str], question: Question) -> list[float | None]:
    """Read each answer's number. A question with no right one is numeric if most answers are."""
    mark = decimal_mark(number for text in texts for number in numbers_as_written(text)) or "."
    numbers = [number_in(text, question.right_number, mark) for text in texts]
    if question.right_number:
        return numbers
    short = [
        number if len(text) <= LONGEST_NUMERIC_ANSWER else None
        for number, text in zip(numbers, texts, strict=True)
    ]
    return short if 2 * short.count(None) < len(short) else [None] * len(short)


def answer_table(questions: list[Question], entries: list[Entry]) -> Iterator[list[object]]:
    """Give a row for each pupil, with a column for each answer and two more if it is marked."""
    has_seeds = any(entry.pupil.seed is not None for entry in entries)
    about_pupil = ["name", "seed"] if has_seeds else ["name"]
    yield [*about_pupil, *_headings(questions, has_seeds)]
    for entry in entries:
        seed = [entry.pupil.seed] if has_seeds else []
        yield [entry.name, *seed, *_cells(entry, questions, has_seeds)]


def _headings(questions: list[Question], has_seeds: bool) -> Iterator[str]:
    for number, question in enumerate(questions, 1):
        yield f"{number}. {question.words}"
        if question.is_marked(has_seeds):
            yield from (f"{number}. right", f"{number}. wrong tries")


def _cells(entry: Entry, questions: list[Question], has_seeds: bool) -> Iterator[object]:
    for question in questions:
        answer = entry.progress.answers.get(question.key)
        text = answer.text if answer else ""
        # As text, a negative number would be taken for a formula, and get an apostrophe.
        yield Decimal(text) if NEGATIVE_NUMBER.fullmatch(text) else text
        if question.is_marked(has_seeds):
            yield answer and ("yes" if answer.is_right else "no")
            yield answer and answer.wrong_tries


# ----- Runs -----


def lines_on_offer(glances: Iterable[Glance]) -> list[str]:
    """List the lines that the pupils' charts have, the commonest first."""
    return [line for line, _ in Counter(line for it in glances for line in it.lines).most_common()]


def times_to_pool(ends: list[int], until: int | None) -> range:
    """Choose the steps to compare. By default, one pupil who has run far ahead squeezes nobody."""
    if until is None:
        begun = [end for end in ends if end] or [1]
        until = round_ticks(0, min(max(begun), 4 * statistics.median_low(begun)))[-1]
    until = max(1, min(until, LAST_STEP))
    return range(0, until + 1, -(-until // MOST_SAMPLES))


def mean_of(lines: Iterable[list[float | None]]) -> list[float | None]:
    """Give the mean at each step of those lines that have a number there."""
    steps = ([value for value in step if value is not None] for step in zip(*lines, strict=True))
    return [statistics.fmean(values) if values else None for values in steps]
