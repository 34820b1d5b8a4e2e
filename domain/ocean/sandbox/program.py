"""A program as the compiler builds it: instructions, constants, texts and what they stand for."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.errors import CodeError

MAX_ATTRIBUTES = 64
LIBRARY_LINE = 0  # an instruction of the library has no line in the user's code


class Signature(NamedTuple):
    """What messages and a class's checks need to know of a function."""

    name: str
    line: int
    required: tuple[str, ...]
    optional: tuple[str, ...]
    has_rest: bool
    doc: str | None


@dataclass
class Program:
    is_library: bool = True  # it holds no user's code
    instructions: list[list[int]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    cells: list[tuple[int, int]] = field(default_factory=list)  # the memory from CONSTANTS on
    constants: dict[tuple[int, int], int] = field(default_factory=dict)  # their operands
    texts: dict[str, int] = field(default_factory=lambda: {"": 0, "__init__": 1, " _new": 2})
    name_count: int = 3
    attributes: list[str] = field(default_factory=list)  # those that the code may set
    signatures: dict[int, Signature] = field(default_factory=dict)  # by their addresses
    classes: dict[int, str] = field(default_factory=dict)  # their names, by their numbers
    library: dict[str, int] = field(default_factory=dict)  # the operands of its globals
    entries: list[int] = field(default_factory=list)  # where the library and the module begin

    def copied(self) -> Self:
        """Copy the library, for a user's code to be added. Its instructions never change."""
        parts = {name: copy(value) for name, value in vars(self).items()}
        return replace(type(self)(**parts), is_library=False)

    def new_cells(self, *cells: tuple[int, int]) -> int:
        """Add values side by side, and return the operand of the first."""
        if (address := at.CONSTANTS + len(self.cells)) + len(cells) > at.STACK:
            raise CodeError("The code has too many numbers, texts and functions.")
        self.cells += cells
        return at.ABSOLUTE + address

    def constant(self, tag: int, bits: int) -> int:
        if (tag, bits) not in self.constants:
            self.constants[tag, bits] = self.new_cells((tag, bits))
        return self.constants[tag, bits]

    def literal(self, value: object) -> int:
        if isinstance(value, str):
            return self.constant(at.TEXT, self.text(value))
        if isinstance(value, float):
            return self.constant(at.FLOAT, bits_of(value))
        if not isinstance(value, int):
            return self.constant(at.NONE, 0)
        return self.constant(at.BOOL if isinstance(value, bool) else at.INT, checked_whole(value))

    def text(self, text: str) -> int:
        """Give a text's number. The library's words get low ones, as users may take them up."""
        if self.is_library and text.isidentifier():
            self.add_name(text)
        return self.texts.setdefault(checked_text(text), at.MAX_NAMES + len(self.texts))

    def add_name(self, name: str) -> None:
        """Give a text one of the low numbers that can name an attribute."""
        if name not in self.texts:
            if self.name_count == at.MAX_NAMES:
                raise CodeError("The code has too many different names.")
            self.texts[name] = self.name_count
            self.name_count += 1

    def add_attribute(self, name: str) -> None:
        if name not in self.attributes:
            if len(self.attributes) == MAX_ATTRIBUTES:
                raise CodeError(f"The code may set {MAX_ATTRIBUTES} different attributes at most.")
            self.attributes.append(name)


def bits_of(number: float) -> int:
    return int(np.float64(number).view(np.int64))


def checked_text(text: str) -> str:
    """Refuse a text that could not be sent or saved as UTF-8."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise CodeError(
            "This text has half of a sign, such as \\ud83d. Type the sign itself."
        ) from None
    return text


def checked_whole(number: int) -> int:
    if not -(2**63) <= number < 2**63:
        raise CodeError("This whole number is too large: it has more than 18 digits. Use a float.")
    return int(number)
