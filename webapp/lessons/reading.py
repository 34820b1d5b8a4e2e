"""From a lesson's Markdown to a `Lesson`, which lists its mistakes and refuses nothing.

No HTML of the author's ever reaches a page. The two tags of a question are cut out before the
Markdown is read, and any other tag stays text.
"""

import hashlib
import re
import textwrap
import tomllib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from domain.charts.numbers import decimal_mark
from domain.errors import InputError
from domain.words import composed
from webapp.lessons.lesson import Lesson, Mistake, Part, PreparedWorld, Prose, Question
from webapp.lessons.marking import RightNumber, numbers_as_written, right_number_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

KINDS = {"rle": "life", "toml": "ocean"}  # by a block's language
MOST_QUESTIONS = 100
UNTITLED = "A lesson"

QUESTION_TAG = re.compile(r"</?(?:details|summary)(?:\s[^<>]*)?>", re.IGNORECASE)
QUESTION = re.compile(
    r"<details[^>]*>\s*<summary[^>]*>(?>(?P<words>.*?)</summary\s*>)(?P<answer>.*)</details\s*>",
    re.IGNORECASE | re.DOTALL,
)
OTHER_TAG = re.compile(r"(?<!\\)<(?:/?[a-z][a-z0-9-]*(?:\s[^<>]*)?/?>|!--)", re.IGNORECASE)
INLINE_CODE = re.compile(r"`[^`\n]+`")
BOLD_LEAD = re.compile(r"[*_]{2,3}(.{1,100}?)(?:\*\*|__)")
BOLD_NUMBER = re.compile(rf"(?:^|</summary>) *{BOLD_LEAD.pattern}", re.MULTILINE | re.IGNORECASE)
FRONT_MATTER = re.compile(r"---[ \t]*\n(?:[\w-]+:.*\n)(?:(?:[\w-]+:|[ \t]|- ).*\n|\n)*---[ \t]*\n")
FRONT_TITLE = re.compile(r"^title: *(.*)", re.MULTILINE | re.IGNORECASE)
RLE_NAME = re.compile(r"^#N +(\S.*)", re.MULTILINE)
TICK_BOX = re.compile(r"\[[ xX]\] +")
WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)

HOW_TO_ASK = "Write a question as <details><summary>Question</summary>Answer</details>."
NO_TITLE = "Begin with a title, as in “# My lesson”."
NO_WORLD = "The lesson needs a prepared world. Put the cursor where it belongs, and put one in."


def read_lesson(source: str) -> Lesson:
    return _Reader(source).lesson()


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # not before a lesson is opened: it would slow every start

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.title: str | None = None
        self.parts: list[Part] = []
        self.worlds: list[PreparedWorld] = []
        self.question_count = 0
        self.ticks: set[str] = set()
        self.mistakes: list[Mistake] = []
        self._times_seen: Counter[str] = Counter()
        self._line_ends = [end.start() for end in re.finditer("\n", source)]
        self._prose = _with_code_blanked(source)
        leads = BOLD_NUMBER.findall(self._prose)
        self._decimal_mark = decimal_mark(numbers_as_written(" / ".join(leads))) or "."

    def lesson(self) -> Lesson:
        front_matter = found[0] if (found := FRONT_MATTER.match(self.source)) else ""
        position = len(front_matter)
        for start, end in self._questions(position):
            self._read_steps(position, start)
            self._read_question(start, end)
            position = end
        self._read_steps(position, len(self.source))
        self.title = self.title or _title_in(front_matter)
        self._check_whole()
        mistakes = tuple(sorted(set(self.mistakes)))
        title, ticks = self.title or UNTITLED, frozenset(self.ticks)
        return Lesson(self.source, title, tuple(self.parts), ticks, mistakes)

    def _check_whole(self) -> None:
        for tag in OTHER_TAG.finditer(self._prose):
            if not QUESTION_TAG.fullmatch(tag[0]):
                words = "HTML does nothing here, and is shown as it is written."
                self.mistakes.append(Mistake(self._line_at(tag.start()), words, is_fatal=False))
        if self.title is None:
            self.mistakes.append(Mistake(1, NO_TITLE, is_fatal=False))
        if not self.worlds:
            self.mistakes.append(Mistake(1, NO_WORLD))

    # ----- Questions -----

    def _questions(self, position: int) -> Iterator[tuple[int, int]]:
        """Find where each `<details>` begins and ends. An unclosed one runs to the next."""
        start = None
        for tag in QUESTION_TAG.finditer(self._prose, position):
            name = tag[0].lower()
            if name.startswith("<details"):
                if start is not None:
                    yield start, tag.start()
                start = tag.start()
            elif start is None:
                self.mistakes.append(Mistake(self._line_at(tag.start()), HOW_TO_ASK))
            elif name.startswith("</details"):
                yield start, tag.end()
                start = None
        if start is not None:
            yield start, len(self.source)

    def _read_question(self, start: int, end: int) -> None:
        line, found = self._line_at(start), QUESTION.fullmatch(self._prose, start, end)
        if not found or not self._text_of(found, "words"):
            self.mistakes.append(Mistake(line, f"This question is not whole. {HOW_TO_ASK}"))
        elif self.question_count == MOST_QUESTIONS:
            self.mistakes.append(Mistake(line, f"A lesson may have {MOST_QUESTIONS} questions."))
        else:
            self.parts.append(self._question_in(found, line))
            self.question_count += 1

    def _question_in(self, found: re.Match[str], line: int) -> Question:
        asked = self._tokens(" ".join(self._text_of(found, "words").split()), line, is_inline=True)
        answer = self._text_of(found, "answer")
        answer_line = self._line_at(found.end("answer") - len(found["answer"].lstrip()))
        return Question(
            key=self._key_of(_plain_words(asked[0])),
            words=_plain_words(asked[0]),
            html=_html(asked),
            answer_html=_html(self._tokens(answer, answer_line)),
            right_number=self._right_number(answer, answer_line),
            is_about_ocean=not self.worlds or self.worlds[-1].kind == "ocean",
        )

    def _right_number(self, answer: str, line: int) -> RightNumber | None:
        try:
            lead = BOLD_LEAD.match(answer)
            return right_number_in(lead[1], self._decimal_mark) if lead else None
        except InputError as error:
            self.mistakes.append(Mistake(line, error.sentence))
            return None

    def _text_of(self, found: re.Match[str], group: str) -> str:
        return textwrap.dedent(self.source[slice(*found.span(group))]).strip()

    # ----- All that lies between the questions -----

    def _read_steps(self, start: int, end: int) -> None:
        line = self._line_at(start)
        for block in _blocks(self._tokens(self.source[start:end], line)):
            first = block[0]
            if first.tag == "h2" and self.title is None:
                self.title = _plain_words(block[1]) or None
            elif kind := _kind_of_world(first):
                self._read_world(kind, first, line + _line_of(first))
            else:
                self.parts.append(Prose(_html(block)))
                self._check_blocks_in(block, line)

    def _read_world(self, kind: str, block: "Token", line: int) -> None:
        name = _name_in(kind, block.content) or f"World {len(self.worlds) + 1}"
        self.worlds.append(PreparedWorld(kind, name, block.content, line))
        self.parts.append(self.worlds[-1])
        self._check_closed(block, line)

    def _check_blocks_in(self, tokens: list["Token"], first_line: int) -> None:
        for token in tokens:
            line = first_line + _line_of(token)
            if _kind_of_world(token):
                words = "A prepared world cannot be inside a list. Begin its lines at the margin."
                self.mistakes.append(Mistake(line, words))
            elif token.type == "fence":
                self._check_closed(token, line)

    def _check_closed(self, block: "Token", line: int) -> None:
        first, last = block.map or (0, 0)
        if last - first != block.content.count("\n") + 2:
            self.mistakes.append(
                Mistake(line, f"This block needs a line of {block.markup} to end it.")
            )

    # ----- Markdown -----

    def _tokens(self, text: str, line: int, *, is_inline: bool = False) -> list["Token"]:
        """Read Markdown, with its headings a level down, and with nothing in it that loads."""
        tokens = _markdown().parseInline(text) if is_inline else _markdown().parse(text)
        for nth, token in enumerate(tokens):
            if token.type in ("heading_open", "heading_close"):
                token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
            if token.nesting == 1:
                token.attrs.pop("style", None)  # a table's alignment, which the pages' policy bars
                token.attrs.update({"dir": "auto"} if token.level == 0 else {})
            if token.children:
                token.children = [*self._kept_of(token.children, line + _line_of(token))]
                if nth >= 2 and tokens[nth - 2].type == "list_item_open":
                    self._make_tick_box(token)
        return tokens

    def _kept_of(self, inline: list["Token"], line: int) -> Iterator["Token"]:
        """Leave out pictures, and the links that lead to other pages of the manual."""
        is_web_link = False
        for token in inline:
            line += token.type in ("softbreak", "hardbreak")
            if token.type == "link_open":
                is_web_link = bool(WEB_ADDRESS.match(str(token.attrs["href"])))
                token.attrs.update(target="_blank", rel="noreferrer")
            if token.type == "image" and not str(token.attrs["src"]).startswith("../pictures/"):
                words = "This picture is left out, since a lesson loads nothing."
                self.mistakes.append(Mistake(line, words, is_fatal=False))
            if token.type != "image" and (is_web_link or not token.type.startswith("link_")):
                yield token

    def _make_tick_box(self, item: "Token") -> None:
        """Turn a list item that begins with `[ ]` into a tick box with a label."""
        if not item.children or not (box := TICK_BOX.match(item.children[0].content)):
            return
        self.ticks.add(key := self._key_of(_plain_words(item)))
        first = item.children[0]
        first.content = first.content[box.end() :]
        tags = f'<label><input type="checkbox" data-tick="{key}"> ', "</label>"
        opening, closing = (first.copy(type="html_inline", content=tag) for tag in tags)
        item.children = [opening, *item.children, closing]

    def _key_of(self, words: str) -> str:
        self._times_seen[words] += 1
        return hashlib.sha256(f"{self._times_seen[words]} {words}".encode()).hexdigest()[:12]

    def _line_at(self, position: int) -> int:
        return 1 + bisect_left(self._line_ends, position)


def _title_in(front_matter: str) -> str | None:
    """Read the title from the lines of settings that many Markdown editors put on top."""
    if not (found := FRONT_TITLE.search(front_matter)):
        return None
    unquoted = found[1].strip().strip("\"'")
    return composed(unquoted) or None


def _with_code_blanked(source: str) -> str:
    """Give text of the same length and lines, in which no tag that is quoted as code is left."""
    lines = source.split("\n")
    blocks: list[Token] = []
    _markdown().block.parse(source, _markdown(), {}, blocks)  # their words are the slow part
    for token in blocks:
        if token.type == "fence" and token.map:
            lines[slice(*token.map)] = ["x" * len(line) for line in lines[slice(*token.map)]]
    return INLINE_CODE.sub(lambda code: "x" * len(code[0]), "\n".join(lines))


def _blocks(tokens: list["Token"]) -> Iterator[list["Token"]]:
    """Group tokens by the outermost paragraph, heading, list or the like that they are in."""
    block: list[Token] = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting != 1:
            if block[0].type != "paragraph_open" or block[1].children:
                yield block
            block = []


def _html(tokens: list["Token"]) -> str:
    for token in tokens:
        _name_bold_words(token)
        for part in token, *(token.children or ()):
            if part.type in ("fence", "code_block", "code_inline"):
                part.attrSet("translate", "no")
    return str(_markdown().renderer.render(tokens, _markdown().options, {}))


def _name_bold_words(inline: "Token") -> None:
    """Repeat bold words in an attribute, where they outlast a browser's translation of the page."""
    words: list[str] = []
    opening = None
    for token in inline.children or ():
        if token.type == "strong_open":
            opening, words = token, []
        elif token.type == "strong_close" and opening:
            opening.attrSet("data-name", " ".join(words))
            opening = None
        else:
            words += token.content.split()


def _plain_words(inline: "Token") -> str:
    return composed(" ".join("".join(each.content for each in inline.children or ()).split()))


def _line_of(token: "Token") -> int:
    return token.map[0] if token.map else 0


def _kind_of_world(token: "Token") -> str | None:
    return KINDS.get(token.info.strip().lower()) if token.type == "fence" else None


def _name_in(kind: str, text: str) -> str | None:
    if kind == "life":
        found = RLE_NAME.search(text)
        return found[1].strip() if found else None
    with suppress(tomllib.TOMLDecodeError, RecursionError):  # checking the world tells of that
        return str(tomllib.loads(text).get("title", ""))
    return None
