"""The errors of every reader of rules."""

from domain.errors import InputError


class RuleError(InputError):
    """A rule is misspelt, or of a kind that is not supported."""


class FaultyLine(RuleError):
    """A rule file cannot be run because of one line, which is counted from 1."""

    def __init__(self, line: int, cause: str, rule: str = "") -> None:
        where = f"line {line}: {cause}"
        super().__init__(f"Cannot run the rule file {rule}: {where}." if rule else where)
        self.line, self.cause = line, cause
