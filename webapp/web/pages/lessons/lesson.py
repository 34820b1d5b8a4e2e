"""A lesson is a page of the manual, in which a named block of RLE or TOML is a prepared world."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from webapp.bundled import LESSONS
from webapp.storage import NotFound

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

TOUR = "tour"
ORDER = ("life-rules", "predator-and-prey", "natural-selection", "writing-a-species")
KINDS = {"rle": "life", "toml": "ocean"}  # by a block's language
MANUALS_OWN = ("image", "link_open", "link_close")
NAME = re.compile(r'^(?:#N |title = ")([^"\n]+)', re.MULTILINE)


class PreparedWorld(NamedTuple):
    kind: str
    name: str
    text: str


@dataclass(frozen=True)
class Lesson:
    slug: str
    source: str

    @property
    def title(self) -> str:
        return self.source.partition("\n")[0].removeprefix("# ")

    def first_world(self, kind: str | None = None) -> PreparedWorld:
        for world in filter(None, map(_world_in, _markdown().parse(self.source))):
            if kind in (None, world.kind):
                return world
        raise NotFound

    def html(self, show_world: Callable[[PreparedWorld], str], *, answers: bool = False) -> Markup:
        """Render the lesson, without its title or the pictures and links of the manual."""
        tokens = _markdown().parse(self.source)[3:]
        for token in tokens:
            if world := _world_in(token):
                token.type, token.content = "html_block", show_world(world)
            elif token.type in ("heading_open", "heading_close"):
                token.tag = f"h{int(token.tag[1]) + 1}"
            elif token.children:
                token.children = [it for it in token.children if it.type not in MANUALS_OWN]
        html = _markdown().renderer.render(tokens, _markdown().options, {}).replace("<p></p>", "")
        return Markup(html.replace("<details>", "<details open>") if answers else html)


@cache
def lesson_named(slug: str) -> Lesson:
    if slug not in (TOUR, *ORDER):
        raise NotFound
    return Lesson(slug, (LESSONS / f"{slug}.md").read_text(encoding="utf-8"))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # not before a lesson is opened: it would slow every start

    return MarkdownIt("commonmark")


def _world_in(token: "Token") -> PreparedWorld | None:
    if token.type == "fence" and token.info in KINDS and (name := NAME.search(token.content)):
        return PreparedWorld(KINDS[token.info], name[1], token.content)
    return None
