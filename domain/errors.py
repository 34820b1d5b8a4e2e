"""The errors whose text is meant for the person at the keyboard."""

import zipfile
from functools import cached_property
from tokenize import TokenError
from typing import Any

# All that reading a damaged NumPy archive, or the JSON in it, may raise.
DAMAGE = (
    *(ValueError, TypeError, LookupError, EOFError, OSError, RuntimeError),
    *(SyntaxError, TokenError, zipfile.BadZipFile),
)


class TidelifeError(Exception):
    """Something could not be done; the message is one line that names the cause."""

    @cached_property
    def sentence(self) -> str:
        """Return the message as a page shows it."""
        return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle without `__init__`, whose arguments need not be the message that it makes."""
        return _restored, (type(self), self.args), vars(self)


class InputError(TidelifeError, ValueError):
    """A file, rule, setting or message is wrong, or past a stated limit."""


class TooNew(InputError):
    """A file was written by a later Tidelife. It is not damaged."""


class Cancelled(TidelifeError):
    """Long work was stopped on request."""


def _restored(kind: type[TidelifeError], args: tuple[Any, ...]) -> TidelifeError:
    return kind.__new__(kind, *args)
