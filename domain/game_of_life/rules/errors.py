"""The error of every reader of rules."""

from domain.errors import InputError


class RuleError(InputError):
    """A rule is misspelt, or of a kind that is not supported."""
