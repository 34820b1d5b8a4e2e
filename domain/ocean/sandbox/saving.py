"""The attributes that code has set: as a copy of the heap to rewind to, and as plain data to save.

Only the data is ever stored, so the machine and its instructions are free to change. In it a
number, a text, a truth value or None stands for itself. A cell is ["cell", place], a fish
["fish", id], and anything else ["block", n]. Those blocks are the attributes of the holder BLOCKS.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from domain.errors import DAMAGE, InputError
from domain.ocean.model.arrays import CODES, Array
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.errors import CodeError
from domain.ocean.sandbox.memory import Memory, Thing, Value, kind_of
from domain.ocean.sandbox.module import Module, module_of
from domain.ocean.sandbox.program import MAX_ATTRIBUTES
from domain.ocean.scripting.attributes import BYTES_A_VALUE, THE_OCEAN, Attributes

BLOCKS = -2
COLLECTIONS = {"list": at.LIST, "tuple": at.TUPLE, "dict": at.DICT}
CAN_BE_KEPT = bytes([*range(at.CELL + 1), *range(at.FISH, at.ITEMS + 1), at.HEADER])


@dataclass(frozen=True, eq=False)
class HeapImage:
    """A copy of all that changes in a machine's memory, just after a collection."""

    source: str
    columns: tuple[str, ...]
    tags: Array
    values: Array
    known: Array
    ocean_record: int
    texts: dict[int, str]

    @classmethod
    def of(cls, source: str, memory: Memory, columns: tuple[str, ...]) -> "HeapImage":
        m = memory.machine
        heap = slice(m.state[at.FIXED_END], m.state[at.FREE])
        known, record = m.known[: m.state[at.KNOWN]].copy(), int(m.state[at.OCEAN_RECORD])
        texts = dict(memory.new_texts)
        return cls(
            source, columns, m.tags[heap].copy(), m.values[heap].copy(), known, record, texts
        )

    @cached_property
    def nbytes(self) -> int:
        texts = sum(len(text) + 100 for text in self.texts.values())
        return self.tags.nbytes + self.values.nbytes + self.known.nbytes + texts

    def restore_into(self, memory: Memory) -> None:
        start = memory.state[at.FIXED_END]
        memory.grow_to(start + len(self.tags))
        m = memory.machine = memory.machine._replace(known=self.known.copy())
        heap = slice(start, start + len(self.tags))
        m.tags[heap], m.values[heap] = self.tags, self.values
        m.state[at.FREE], m.state[at.KNOWN] = heap.stop, len(self.known)
        m.state[at.OCEAN_RECORD] = self.ocean_record
        m.state[at.RECORD_SIZE] = at.FIRST_ATTRIBUTE + len(self.columns)
        memory.keep_texts(self.texts)

    def as_data(self) -> Attributes:
        module = module_of(self.source)
        self.restore_into(memory := Memory(module.memory.program, module.memory))
        return _Writer(memory, self.columns).attributes()


def own_attributes(memory: Memory, columns: tuple[str, ...], record: int) -> dict[str, Value]:
    """Return the attributes that are set in a record. Record 0 has none."""
    if not record:
        return {}
    first = record + at.FIRST_ATTRIBUTE
    count = min(len(columns), memory[record][1] - at.FIRST_ATTRIBUTE)
    values = zip(columns, (memory[first + nth] for nth in range(count)), strict=False)
    return {name: value for name, value in values if value[0] != at.UNSET}


def check_all_can_be_kept(memory: Memory) -> None:
    heap = memory.machine.tags[memory.state[at.FIXED_END] : memory.state[at.FREE]]
    if others := heap.tobytes().translate(None, delete=CAN_BE_KEPT):
        what = kind_of(Thing(others[0], 0))
        raise CodeError(
            f"An attribute holds {what}, which cannot be saved or rewound. Keep numbers, texts,"
            " cells, fish, and lists of these."
        )


class _Writer:
    def __init__(self, memory: Memory, columns: tuple[str, ...]) -> None:
        self._memory, self._columns = memory, columns
        self._known = memory.machine.known
        self._blocks: list[Value] = []
        self._numbers: dict[Value, int] = {}

    def attributes(self) -> Attributes:
        fish = self._known[self._known[:, at.ATTRIBUTES] != 0]
        counts, names, values = self._fields_of_all(fish[:, at.ATTRIBUTES])
        ocean = self._fields(int(self._memory.state[at.OCEAN_RECORD]))
        # The list of blocks grows as those in it are written.
        blocks = {str(nth): self._block(*block) for nth, block in enumerate(self._blocks)}
        values += [*ocean.values(), *blocks.values()]
        return Attributes(
            ids=[*fish[:, at.ID].tolist(), THE_OCEAN, BLOCKS],
            codes=[*fish[:, at.SPECIES].tolist(), 0, 0],
            counts=[*counts, len(ocean), len(blocks)],
            names=[*names, *ocean, *blocks],
            values=values,
            nbytes=BYTES_A_VALUE * (len(fish) + len(values)),
        )

    def _fields_of_all(self, records: Array) -> tuple[list[int], list[str], list[Any]]:
        """Count each record's attributes, and list all names and values. Numbers take no loop."""
        m = self._memory.machine
        places = records[:, np.newaxis] + at.FIRST_ATTRIBUTE + np.arange(len(self._columns))
        is_set = m.tags[places] != at.UNSET
        tags, bits = m.tags[places[is_set]], m.values[places[is_set]]
        values = bits.astype(object)
        values[tags == at.FLOAT] = bits[tags == at.FLOAT].view(np.float64)
        for nth in np.flatnonzero((tags != at.INT) & (tags != at.FLOAT)).tolist():
            values[nth] = self._data((tags.item(nth), bits.item(nth)))
        names = np.array(self._columns, object)[is_set.nonzero()[1]]
        return is_set.sum(axis=1).tolist(), names.tolist(), values.tolist()

    def _fields(self, record: int) -> dict[str, Any]:
        own = own_attributes(self._memory, self._columns, record)
        return {name: self._data(value) for name, value in own.items()}

    def _data(self, value: Value) -> Any:
        tag, bits = value
        if tag <= at.TEXT:
            return self._memory.scalar(value)
        if tag in (at.CELL, at.FISH):
            return ["cell", bits] if tag == at.CELL else ["fish", self._known.item(bits, at.ID)]
        if tag not in CAN_BE_KEPT:  # within a constant of the module's
            return None
        if value not in self._numbers:
            self._numbers[value] = len(self._blocks)
            self._blocks.append(value)
        return ["block", self._numbers[value]]

    def _block(self, tag: int, block: int) -> list[Any]:
        memory = self._memory
        if tag == at.DEAD_FISH:
            id, code = memory[block + at.RECORD_ID][1], memory[block + at.RECORD_KIND][1]
            return ["dead", self._fields(block), id, code]
        if tag == at.INSTANCE:
            name = memory.program.classes[memory[block + at.RECORD_KIND][1]]
            return ["instance", self._fields(block), name]
        kind = next(name for name, its_tag in COLLECTIONS.items() if its_tag == tag)
        return [kind, [*map(self._data, memory.items(block))]]


def columns_for(module: Module, saved: Attributes) -> tuple[str, ...]:
    """List the attributes that the code sets, and then those that only older code has set."""
    names = [*module.memory.program.attributes]
    for id, own in _rows_of(saved):
        records = (block[1] for block in own.values()) if id == BLOCKS else [own]
        names += [name for record in records if isinstance(record, dict) for name in record]
    return tuple(dict.fromkeys(names))[: 2 * MAX_ATTRIBUTES]


def _rows_of(saved: Attributes) -> Iterator[tuple[int, dict[str, Any]]]:
    pairs = zip(saved.names, saved.values, strict=True)
    return (
        (id, dict(islice(pairs, count))) for id, count in zip(saved.ids, saved.counts, strict=True)
    )


def read_into(memory: Memory, module: Module, columns: tuple[str, ...], saved: Attributes) -> None:
    """Give the known fish and the ocean their attributes."""
    try:
        _Reader(memory, module, columns).read(dict(_rows_of(saved)))
    except (*DAMAGE, AttributeError) as error:
        raise InputError(f"a creature's attributes are damaged: {error}") from None


class _Reader:
    def __init__(self, memory: Memory, module: Module, columns: tuple[str, ...]) -> None:
        self._memory, self._module = memory, module
        self._columns = {name: nth for nth, name in enumerate(columns, at.FIRST_ATTRIBUTE)}
        self._size = at.FIRST_ATTRIBUTE + len(columns)
        known = memory.machine.known[: memory.state[at.KNOWN], at.ID].tolist()
        self._slots = {id: slot for slot, id in enumerate(known)}
        self._blocks: list[Value] = []

    def read(self, rows: dict[int, dict[str, Any]]) -> None:
        memory, blocks = self._memory, [*rows.pop(BLOCKS, {}).values()]
        sizes = (self._size + at.LIST_SIZE + 1 + len(block[1]) for block in blocks)
        memory.grow_to(int(memory.state[at.FREE]) + sum(sizes) + self._size * len(rows))
        self._blocks = [self._empty_block(*block) for block in blocks]
        for (tag, block), (_, contents, *_) in zip(self._blocks, blocks, strict=True):
            if tag in COLLECTIONS.values():
                for place, item in enumerate(contents, block + at.LIST_SIZE + 1):
                    memory[place] = self._value(item)
            else:
                self._fill(block, contents)
        for id, own in rows.items():
            if id == THE_OCEAN:
                memory.state[at.OCEAN_RECORD] = self._fill(memory.new_block(self._size), own)
            elif id in self._slots:
                record = self._fill(memory.new_block(self._size), own)
                memory.machine.known[self._slots[id], at.ATTRIBUTES] = record

    def _empty_block(self, kind: str, contents: Any, *facts: Any) -> Value:
        if kind in COLLECTIONS:
            return COLLECTIONS[kind], self._memory.new_list(len(contents))
        block = self._memory.new_block(self._size)
        if kind == "dead":
            self._memory[block + at.RECORD_ID] = at.INT, facts[0]
            self._memory[block + at.RECORD_KIND] = at.INT, facts[1] % CODES
            return at.DEAD_FISH, block
        self._memory[block + at.RECORD_KIND] = (
            at.INT,
            self._module.number_of(facts[0]) or at.INSTANCE,
        )
        return at.INSTANCE, block

    def _fill(self, record: int, own: dict[str, Any]) -> int:
        for name in own.keys() & self._columns.keys():
            self._memory[record + self._columns[name]] = self._value(own[name])
        return record

    def _value(self, data: Any) -> Value:
        match data:
            case ["cell", place]:
                return at.CELL, place
            case ["fish", id]:
                return (at.FISH, self._slots[id]) if id in self._slots else (at.NONE, 0)
            case ["block", int(number)]:
                return self._blocks[number]
        return self._memory.value_of(data)
