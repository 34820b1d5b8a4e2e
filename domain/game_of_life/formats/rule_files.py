"""The rule files that a pattern may name: the caller's, and those that came along with it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from domain.game_of_life.errors import PatternError
from domain.game_of_life.rules.errors import FaultyLine
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.rule_file import RuleFile, is_an_old_file, name_in

MOST_IN_A_POST = 16
FLAGS = re.MULTILINE | re.IGNORECASE
RULE_HEADING = re.compile(r"^[ \t]*+@RULE\b", FLAGS)
TRANSITIONS = re.compile(r"^[ \t]*+@(?:TABLE|TREE)\b", FLAGS)
HAUL = re.compile(r"^@CENSUS\b", FLAGS)
# In a post, a rule file ends with its code block, at the next one, or at a pattern's header.
END_OF_RULE = re.compile(
    r"""^[^\#\n]*? (?P<tag>\[/?code\]) | ^[ \t]*+(?:
        ``` | @RULE\b
      | x\ *+=\ *+\d++[ ,]*+y\ *+= | \[M2\] | \#Life\ *+1\.0 | \#MCell\ *+\d | (?-i:\#CXRLE)
    )""",
    FLAGS | re.VERBOSE,
)
NOTE = re.compile(r"#[CNO] |$")
NOT_A_COMMENT = re.compile(r"^[ \t]*+[^#\s]", re.MULTILINE)
LINE_OF_A_RULE = re.compile(
    r"""^[ \t]*+(?:
        @[A-Z] | var\s | \w++:\S                              # a section, a variable or a setting
      | [0-9{] | [^\s,]++,\S | (?:[^\s,]++[ ]*+,[ ]*+){3}     # a transition
    )""",
    FLAGS | re.VERBOSE,
)


@dataclass(frozen=True)
class RuleText:
    """A rule file that has not been read yet."""

    text: str
    file_name: str | None = None  # without its suffix
    first_line: int = 1
    is_in_a_post: bool = False

    @property
    def names(self) -> set[str]:
        return {name.lower() for name in (self.file_name, name_in(self.text)) if name}

    def read(self, name: str | None = None) -> RuleFile:
        """Read the whole file or refuse it. Only in a post may prose follow its last transition.

        It keeps the name in its heading, unless it has none or `name` is the name of its file.
        """
        keeps_its_name = name_in(self.text) and name != (self.file_name or "").lower()
        new_name = None if keeps_its_name else self.file_name
        try:
            return RuleFile.read(self.text, new_name, self.first_line)
        except FaultyLine as fault:
            *lines, rest = self.text.split("\n", max(fault.line - self.first_line, 0))
            if not self.is_in_a_post or LINE_OF_A_RULE.search(rest):
                raise
            file = RuleFile.read("\n".join(lines), new_name, self.first_line)
            warning = f"the prose from line {fault.line} on is no part of the rule file {file}"
            return replace(file, warnings=(*file.warnings, warning))


class RuleFiles:
    """The rule files at hand. Of those that came with a pattern, only the named one is read."""

    def __init__(self, known: Iterable[RuleFile] = (), texts: Iterable[RuleText] = ()) -> None:
        self._known, self._unread = list(known), list(texts)
        self.warnings: list[str] = []

    def rule(self, spelling: Rule | str) -> Rule:
        name = spelling.partition(":")[0].strip().lower() if isinstance(spelling, str) else ""
        own = [each.read(name) for each in self._unread if name in each.names][:1]
        rule = Rule.parse(spelling, [*own, *self._known])
        if isinstance(file := rule.transition, RuleFile) and file not in self._known:
            self.warnings += file.warnings
        return rule

    def adopted(self, spelling: Rule | str) -> Rule:
        """Read a rule, and if it is a rule file then let the pattern name that too."""
        rule = self.rule(spelling)
        if isinstance(rule.transition, RuleFile):
            self._known.insert(0, rule.transition)
        return rule


def parted(text: str) -> tuple[str, list[RuleText]]:
    """Cut the rule files out of a text. Return it with empty lines in their place, and them."""
    if is_an_old_file(text):
        return "", [RuleText(text)]
    if "@" not in text or not RULE_HEADING.search(text):
        return text, []
    if HAUL.search(text) and not TRANSITIONS.search(text):
        raise PatternError(
            "this is a haul of apgsearch, which counts objects: paste one of its apgcodes"
        )
    spans: list[tuple[int, int]] = []
    rest, end = "", 0
    while len(spans) < MOST_IN_A_POST and (heading := RULE_HEADING.search(text, end)):
        rest += text[end : heading.start()]
        start, end = heading.start(), _end_of_rule(text, heading.end())
        rest += "\n" * text.count("\n", start, end)
        spans.append((start, end))
    rest += text[end:]
    is_a_post = NOT_A_COMMENT.search(rest) is not None
    first_lines = (text.count("\n", 0, start) + 1 for start, _ in spans)
    return rest, [
        RuleText(text[start:end], None, first_line, is_a_post)
        for (start, end), first_line in zip(spans, first_lines, strict=True)
    ]


def _end_of_rule(text: str, after_heading: int) -> int:
    """Find a rule file's end. Its description may hold anything, so look from its table on."""
    body = TRANSITIONS.search(text, after_heading)
    after = END_OF_RULE.search(text, body.end() if body else after_heading)
    if not after:
        return len(text)
    return _above_notes(text, after.start("tag" if after["tag"] else 0))


def _above_notes(text: str, end: int) -> int:
    """Move a rule file's end up over the name and comments of the pattern that follows it."""
    while end and text[end - 1] == "\n":
        line = text.rfind("\n", 0, end - 1) + 1
        if not NOTE.match(text[line : end - 1]):
            break
        end = line
    return end
