import time

import pytest

from webapp.lessons.marking import RightNumber, number_in
from webapp.lessons.reading import read_lesson

WORLD = "```rle\n#N Row\n3o!\n```\n"
CLEAN = f"""# Rows

Look **closely**.

{WORLD}
<details><summary>How many?</summary>

**3 ± 1.** Count them.

</details>

- [ ] Done
"""


def asking(answer):
    source = f"# T\n\n{WORLD}\n<details><summary>Q?</summary>\n\n{answer}\n\n</details>\n"
    return read_lesson(source)


def html_of(lesson):
    return "".join(getattr(it, "html", "") + getattr(it, "answer_html", "") for it in lesson.parts)


def test_a_lesson_has_its_title_worlds_questions_and_ticks():
    lesson = read_lesson(CLEAN)
    [world], [question] = lesson.worlds, lesson.questions
    assert (lesson.title, lesson.mistakes, len(lesson.ticks)) == ("Rows", (), 1)
    assert world == ("life", "Row", "#N Row\n3o!\n", 5)
    assert (question.words, question.right_number) == ("How many?", (3, 1, True))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</summary>\n\n**3 ± 1.** Count them.\n\n", "</summary>**3 ± 1.** Count them."),
        ("<details><summary>", "<DETAILS open>\n  <Summary>"),
        ("<details><summary>", '<details markdown="1"><summary class="q">'),
        ("```rle", "``` RLE "),
        ("```", "~~~"),
        ("# Rows", "\n\nRows\n====="),
        ("# Rows", "---\ntags:\n  - life\nauthor: A teacher\n---\n# Rows"),
        ("# Rows", '---\ntitle: "Rows"\ndate: 2026-01-05\n---'),
        ("\n\n**3 ± 1.** Count them.", "\n\n    **3 ± 1.** Count them."),
    ],
)
def test_other_ways_to_write_it_give_the_same_lesson(old, new):
    clean, other = read_lesson(CLEAN), read_lesson(CLEAN.replace(old, new))
    assert (other.title, other.questions, other.mistakes) == (clean.title, clean.questions, ())
    assert [world.text for world in other.worlds] == [world.text for world in clean.worlds]


def test_a_question_keeps_its_key_when_another_is_put_before_it():
    longer = CLEAN.replace("<details>", "<details><summary>Why?</summary></details>\n<details>")
    first, second = read_lesson(longer).questions
    assert first.key != second.key == read_lesson(CLEAN).questions[0].key
    twice = read_lesson(CLEAN + CLEAN).questions
    assert twice[0].key != twice[1].key


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("**1,103.** Yes.", (1103, 0, False)),
        ("**0,59** Ja.", (0.59, 0, False)),
        ("**88 +- 3 steps.**", (88, 3, True)),
        ("**200 +/- 5%.**", (200, 10, True)),
        ("**40% ± 5%**", (40, 5, True)),
        ("**\u22122.5±0.5**", (-2.5, 0.5, True)),
        ("**\u0664\u0662**", (42, 0, False)),
        ("**\u20133 + / - 1**", (-3, 1, True)),
        ("***5 m²***", (5, 0, False)),
        ("**No.** It is 4.", None),
        ("**3 or 4.**", None),
        ("It is **4.**", None),
    ],
)
def test_an_answer_that_begins_with_a_bold_number_can_be_checked(answer, right):
    assert asking(answer).questions[0].right_number == right


def test_the_lessons_other_numbers_tell_its_decimal_mark():
    german = asking("**1.103** Stück.\n\n</details><details><summary>Und?</summary>\n\n**0,5**")
    assert [question.right_number.value for question in german.questions] == [1103, 0.5]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        (" 1103 ", 1103),
        ("1,103", 1103),
        ("1.103", 1103),
        ("1 103", 1103),
        ("about 1103 steps.", 1103),
        ("\uff11\uff11\uff10\uff13", 1103),
        ("0,45", 0.45),
        ("-.5", -0.5),
        ("\u20133", -3),
        ("- 3", -3),
        ("5 m²", 5),
        ("10²", None),
        ("3 or 4", None),
        ("many", None),
        ("9" * 400, None),
    ],
)
def test_a_pupils_number_is_read_as_people_write_it(typed, number):
    assert number_in(typed, RightNumber(1103)) == number


def test_the_ends_of_a_tolerance_are_right():
    right = RightNumber(0.59, 0.02, True)
    assert [right.accepts(it) for it in (0.569, 0.57, 0.61, 0.611)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("</details>", "", 10, "not whole"),
        ("<summary>How many?</summary>", "", 10, "not whole"),
        ("<details>", "", 10, "Write a question as"),
        ("± 1.", "± some", 12, "tolerance"),
        ("3o!\n```", "3o!", 5, "needs a line of ```"),
        (WORLD, "", 1, "needs a prepared world"),
        ("- [ ] Done", "- In a list\n\n  ```rle\n  o!\n  ```", 18, "inside a list"),
        ("# Rows", "Rows", 1, "title"),
        ("Look", "Look\n![a](https://example.org/a.png)", 4, "picture"),
        ("Count them.", "Count\n<b>them</b>.", 13, "HTML"),
    ],
)
def test_a_mistake_is_named_by_its_line(old, new, line, words):
    mistakes = read_lesson(CLEAN.replace(old, new)).mistakes
    assert any(mistake.line == line and words in mistake.words for mistake in mistakes), mistakes


def test_a_flood_of_tags_is_read_at_once():
    began = time.thread_time()
    lesson = read_lesson("<details><summary>" + "</summary>" * 10_000)
    assert any("not whole" in mistake.words for mistake in lesson.mistakes)
    assert time.thread_time() - began < 3


def test_tags_that_are_quoted_as_code_are_no_questions():
    lesson = read_lesson(f"{CLEAN}\nUse `<details>`.\n\n```\n</details><b>\n```\n")
    assert (len(lesson.questions), lesson.mistakes) == (1, ())


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![a](https://example.org/a.png)",
        "[a](javascript:alert(1))",
        "[a](/api/items/1/delete)",
        '<iframe src="https://example.org">',
        '```"><script>\n1\n```',
        "| a |\n|:-:|\n| b |",
    ],
)
def test_its_text_can_run_nothing_and_load_nothing(text):
    question = f"<details><summary>{text}</summary>\n\n{text}\n\n</details>"
    html = html_of(read_lesson(f"{CLEAN}\n{text}\n\n{question}\n"))
    assert not [tag for tag in ("<script", "<img", "<iframe", "<a ", "style=") if tag in html]


def test_a_link_to_the_web_opens_apart():
    html = html_of(read_lesson("[Life](https://example.org/life)"))
    assert '<a href="https://example.org/life" target="_blank" rel="noreferrer">Life</a>' in html
