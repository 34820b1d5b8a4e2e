"""A machine's memory as Python sees it: reading values, writing them, and making room."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from domain.ocean.model.arrays import CODES, GENE_COLUMNS, Array
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.collector import Scratch, collect
from domain.ocean.sandbox.errors import CodeError
from domain.ocean.sandbox.program import Program, bits_of, checked_text, checked_whole
from domain.ocean.scenario.python_class import MAX_STATES

Value = tuple[int, int]  # a tag and its bits

MAX_TEXT, MAX_NEW_LETTERS = 10_000, 4_000_000  # of one text; of all that are in use
MAX_ITEMS, MAX_NESTING = 100_000, 30  # of a value that goes to Python
FUEL_OF_AN_ITEM = 300
TOO_MUCH = "The code keeps too much in its lists. Is one of them growing without end?"
TAGS: dict[type, int] = {
    **{type(None): at.NONE, bool: at.BOOL, int: at.INT, float: at.FLOAT, str: at.TEXT},
    **{list: at.LIST, tuple: at.TUPLE, dict: at.DICT, range: at.RANGE},
}
KINDS = {
    **{at.NONE: "None", at.BOOL: "True or False", at.INT: "a whole number", at.FLOAT: "a number"},
    **{at.TEXT: "a text", at.CELL: "a cell", at.CLASS: "a class", at.OCEAN: "the ocean"},
    **{at.FISH: "a fish", at.DEAD_FISH: "a fish", at.LIST: "a list", at.TUPLE: "a tuple"},
    **{
        at.DICT: "a dict",
        at.RANGE: "a range",
        at.GENERATOR: "a generator",
        at.VIEW: "a dict's view",
    },
    **{at.FUNCTION: "a function", at.METHOD: "a method without its brackets ()"},
}


@dataclass(frozen=True)
class Thing:
    """A value that Python has no copy of, such as a fish. Only some have a text of their own."""

    tag: int
    bits: int
    text: str | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        if self.text is None:
            raise CodeError(f"This is {kind_of(self)}, which cannot be made a text.")
        return self.text


def tag_of(thing: object) -> int:
    return thing.tag if isinstance(thing, Thing) else TAGS.get(type(thing), at.VIEW)


def kind_of(thing: object) -> str:
    """Say in a beginner's words what kind of value something is."""
    return KINDS.get(tag_of(thing), "an object")


class Memory:
    def __init__(self, program: Program, fixed: "Memory | None" = None) -> None:
        """Make the memory that a program starts in, or a copy of one in which it has started."""
        self.program = program
        self.new_texts: dict[int, str] = {}  # those that the program has made, by their numbers
        self._new_letters = 0
        self.machine: at.Machine
        self._texts: dict[int, str]  # those that last for ever
        self._numbers: dict[str, int]
        if fixed:
            self._texts, self._numbers = fixed._texts, dict(fixed._numbers)
            tags, values, code, state = fixed.machine[:4]
            self.machine = _machine(tags.copy(), values.copy(), code, state.copy())
        else:
            self._texts = {number: text for text, number in program.texts.items()}
            self._numbers = dict(program.texts)
            self.machine = _loaded(program)
        self._next_number = self._tidied_at = max(self._texts) + 1

    @property
    def state(self) -> Array:
        return self.machine.state

    @property
    def nbytes(self) -> int:
        return 2 * (
            self.machine.tags.nbytes + self.machine.values.nbytes + self.machine.known.nbytes
        )

    def __getitem__(self, address: int) -> Value:
        place = address & (len(self.machine.tags) - 1)
        return self.machine.tags.item(place), self.machine.values.item(place)

    def __setitem__(self, address: int, value: Value) -> None:
        place = address & (len(self.machine.tags) - 1)
        self.machine.tags[place], self.machine.values[place] = value

    def burn(self, fuel: int) -> None:
        """Charge the turn for work that Python has done for it."""
        self.state[at.FUEL] -= fuel

    # ----- Texts. Each has one number, so the machine compares them by that -----

    def text(self, number: int) -> str:
        return self._texts[number] if number in self._texts else self.new_texts[number]

    def number_of(self, text: str) -> int:
        if text not in self._numbers:
            if len(text) > MAX_TEXT:
                raise CodeError(f"A text may have {MAX_TEXT:,} letters at most.")
            self._new_letters += len(checked_text(text)) + 50
            if self._new_letters > MAX_NEW_LETTERS:
                self.keep_texts(self._texts_in_use())
                if self._new_letters > MAX_NEW_LETTERS // 2:
                    raise CodeError("The code keeps too many texts.")
            self._numbers[text], self.new_texts[self._next_number] = self._next_number, text
            self._next_number += 1
        return self._numbers[text]

    def drop_unused_texts(self) -> None:
        """Forget the texts that are no longer used, if any have been made since the last time."""
        if self._next_number != self._tidied_at:
            self.keep_texts(self._texts_in_use())

    def _texts_in_use(self) -> dict[int, str]:
        tags, values = (each[at.SETTINGS : self.state[at.FREE]] for each in self.machine[:2])
        used = np.unique(values[tags == at.TEXT]).tolist()
        return {number: self.new_texts[number] for number in used if number in self.new_texts}

    def keep_texts(self, kept: dict[int, str]) -> None:
        for text in self.new_texts.values():
            del self._numbers[text]
        self.new_texts = dict(kept)
        self._numbers |= {text: number for number, text in kept.items()}
        self._new_letters = sum(len(text) + 50 for text in kept.values())
        self._next_number = max(self._next_number, max(kept, default=0) + 1)
        self._tidied_at = self._next_number

    def fix(self) -> None:
        """Make all that the module has made last for ever, and never change."""
        self.collect(first_root=0)
        self.state[at.FIXED_END] = self.state[at.CHANGEABLE] = self.state[at.FREE]
        self._texts, self.new_texts = self._texts | self.new_texts, {}

    # ----- Reading -----

    def items(self, block: int) -> list[Value]:
        """Return the items of a list or a tuple, or a dict's keys and values by turns."""
        length, first = self[block + at.LIST_LENGTH][1], self[block + at.LIST_ITEMS][1] + 1
        tags, values = (each[first : first + length].tolist() for each in self.machine[:2])
        return [*zip(tags, values, strict=True)]

    def read(self, value: Value, text_of: Any = lambda _: None, most: int = MAX_ITEMS) -> Any:
        """Copy a value into Python. `text_of` gives the text of a Thing, if it has one."""
        budget = iter(range(most))
        copy = self._read(value, text_of, budget, 0)
        self.burn(FUEL_OF_AN_ITEM * next(budget, most))
        return copy

    def _read(self, value: Value, text_of: Any, budget: Iterator[int], depth: int) -> Any:
        tag, bits = value
        if next(budget, None) is None or depth > MAX_NESTING:
            raise CodeError("This is too large, or holds itself, so it cannot be used here.")
        if tag <= at.TEXT:
            return self.scalar(value)
        if tag == at.RANGE:
            start, step, _, stop = (self[bits + nth][1] for nth in range(1, 5))
            return range(start, stop, step)
        if tag == at.VIEW:
            table = self._read(self[bits + 1], text_of, budget, depth)
            return (table.keys(), table.values(), table.items())[self[bits + 2][1]]
        if tag not in (at.LIST, at.TUPLE, at.DICT):
            return Thing(tag, bits, text_of(value))
        items = [self._read(item, text_of, budget, depth + 1) for item in self.items(bits)]
        if tag == at.DICT:
            return dict(zip(items[::2], items[1::2], strict=True))
        return items if tag == at.LIST else tuple(items)

    def scalar(self, value: Value) -> Any:
        tag, bits = value
        if tag == at.FLOAT:
            return struct.unpack("d", struct.pack("q", bits))[0]
        if tag == at.TEXT:
            return self.text(bits)
        return {at.BOOL: bool(bits), at.INT: bits}.get(tag)

    # ----- Writing -----

    def write(self, address: int, thing: object) -> None:
        """Copy a value of Python's into the memory. It may hold no Thing that is a block."""
        self.make_room(_size_of(thing))
        self._put(address, thing)

    def _put(self, address: int, thing: object) -> None:
        if not isinstance(thing, list | tuple | dict):
            self[address] = self.value_of(thing)
            return
        items = (
            [part for pair in thing.items() for part in pair] if isinstance(thing, dict) else thing
        )
        block = self.new_list(len(items))
        self[address] = {list: at.LIST, dict: at.DICT}.get(type(thing), at.TUPLE), block
        self.burn(FUEL_OF_AN_ITEM * len(items))
        for place, item in enumerate(items, block + at.LIST_SIZE + 1):
            self._put(place, item)

    def value_of(self, thing: object) -> Value:
        match thing:
            case None:
                return at.NONE, 0
            case Thing(tag, bits):
                return tag, bits
            case str():
                return at.TEXT, self.number_of(thing)
            case int():
                return at.BOOL if isinstance(thing, bool) else at.INT, checked_whole(thing)
            case float() if not math.isnan(thing):
                return at.FLOAT, bits_of(thing)
        raise CodeError("This calculation has no result that is an ordinary number.")

    def new_block(self, size: int) -> int:
        block = int(self.state[at.FREE])
        self.state[at.FREE] += size
        self[block] = at.HEADER, size
        return block

    def new_list(self, length: int) -> int:
        block = self.new_block(at.LIST_SIZE)
        self[block + at.LIST_LENGTH] = at.INT, length
        self[block + at.LIST_ITEMS] = at.ITEMS, self.new_block(length + 1)
        return block

    # ----- Room -----

    def make_room(self, size: int) -> None:
        if self.state[at.FREE] + size >= len(self.machine.tags):
            self.collect()
            self.grow_to(self.state[at.FREE] + size)

    def grow_to(self, needed: int) -> None:
        """Make the memory long enough to be at most half full, or else as long as it may be."""
        if needed > at.LARGEST_MEMORY * 7 // 8:
            raise CodeError(TOO_MUCH)
        while 2 * needed - at.HEAP > len(self.machine.tags) < at.LARGEST_MEMORY:
            tags, values = (np.pad(each, (0, len(each))) for each in self.machine[:2])
            self.machine = self.machine._replace(tags=tags, values=values)

    def collect(self, first_root: int | None = None, *, has_renumbered: bool = False) -> None:
        """Collect the garbage. If the ocean `has_renumbered` its slots, follow the fish there."""
        m, known = self.machine, self.state[at.KNOWN]
        if first_root is None:
            first_root = at.STACK if self.state[at.FIXED_END] > at.HEAP else 0
        to = Scratch(
            np.empty_like(m.tags),
            np.empty_like(m.values),
            np.zeros(1, np.int64),
            np.empty(known, np.int64),
            m.known[:known].copy(),
        )
        if not collect(m, to, first_root, has_renumbered):
            raise CodeError(TOO_MUCH)
        self.burn(int(10_000 + 3 * (self.state[at.FREE] - self.state[at.FIXED_END] + known)))


def _size_of(thing: object) -> int:
    if isinstance(thing, dict):
        thing = [*thing, *thing.values()]
    if not isinstance(thing, list | tuple):
        return 0
    return at.LIST_SIZE + 1 + len(thing) + sum(map(_size_of, thing))


def _loaded(program: Program) -> at.Machine:
    tags, values = np.zeros(at.SMALLEST_MEMORY, np.uint8), np.zeros(at.SMALLEST_MEMORY, np.int64)
    constants = slice(at.CONSTANTS, at.CONSTANTS + len(program.cells))
    tags[constants], values[constants] = zip(*program.cells, strict=True)
    code = np.zeros((1 << len(program.instructions).bit_length(), at.INSTRUCTION_SIZE), np.int32)
    code[: len(program.instructions)] = program.instructions
    state = np.zeros(at.STATE_SIZE, np.int64)
    state[[at.FREE, at.FIXED_END, at.CHANGEABLE]] = at.HEAP
    return _machine(tags, values, code.ravel(), state)


def _machine(tags: Array, values: Array, code: Array, state: Array) -> at.Machine:
    return at.Machine(
        tags,
        values,
        code,
        state,
        frames=np.zeros((at.MAX_DEPTH, 4), np.int64),
        known=np.zeros((0, 4), np.int64),
        body_limits=np.zeros((CODES, GENE_COLUMNS + MAX_STATES, 2), np.int64),
        fields=np.zeros((0, 0)),
    )
