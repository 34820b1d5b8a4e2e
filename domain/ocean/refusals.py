"""How a setting is refused: by its key to someone with a file, and in a sentence on a page."""

import difflib
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from domain.errors import InputError


class SettingError(InputError):
    """A refused setting. Its text is "key: cause"; its `sentence` is for a page, with no key."""

    def __init__(self, key: str, cause: str, sentence: str) -> None:
        super().__init__(key, cause, sentence)
        self.key, self.cause, self.sentence = key, cause, sentence

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}"


@contextmanager
def told_by_key() -> Iterator[None]:
    """Make a SettingError show its key even on a page, since a file is corrected by its keys."""
    try:
        yield
    except SettingError as error:
        raise InputError(str(error)) from None


def unknown(key: str, word: str, known: Iterable[str]) -> SettingError:
    """Make the error for a `word` that is not among the `known`, suggesting the closest one."""
    known = list(known)
    where = shown(key)[1:-1]  # without the quotes
    missing = f"There is no {shown(word)} here"
    if close := difflib.get_close_matches(word[:100], known, n=1):
        guess = f"did you mean {close[0]}?"
        return SettingError(where, guess, f"{missing}: {guess}")
    cause = f"{shown(word)} is not one of {', '.join(known) or 'any here'}"
    return SettingError(where, cause, f"{missing}.")


def shown(value: object) -> str:
    """Write a user's value for a message: short, on one line, with no control characters."""
    short = reprlib.Repr()
    short.maxstring = 90
    return short.repr(value)
