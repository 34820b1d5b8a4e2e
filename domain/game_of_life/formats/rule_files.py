"""The rule files that a pattern may name: the caller's, and those that came along with it."""

import re
from collections.abc import Iterable

from domain.game_of_life.pattern import PatternError
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.rule_file import RuleFile, name_in

RULE_HEADING = re.compile(r"^[ \t]*+@RULE\b", re.MULTILINE)
PATTERN_HEADER = re.compile(r"^(?:#[CNO].*+\n)*+x *+= *+\d++[ ,]*+y *+= *+\d", re.MULTILINE)
MORE_THAN_COMMENTS = re.compile(r"^[ \t]*+[^#\s]", re.MULTILINE)


class RuleFiles:
    def __init__(self, known: Iterable[RuleFile] = ()) -> None:
        self._known = list(known)
        self._unread: dict[str, str] = {}  # by name: only the one that is named need be sound

    def add(self, *texts: str) -> None:
        self._unread |= {(name_in(text) or "").lower(): text for text in texts}

    def taken_from(self, text: str) -> str:
        """The text without a rule file that stands above or below its pattern, as on forums."""
        if "@RULE" not in text or not (heading := RULE_HEADING.search(text)):
            return text
        if is_a_rule_file(text):
            raise PatternError("this is a rule file, with no pattern in it")
        start, below = heading.start(), PATTERN_HEADER.search(text, heading.end())
        end = below.start() if below else len(text)
        self.add(text[start:end])
        return text[:start] + "\n" * text.count("\n", start, end) + text[end:]

    def rule(self, spelling: Rule | str) -> Rule:
        name = spelling.partition(":")[0].strip().lower() if isinstance(spelling, str) else ""
        own = [RuleFile.read(self._unread[name])] if name and name in self._unread else []
        return Rule.parse(spelling, [*own, *self._known])

    def adopted(self, spelling: Rule | str) -> Rule:
        """The same, and if it is a rule file then the pattern may name that too."""
        if isinstance((rule := self.rule(spelling)).transition, RuleFile):
            self._known.insert(0, rule.transition)
        return rule


def is_a_rule_file(text: str) -> bool:
    """And no more than that."""
    heading = RULE_HEADING.search(text := text.removeprefix("\ufeff"))
    if not heading or MORE_THAN_COMMENTS.search(text, 0, heading.start()):
        return False
    return not PATTERN_HEADER.search(text, heading.end())
