"""The rule files that a pattern may name: the caller's, and those that came along with it."""

import re
from collections.abc import Iterable

from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.rule_file import RuleFile, name_in

FLAGS = re.MULTILINE | re.IGNORECASE
RULE_HEADING = re.compile(r"^[ \t]*+@RULE\b", FLAGS)
TRANSITIONS = re.compile(r"^[ \t]*+@(?:TABLE|TREE)\b", FLAGS)
# What ends one in a post: its code block, a sentence that leads on, or the next pattern.
END_OF_RULE = re.compile(
    r"""\[/code\] | ^[ \t]*+(?:
        ``` | [a-z]++(?:\ [a-z']++)++[:.][ \t]*+$
      | x\ *+=\ *+\d++[ ,]*+y\ *+= | \[M2\] | \#Life\ *+1\.0 | \#MCell | (?-i:\#CXRLE)
    )""",
    FLAGS | re.VERBOSE,
)
NOTE = re.compile(r"#[CNO] |$")


class RuleFiles:
    def __init__(self, known: Iterable[RuleFile] = ()) -> None:
        self._known = list(known)
        self._unread: dict[str, str] = {}  # by name: only the one that is named need be sound

    def add(self, *texts: str) -> None:
        self._unread |= {(name_in(text) or "").lower(): text for text in texts}

    def rule(self, spelling: Rule | str) -> Rule:
        name = spelling.partition(":")[0].strip().lower() if isinstance(spelling, str) else ""
        own = [RuleFile.read(self._unread[name])] if name and name in self._unread else []
        return Rule.parse(spelling, [*own, *self._known])

    def adopted(self, spelling: Rule | str) -> Rule:
        """The same, and if it is a rule file then the pattern may name that too."""
        if isinstance((rule := self.rule(spelling)).transition, RuleFile):
            self._known.insert(0, rule.transition)
        return rule


def parted(text: str) -> tuple[str, list[str]]:
    """The text with empty lines in place of any rule file that stands in it, and that file."""
    if "@" not in text or not (heading := RULE_HEADING.search(text)):
        return text, []
    start, body = heading.start(), TRANSITIONS.search(text, heading.end()) or heading
    after = END_OF_RULE.search(text, body.end())
    end = _above_notes(text, after.start()) if after else len(text)
    return text[:start] + "\n" * text.count("\n", start, end) + text[end:], [text[start:end]]


def _above_notes(text: str, end: int) -> int:
    """A pattern's name and comments stand above its header."""
    while end and text[end - 1] == "\n":
        line = text.rfind("\n", 0, end - 1) + 1
        if not NOTE.match(text[line : end - 1]):
            break
        end = line
    return end
