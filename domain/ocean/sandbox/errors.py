"""An error in code from the page: at a line, and in words that a beginner knows."""

import difflib
from collections.abc import Iterable

from domain.ocean.scenario.python_class import SANDBOX_FILE
from domain.ocean.scripting.species_error import SpeciesError

FILE = SANDBOX_FILE


class CodeError(SpeciesError):
    def __init__(self, words: str, line: int | None = None) -> None:
        super().__init__(f"{FILE}, line {line}: {words}" if line else words)
        self.words, self.line = words, line
        self.sentence = f"Line {line}: {words}" if line else words


def not_here(what: str) -> str:
    return (
        f"{what} does not work in the Code panel. A file that is given with --species can use it."
    )


def guess(name: str, known: Iterable[str]) -> str:
    """Suggest the closest of the known names, in a sentence that begins with a space."""
    close = difflib.get_close_matches(name, {*known} - {name}, n=1)
    return f" Did you mean {close[0]}?" if close else ""
