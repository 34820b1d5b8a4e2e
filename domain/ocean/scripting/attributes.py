"""Objects' own attributes as plain data, to rewind to and to save. Nothing is pickled.

A number, a text, a truth value or None stands for itself. Anything else is a list that begins
with a tag. What can change is numbered as it is met, so a list that two fish share is still one
list afterwards. A dead creature that somebody remembers is kept too.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from domain.errors import DAMAGE, InputError
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.objects import Object
from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.species_table import Kind
from domain.ocean.scripting.subclasses import STOCK_MODULES

Data = Any

THE_OCEAN = -1  # the id that stands for the ocean, which can have attributes too
SCALARS = {type(None), bool, int, float, str}
FROZEN: dict[str, Any] = {kind.__name__: kind for kind in (tuple, frozenset)}
COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, set, deque)}
MAPPINGS: dict[str, Any] = {it.__name__: it for it in (dict, Counter, OrderedDict, defaultdict)}
FACTORIES = {None: None} | {kind.__name__: kind for kind in (int, float, str, list, set, dict)}
BYTES_A_VALUE = 60


class Attributes(NamedTuple):
    """The own attributes of all objects, in columns that are never altered once they are built.

    They are collected at every step, and a dict for each object would be slow.
    """

    ids: list[int]
    codes: list[int]  # of their species
    counts: list[int]  # how many of the names and values belong to each object, in turn
    names: list[str]
    values: list[Data]
    nbytes: int = 0


NO_ATTRIBUTES = Attributes([], [], [], [], [])


@dataclass(eq=False)
class UnloadedInstance:
    """An instance of a class that is not loaded. It is written back as it was read."""

    class_name: str
    how: str
    parts: list[Any]


def attributes_of(cache: ObjectCache, *, only_to_compare: bool = False) -> Attributes:
    """Collect the attributes. Raise if one cannot be saved, unless they are `only_to_compare`."""
    holders = [each for each in cache.objects if each.__dict__]
    table = Attributes([], [], [], [], [])
    _append(table, holders, [each._id for each in holders], [each._kind.code for each in holders])
    if vars(cache.ocean):
        _append(table, [cache.ocean], [THE_OCEAN], [0])
    is_flat = SCALARS.issuperset(map(type, table.values))
    nested = 0 if is_flat else _Encoder(cache, table, only_to_compare).encode()
    return table._replace(nbytes=(len(table.ids) + len(table.values) + nested) * BYTES_A_VALUE)


def _append(table: Attributes, holders: list[Any], ids: list[int], codes: list[int]) -> None:
    own: list[Any] = [*map(vars, holders)]
    table.ids.extend(ids)
    table.codes.extend(codes)
    table.counts.extend(map(len, own))
    table.names.extend(chain.from_iterable(own))
    table.values.extend(chain.from_iterable(map(dict.values, own)))


def restore_attributes(cache: ObjectCache, saved: Attributes) -> None:
    try:
        _Decoder(cache, saved).decode()
    except (*DAMAGE, AttributeError, OverflowError) as error:
        raise InputError(f"a creature's attributes are damaged: {error}") from None


def _own_classes(cache: ObjectCache) -> dict[str, type]:
    """Find the classes defined in the species' own modules, such as an Enum or a dataclass."""
    used = [type(cache.ocean), *cache.species.classes.values()]
    homes = {cls.__module__ for cls in used}.difference(STOCK_MODULES)
    members = (it for home in homes & sys.modules.keys() for it in vars(sys.modules[home]).values())
    classes = [it for it in members if isinstance(it, type) and it.__module__ in homes]
    classes += [it for cls in classes for it in vars(cls).values() if isinstance(it, type)]
    return {cls.__qualname__: cls for cls in classes if cls.__module__ in homes}


class _Encoder:
    def __init__(self, cache: ObjectCache, table: Attributes, is_lenient: bool) -> None:
        self._cache, self._table, self._is_lenient = cache, table, is_lenient
        self._classes = _own_classes(cache)
        self._numbers: dict[int, int] = {}
        self._dead: dict[int, Object] = {}
        self._nested = 0

    def encode(self) -> int:
        """Encode the table's values in place, and return how many values were inside others.

        A dead creature that a value refers to is appended to the table when it is met.
        """
        values = self._table.values
        for nth, value in enumerate(values):
            if type(value) not in SCALARS:
                values[nth] = self._attribute(nth, value)
        return self._nested

    def _attribute(self, nth: int, value: object) -> Data:
        try:
            return self._encode(value)
        except (TypeError, RecursionError) as error:
            if self._is_lenient:
                return ["unknown", id(value)]
            code = np.repeat(self._table.codes, self._table.counts)[nth]
            kind = self._cache.species.kinds.get(code)
            owner = kind.cls.__name__ if kind else "ocean"
            name = self._table.names[nth]
            what = error if isinstance(error, TypeError) else "too deep a structure"
            raise SpeciesError(
                f"{owner}.{name} holds {what}, which cannot be saved or rewound. Keep numbers,"
                " text, cells, creatures, your own plain classes, and collections of these."
            ) from None

    def _encode(self, value: Any) -> Data:
        if (kind := type(value)) in SCALARS:
            return value
        if isinstance(value, Cell):
            return ["cell", value.x, value.y]
        if isinstance(value, Object) and value.ocean is self._cache.ocean:
            return self._creature(value)
        if kind in (tuple, frozenset):
            return [kind.__name__, self._each(value)]
        if id(value) in self._numbers:
            return ["same", self._numbers[id(value)]]
        self._numbers[id(value)] = len(self._numbers)
        return self._numbered(value, kind.__name__)

    def _each(self, values: Iterable[object]) -> list[Data]:
        encoded = [*map(self._encode, values)]
        self._nested += 2 + len(encoded)
        return encoded

    def _creature(self, creature: Object) -> Data:
        if creature._cell is None and creature.id not in self._dead:
            self._dead[creature.id] = creature
            _append(self._table, [creature], [creature.id], [creature._kind.code])
        return ["creature", creature.id]

    def _numbered(self, value: Any, name: str) -> Data:
        if COLLECTIONS.get(name) is type(value):
            return [name, getattr(value, "maxlen", None), self._each(value)]
        if MAPPINGS.get(name) is type(value):
            factory = getattr(value, "default_factory", None)
            if factory in FACTORIES.values():
                return [name, factory and factory.__name__, self._each(chain(*value.items()))]
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
            self._nested += value.size
            is_array = isinstance(value, np.ndarray)
            return ["numpy", value.dtype.name, is_array, value.tolist(), list(value.shape)]
        return self._instance(value)

    def _instance(self, value: Any) -> Data:
        name = type(value).__qualname__
        if isinstance(value, UnloadedInstance):
            name, how, parts = value.class_name, value.how, value.parts
        elif self._classes.get(name) is not type(value):
            raise TypeError(f"a {type(value).__name__}")
        elif isinstance(value, Enum):
            how, parts = "member", [value.name]
        elif isinstance(value, tuple):
            how, parts = "tuple", [*value]
        elif type(value).__new__ is object.__new__ and hasattr(value, "__dict__"):
            how, parts = "fields", [*chain(*vars(value).items())]
        else:
            raise TypeError(f"a {type(value).__name__}")
        return ["instance", name, how, self._each(parts)]


class _Decoder:
    def __init__(self, cache: ObjectCache, table: Attributes) -> None:
        self._cache, self._table = cache, table
        self._classes = _own_classes(cache)
        self._numbered: list[Any] = []
        self._places = dict(cache.engine.objects[["id", "cell"]].tolist() if table.ids else [])
        self._codes = dict(zip(table.ids, table.codes, strict=True))
        self._dead: dict[int, Any] = {THE_OCEAN: cache.ocean}

    def decode(self) -> None:
        table = self._table
        pairs = zip(map(str, table.names), map(self._decode, table.values), strict=True)
        for id, count in zip(table.ids, table.counts, strict=True):
            vars(self._creature(id)).update(islice(pairs, count))

    def _creature(self, id: int) -> Any:
        if id in self._places:
            return self._cache.cell_at(self._places[id]).object
        if id not in self._dead:
            kind = self._cache.species.kinds.get(self._codes.get(id, 0)) or Kind(Object, 0, {})
            self._dead[id] = self._cache.new_object(kind, id)
        return self._dead[id]

    def _decode(self, data: Data) -> Any:
        match data:
            case ["cell", x, y]:
                return self._cache.ocean[x, y]
            case ["creature", id]:
                return self._creature(id)
            case ["same", number]:
                return self._numbered[number]
            case [name, items]:
                return FROZEN[name](map(self._decode, items))
            case ["numpy", dtype, is_array, items, *shape]:  # older saves have no shape
                array = np.array(items, np.dtype(dtype))
                array = array.reshape(*shape) if shape else array
                return self._number(array if is_array else array[()])
            case ["instance", name, how, parts]:
                return self._instance(name, how, parts)
            case [name, option, items]:
                return self._collection(name, option, items)
        return data

    def _number(self, value: Any) -> Any:
        self._numbered.append(value)
        return value

    def _collection(self, name: str, option: Any, items: list[Data]) -> Any:
        if name in MAPPINGS:
            made = self._number(defaultdict(FACTORIES[option]) if option else MAPPINGS[name]())
            for key, value in _pairs([*map(self._decode, items)]):
                made[key] = value
        elif name == "set":
            made = self._number(set())
            made.update([*map(self._decode, items)])
        else:
            made = self._number(deque(maxlen=option) if name == "deque" else COLLECTIONS[name]())
            made.extend([*map(self._decode, items)])
        return made

    def _instance(self, name: str, how: str, data: list[Data]) -> Any:
        cls: Any = self._classes.get(name)
        place = len(self._numbered)
        is_plain = how == "fields" and cls is not None
        made = self._number(object.__new__(cls) if is_plain else UnloadedInstance(name, how, []))
        parts = [*map(self._decode, data)]
        if is_plain:
            vars(made).update(_pairs(parts))
        elif how == "member" and parts[0] in getattr(cls, "__members__", ()):
            made = self._numbered[place] = cls[parts[0]]
        elif how == "tuple" and cls and issubclass(cls, tuple):
            made = self._numbered[place] = tuple.__new__(cls, parts)
        else:
            made.parts = parts
        return made


def _pairs(flat: list[Any]) -> Iterable[tuple[Any, Any]]:
    return zip(flat[::2], flat[1::2], strict=True)
