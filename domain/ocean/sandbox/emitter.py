"""The compiler's base class: emitting instructions, taking registers, and finding names."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.advice import OWN_DRAWS, TO_SET
from domain.ocean.sandbox.errors import CodeError, guess, not_here
from domain.ocean.sandbox.program import LIBRARY_LINE, Program
from domain.ocean.sandbox.scopes import Scope, Variable
from domain.ocean.sandbox.vocabulary import BUILT_INS, LIBRARY_CONSTANTS, MODULES
from domain.ocean.scripting.objects import Predator

DISCARD = at.ABSOLUTE + at.DISCARD
TARGET = 5  # where an instruction has the place that it jumps to


class Emitter:
    def __init__(self, program: Program) -> None:
        self.program, self.is_library = program, program.is_library
        self.scope = self.module = Scope()
        self.line = LIBRARY_LINE
        self.bound_anywhere: list[str] = []  # each name, as often as the code binds it
        self.modules: dict[str, str] = {}  # those that are imported, by their names here
        self.class_names: set[str] = set()  # of globals that have been given a class
        self.open_class: Variable | None = None  # the global of the class that is being compiled
        self.class_slots: dict[
            str, Variable
        ] = {}  # of its body, where a name counts once it is set

    # ----- Instructions -----

    @property
    def here(self) -> int:
        return len(self.program.instructions)

    def emit(self, operation: int, *operands: int, first: int = 0, second: int = 0) -> int:
        """Add an instruction, and return its number."""
        a, b, c, d = (*operands, DISCARD, DISCARD, DISCARD, DISCARD)[:4]
        top = max(self.scope.top, a + 2, b + 2, c + 1, d + 1)
        self.program.instructions.append([operation, a, b, c, d, first, int(second), top])
        self.program.lines.append(self.line)
        return self.here - 1

    def emit_result(self, operation: int, into: int | None, *operands: int, **numbers: int) -> int:
        """Add an instruction that writes to `into`, or else to a new register, and return that."""
        result = self.register() if into is None else into
        self.emit(operation, result, *operands, **numbers)
        return result

    def move(self, target: int, source: int) -> None:
        if target != source:
            self.emit(at.MOVE, target, source)

    def land(self, jumps: Iterable[int], place: int | None = None) -> None:
        """Make these jumps go to a place, by default to the next instruction."""
        for jump in jumps:
            self.program.instructions[jump][TARGET] = self.here if place is None else place

    @contextmanager
    def at_line_of(self, node: ast.AST) -> Iterator[None]:
        """Give the block's instructions, and its errors, the line of a node."""
        outer = self.line
        self.line = outer if self.is_library else getattr(node, "lineno", outer)
        try:
            yield
        except CodeError as error:
            raise (error if error.line else CodeError(error.words, self.line)) from None
        self.line = outer

    # ----- Registers -----

    def register(self) -> int:
        scope = self.scope
        if scope.top == at.MAX_REGISTERS:
            raise CodeError("This function is too large. Split it into smaller ones.")
        scope.top += 1
        scope.size = max(scope.size, scope.top)
        return scope.top - 1

    @contextmanager
    def temporaries(self) -> Iterator[None]:
        """Give back the registers that the block takes."""
        top = self.scope.top
        yield
        self.scope.top = top

    @contextmanager
    def perhaps_skipped(self) -> Iterator[None]:
        """Forget afterwards which variables the block has set, since it may not run."""
        assigned = {*self.scope.assigned}
        yield
        self.scope.assigned = assigned

    # ----- Names -----

    def new_variable(self, name: str) -> Variable:
        variable = Variable(self.register(), is_boxed=name in self.scope.shared)
        if variable.is_boxed:
            unset = self.program.constant(at.UNSET, 0)
            self.emit(at.MAKE_BLOCK, variable.operand, unset, first=1, second=at.BOX)
        return variable

    def variable(self, name: str) -> Variable | None:
        return self.scope.find(name) or self.module.variables.get(name)

    def load(self, name: str) -> int:
        if self.module_named(name):
            raise CodeError(not_here(f"Using {name} without a dot after it"))
        if (variable := self.variable(name)) is None:
            return self._built_in(name)
        operand, is_global = variable.operand, variable.operand < 0
        if variable.is_boxed:
            operand = self.emit_result(at.PART, None, operand, self.program.literal(1))
        elif name in self.scope.unsteady:
            operand = self.emit_result(at.MOVE, None, operand)
        if variable not in self.scope.assigned and not (
            is_global and self._is_surely_set(variable)
        ):
            self.scope.needs_clearing |= not is_global
            self.emit(at.CHECK, operand, self.program.literal(name))
        return operand

    def _is_surely_set(self, global_variable: Variable) -> bool:
        is_own_class = self.scope.is_function and global_variable == self.open_class
        return self.is_library or is_own_class or global_variable in self.module.assigned

    def assign(self, name: str, operand: int) -> None:
        if self.scope.is_class and not self.scope.loop_variables:
            self.scope.variables.setdefault(name, self.class_slots[name])
        variable = self.variable(name)
        assert variable  # every name that is bound has one
        if variable.is_boxed:
            self.emit(at.SET_PART, DISCARD, variable.operand, self.program.literal(1), operand)
        else:
            self.move(variable.operand, operand)
        self.scope.assigned.add(variable)

    def _built_in(self, name: str) -> int:
        if self.is_library and name in LIBRARY_CONSTANTS:
            return self.program.constant(*LIBRARY_CONSTANTS[name])
        if name in BUILT_INS:
            return self.program.library[name]
        raise CodeError(self._why_unknown(name))

    def _why_unknown(self, name: str) -> str:
        if name == "super":
            return "Here super can only call a method, written as in super().live()."
        if name == "random":
            return OWN_DRAWS
        if name == "self" and self.scope.is_function:
            return "self is not known here. A method has it first, as in def live(self):"
        if name == "self":
            return "self is known only in a method. Leave it out, or indent this line under a def."
        if hasattr(builtins, name):
            return not_here(name)
        for module, names in MODULES.items():
            if name in names:
                return f"{name} must be imported. Add: from {module} import {name}"
        if name in MODULES:
            return f"{name} must be imported. Add: import {name}"
        is_member = name in (*dir(Predator), *TO_SET, *self.class_slots, *self.program.attributes)
        if is_member and self.scope.find("self"):
            return f"Nothing here is called {name}. Did you mean self.{name}?"
        known = [*self.scope.variables, *self.module.variables, *BUILT_INS, "True", "False", "None"]
        advice = guess(name, known) or " Is it spelt right, and has it been given a value?"
        return f"Nothing here is called {name}.{advice}"

    def is_built_in(self, name: str) -> bool:
        return self.is_library or name not in self.bound_anywhere

    def module_named(self, name: str) -> str | None:
        return (
            None
            if self.scope is not self.module and self.scope.find(name)
            else self.modules.get(name)
        )

    def surely_a_class(self, name: str) -> int | None:
        """Return the operand of a name that can only ever be a class, and has been set by now."""
        if self.scope is not self.module and self.scope.find(name):
            return None
        is_steady = self.is_library or self.bound_anywhere.count(name) == 1
        return self.load(name) if name in self.class_names and is_steady else None

    def member_name(self, name: str) -> str:
        """Put a space before the library's private names, so that no user can spell them."""
        is_private = self.is_library and name.startswith("_") and name != "__init__"
        return f" {name}" if is_private else name
