"""Running a text's own statements once, which gives its classes and the memory that it starts from.

Each class that the code writes gets a stand-in: a real subclass with the same traits and
declarations, and with methods that only have the same parameters. So the checks and the data of a
species file serve here too, though no line of the code ever runs in CPython.
"""

import ast
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from domain.ocean.model.engine import Engine
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.checker import checked_tree
from domain.ocean.sandbox.compiler import compiled
from domain.ocean.sandbox.errors import FILE, CodeError, not_here
from domain.ocean.sandbox.expressions import COMMON_ATTRIBUTES
from domain.ocean.sandbox.interpreter import Interpreter
from domain.ocean.sandbox.memory import Memory, Thing, Value
from domain.ocean.sandbox.program import Program, Signature
from domain.ocean.sandbox.scopes import bound_names, in_own_scope
from domain.ocean.scenario.python_class import DeclaredClass, hash_of
from domain.ocean.scenario.traits import TRAITS
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.draws import Generator
from domain.ocean.scripting.model_classes import (
    UNUSED_OCEAN,
    HasNoSpecies,
    WrongClass,
    declarations_of,
    model_classes,
    unused_oceans,
)
from domain.ocean.scripting.objects import STOCK_CLASSES, Object
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.quantities import Field, Gene, Measure, MistakeAt, State
from domain.ocean.scripting.traits import OfSpecies, Trait
from domain.words import as_sentence

FUEL_OF_A_MODULE = 30_000_000
DECLARATIONS: dict[str, Any] = {"Trait": Trait, "Gene": Gene, "State": State, "Field": Field}
DECLARATIONS["measure"] = Measure
REAL_CLASSES: dict[str, type] = {
    **{cls.__name__: cls for cls in (Object, Ocean, Cell, *STOCK_CLASSES.values())},
    **{cls.__name__: cls for cls in (object, bool, int, float, str, list, tuple, dict, range)},
    "_Random": Generator,
}
OPERATIONS = {name.lower(): number for name, number in vars(at).items() if name.isupper()}


@dataclass(frozen=True)
class Module:
    """A text that has been compiled and run. Every ocean that uses it copies its memory."""

    source: str
    memory: Memory
    classes: dict[int, Any]  # by their numbers: the stock ones, and the stand-ins
    declarations: dict[str, DeclaredClass]  # of its species and its ocean, by their keys
    ocean: Any  # the stand-in of its subclass of Ocean, or None
    doc: str

    def number_of(self, name: str) -> int | None:
        """Find the last class of a name. One that is called Prey takes the stock one's place."""
        return max((it for it, cls in self.classes.items() if cls.__name__ == name), default=None)


_IN_USE: WeakValueDictionary[str, Module] = WeakValueDictionary()


@lru_cache(8)
def module_of(source: str) -> Module:
    """Return a text's module, which is built anew only if it is neither recent nor in use."""
    return _IN_USE.get(source) or _IN_USE.setdefault(source, build_module(source))


def build_module(source: str) -> Module:
    """Check, compile and run a text. Raise a CodeError that names the line of any mistake."""
    tree = checked_tree(source)
    builder = _Builder(compiled(tree))
    builder.run_module()
    own = [cls for number, cls in builder.classes.items() if number in builder.lines]
    try:
        declarations = declarations_of(own, FILE, hash_of(source), source)
    except HasNoSpecies:
        raise CodeError("The code needs a species. Write a class such as Sprinter(Prey).") from None
    except WrongClass as error:
        cause = re.sub(r"^python: | on line \d+", "", error.cause)
        words = cause if cause.startswith(error.name) else f"{error.name}: {cause}"
        raise CodeError(as_sentence(words), line_at_fault(tree, error.name, cause)) from None
    except MistakeAt as mistake:
        file, line, _ = mistake.place_in_species
        raise CodeError(as_sentence(str(mistake)), line if file == FILE else None) from None
    for cls in unused_oceans(own):
        raise CodeError(f"{cls.__name__} {UNUSED_OCEAN}.", cls._place[1])
    ocean = next((cls for cls in model_classes(own).values() if issubclass(cls, Ocean)), None)
    doc = ast.get_docstring(tree) or ""
    return Module(source, builder.memory, builder.classes, declarations, ocean, doc)


def line_at_fault(tree: ast.Module, class_name: str, error: str) -> int:
    """Find the line that sets the first member that the error names, or else that of the class."""
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    cls = classes[class_name]
    lines = {name: node.lineno for node in cls.body for name in bound_names(in_own_scope([node]))}
    named = (word for word in re.findall(r"\w+", error.lower()) if word in lines)
    return lines.get(next(named, ""), cls.lineno)


class _Builder(Interpreter):
    def __init__(self, program: Program) -> None:
        super().__init__(Memory(program), Engine(1, 1, seed=0))
        self.classes: dict[int, Any] = {}
        self.lines: dict[int, int | None] = {}  # of the user's classes
        self._declarations: list[object] = []
        self.services |= {"class": self._define, "declare": self._declare, "default": self._default}

    def run_module(self) -> None:
        memory, (library, module) = self.memory, self.program.entries
        memory.state[at.RECORD_SIZE] = at.FIRST_ATTRIBUTE + len(self.program.attributes)
        for column, name in enumerate(self.program.attributes, at.FIRST_ATTRIBUTE):
            memory[at.COLUMNS + self.program.texts[name]] = at.INT, column
        self.run(library, FUEL_OF_A_MODULE)
        for name, operand in self.program.library.items():
            if name.startswith("_hard_"):
                memory[at.FALLBACKS + OPERATIONS[name.removeprefix("_hard_")]] = memory[operand]
        self._mark_what_is_not_here()
        self.run(module, FUEL_OF_A_MODULE)
        memory.machine.tags[at.STACK : at.HEAP] = at.UNSET
        memory.fix()

    def _mark_what_is_not_here(self) -> None:
        """Make an error of each name that a class has in CPython, and lacks in the library."""
        not_here = self.memory[self.program.library["_NOT_HERE"]]
        names = {name: it for name, it in self.program.texts.items() if it < at.MAX_NAMES}
        for number, cls in self.classes.items():
            for name in names.keys() & dir(cls):
                if self.memory[member := _member(number, names[name])][0] == at.UNSET:
                    self.memory[member] = not_here

    def _declare(self, kind: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> int:
        declaration = DECLARATIONS[kind](*map(self._stand_in, arguments), **keywords)
        declaration.place = FILE, self.line, ""
        self._declarations.append(declaration)
        return len(self._declarations) - 1

    def _default(self, cls: Thing, name: str) -> object:
        return default_of(self.classes[cls.bits], name)

    def _define(self, cls: Value, base: Value, body: Value) -> None:
        """Fill in a class's members, from its base's and from those of its body."""
        memory, number, name = self.memory, cls[1], self.program.classes[cls[1]]
        parent = base[1] if base[0] == at.CLASS else at.INSTANCE
        items = memory.items(body[1])
        members = {memory.text(key[1]): it for key, it in zip(items[::2], items[1::2], strict=True)}
        if self.line is None:
            self.classes[number] = REAL_CLASSES.get(name) or type(name, (), {})
        else:
            self.classes[number] = self._subclass(name, base, members)
            self.lines[number] = self.line
        for each in memory.machine[:2]:
            each[_member(number, 0) : _member(number + 1, 0)] = each[
                _member(parent, 0) : _member(parent + 1, 0)
            ]
        for key, value in members.items():
            is_trait = isinstance(
                inspect.getattr_static(self.classes[number], key, None), OfSpecies
            )
            member = _member(number, self.program.texts[key])
            is_inherited = is_trait and self.line and memory[member][0] == at.ACCESSOR
            if not (is_inherited and (value[0] != at.ACCESSOR or key in TRAITS)):  # a new default
                memory[member] = value
        memory[at.BASES + number] = at.INT, parent
        memory[at.ANCESTORS + number] = at.INT, memory[at.ANCESTORS + parent][1] | 1 << number

    def _subclass(self, name: str, base: Value, members: dict[str, Value]) -> type:
        parent = self.classes[base[1]] if base[0] == at.CLASS else object
        is_own = base[0] == at.NONE or parent is object or base[1] in self.lines
        if base[0] not in (at.NONE, at.CLASS) or not (is_own or issubclass(parent, Object | Ocean)):
            raise CodeError(not_here("A class with this parent"))
        if hidden := sorted(
            key
            for key in members
            if key[0] == "_" != key[1:2] and hasattr(parent, key) and not is_own
        ):
            raise CodeError(f"The name {hidden[0]} is taken. Choose another.")
        if issubclass(parent, Object) and (taken := sorted(members.keys() & COMMON_ATTRIBUTES)):
            raise CodeError(f"The name {taken[0]} is taken. Choose another.")
        body = {key: self._stand_in(self._read_or_not(value)) for key, value in members.items()}
        cls = type(name, (parent,), body | {"__module__": FILE})
        if issubclass(cls, Ocean):
            cls._place = FILE, self.line or 0, ""
        return cls

    def _read_or_not(self, value: Value) -> object:
        try:
            return self.memory.read(value, most=5000)
        except CodeError:  # it is too large to be a trait
            return Thing(*value)

    def _stand_in(self, thing: Any) -> Any:
        """Turn the Things in a value into what a class of CPython's would hold."""
        if isinstance(thing, list | tuple):
            return type(thing)(map(self._stand_in, thing))
        if isinstance(thing, dict):
            return {key: self._stand_in(value) for key, value in thing.items()}
        if not isinstance(thing, Thing):
            return thing
        if thing.tag == at.CLASS:
            return self.classes[thing.bits]
        if thing.tag == at.FUNCTION:
            return _function_like(self.program.signatures[self.memory[thing.bits + 1][1]])
        if thing.tag == at.ACCESSOR and (declared := self.memory[thing.bits + 3])[0] == at.INT:
            return self._declarations[declared[1]]
        return property() if thing.tag == at.ACCESSOR else object()


def default_of(cls: type, name: str) -> object:
    """Give what a class itself has for a trait."""
    member = inspect.getattr_static(cls, name, None)
    if not (isinstance(member, OfSpecies) or name == "species"):
        raise CodeError(f"Each one has its own {name}, so ask a fish for it, and not its class.")
    return getattr(cls, name)


def _member(cls: int, name: int) -> int:
    return at.MEMBERS + cls * at.MAX_NAMES + name


def _function_like(signature: Signature) -> Callable[..., None]:
    """Make a function that does nothing, with another's parameters, line and docstring."""

    def stand_in() -> None:
        pass

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter(f"p{nth}", kind) for nth in range(len(signature.required))]
    parameters += [
        inspect.Parameter(f"o{nth}", kind, default=0) for nth in range(len(signature.optional))
    ]
    if signature.has_rest:
        parameters.append(inspect.Parameter("rest", inspect.Parameter.VAR_POSITIONAL))
    stand_in.__code__ = stand_in.__code__.replace(co_filename=FILE, co_firstlineno=signature.line)
    vars(stand_in)["__signature__"] = inspect.Signature(parameters)
    stand_in.__doc__ = signature.doc
    return stand_in
