"""Which names a function binds and shares, and where the compiler keeps each of them."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

COMPREHENSIONS = (ast.ListComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.Lambda)


class Variable(NamedTuple):
    operand: int
    is_boxed: bool = False  # an inner function shares it, so its register holds a BOX


@dataclass
class Loop:
    """The jumps of a loop's `break` and `continue`, which wait to be told where they go."""

    breaks: list[int] = field(default_factory=list)
    continues: list[int] = field(default_factory=list)


@dataclass
class Scope:
    """A function, a class's body or the module, while it is being compiled."""

    outer: "Scope | None" = None
    is_function: bool = False
    is_generator: bool = False
    cls: int | None = None  # the class whose body or method this is
    variables: dict[str, Variable] = field(default_factory=dict)
    loop_variables: list[dict[str, Variable]] = field(default_factory=list)  # of comprehensions
    shared: frozenset[str] = frozenset()  # the names that inner functions use
    unsteady: frozenset[str] = frozenset()  # those that := can change within an expression
    assigned: set[Variable] = field(default_factory=set)  # surely, at the point reached
    needs_clearing: bool = False  # some variable may be read before it is set
    loops: list[Loop] = field(default_factory=list)
    top: int = 0  # the first free register
    size: int = 0  # the most registers that it has needed

    @property
    def is_class(self) -> bool:
        return self.outer is not None and not self.is_function

    def find(self, name: str) -> Variable | None:
        """Find one of its own variables. A comprehension cannot see those of a class's body."""
        for variables in reversed(self.loop_variables):
            if name in variables:
                return variables[name]
        return None if self.is_class and self.loop_variables else self.variables.get(name)

    def capturable(self, name: str) -> Variable | None:
        """Find a variable that an inner function would take along."""
        is_own = self.is_function or any(name in each for each in self.loop_variables)
        return self.find(name) if is_own else None


def own_nodes(nodes: Iterable[ast.AST], is_inner: Callable[[ast.AST], bool]) -> Iterator[ast.AST]:
    """Yield the nodes and all below them, but not what is inside those that are `is_inner`."""
    for node in nodes:
        yield node
        if not is_inner(node):
            yield from own_nodes(ast.iter_child_nodes(node), is_inner)


def in_own_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return own_nodes(nodes, lambda it: isinstance(it, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)))


def bound_names(nodes: Iterable[ast.AST]) -> list[str]:
    """List the names that these nodes bind, once for each time."""
    names = []
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()):
                names.append(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                names.append(name)
            case ast.alias(name=name, asname=other):
                names.append(other or name)
    return names


def names_used_in(node: ast.AST) -> list[str]:
    return [*dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name))]
