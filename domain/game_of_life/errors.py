"""The error of every reader and writer of patterns."""

from domain.errors import InputError


class PatternError(InputError):
    """A pattern cannot be read or written. `line` counts from 1; None if no line is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line
