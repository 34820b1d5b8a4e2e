"""The errors whose text is meant for the person at the keyboard."""

from typing import Any


class TidelifeError(Exception):
    """Something could not be done; the message is one line that names the cause."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle without `__init__`, whose arguments need not be the message that it makes."""
        return _restored, (type(self), self.args), vars(self)


class InputError(TidelifeError, ValueError):
    """A file, rule, setting or message is wrong, or past a stated limit."""


class Cancelled(TidelifeError):
    """Long work was stopped on request."""


def _restored(kind: type[TidelifeError], args: tuple[Any, ...]) -> TidelifeError:
    return kind.__new__(kind, *args)
