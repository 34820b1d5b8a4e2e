"""Compiling a checked syntax tree to a Program: its statements, functions and classes."""

import ast
from functools import cache
from importlib.resources import files
from typing import Any

from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.advice import OWN_DRAWS
from domain.ocean.sandbox.emitter import DISCARD
from domain.ocean.sandbox.errors import CodeError, guess, not_here
from domain.ocean.sandbox.expressions import ExpressionCompiler, Operand
from domain.ocean.sandbox.program import Program, Signature
from domain.ocean.sandbox.scopes import (
    FUNCTIONS,
    Loop,
    Scope,
    Variable,
    bound_names,
    in_own_scope,
    names_used_in,
    own_nodes,
)
from domain.ocean.sandbox.vocabulary import (
    CLASS_OF_TAG,
    FIRST_FREE_CLASS,
    MATH_SERVICES,
    MODULES,
    SPECIES_CLASSES,
    STATISTICS_SERVICES,
)

LIBRARY_FILES = ("operators.py", "built_ins.py", "creatures.py", "ocean.py")


def compiled(tree: ast.Module) -> Program:
    """Compile a user's module, after the library."""
    return Compiler(_library().copied()).compile(tree)


@cache
def _library() -> Program:
    folder = files(__package__) / "library"
    source = "\n".join((folder / name).read_text("utf-8") for name in LIBRARY_FILES)
    return Compiler(Program()).compile(ast.parse(source))


class Compiler(ExpressionCompiler):
    def compile(self, tree: ast.Module) -> Program:
        self.bound_anywhere = bound_names(ast.walk(tree))
        self._number_the_names(tree)
        everything = [name for node in tree.body for name in _imported_by_star(node)]
        self.bound_anywhere += everything
        for name in dict.fromkeys([*bound_names(in_own_scope(tree.body)), *everything]):
            self.module.variables[name] = Variable(self.program.new_cells((at.UNSET, 0)))
        if self.is_library:
            self.program.library = {name: it.operand for name, it in self.module.variables.items()}
        self._note_shared_names(self.module, tree.body)
        for node in (each for each in tree.body if isinstance(each, ast.Import)):
            self.modules |= {alias.asname or alias.name: alias.name for alias in node.names}
        self.program.entries.append(self.here)
        self.statements(tree.body)
        self.emit(at.RETURN, self.program.literal(None))
        return self.program

    def _number_the_names(self, tree: ast.Module) -> None:
        """Number all that may name an attribute, and note the attributes that may be set."""
        nodes = [*ast.walk(tree)]
        names = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        for cls in (node for node in nodes if isinstance(node, ast.ClassDef)):
            names += bound_names(in_own_scope(cls.body))
        texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
        words = [text for text in texts if isinstance(text, str) and self._is_a_word(text)]
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        for name in [*map(self.member_name, names)]:
            self.program.add_name(name)
        for word in words if self.is_library or used & {"getattr", "hasattr", "setattr"} else ():
            self.program.add_name(word)
        for node in nodes:
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self.program.add_attribute(node.attr)
        for word in words if "setattr" in used and not self.is_library else ():
            self.program.add_attribute(word)

    def _is_a_word(self, text: str) -> bool:
        if self.is_library:
            return text.startswith(" _")
        return text.isidentifier() and not text.startswith("__")

    # ----- Statements -----

    def statements(self, nodes: list[ast.stmt]) -> None:
        """Compile each by the method of its name, such as `_if_statement` for `ast.If`."""
        for node in nodes:
            with self.at_line_of(node), self.temporaries():
                getattr(self, f"_{type(node).__name__.lower()}_statement")(node)

    def _expr_statement(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.expression(node.value)

    def _pass_statement(self, node: ast.stmt) -> None:
        pass

    def _nonlocal_statement(self, node: ast.Nonlocal) -> None:
        for name in node.names:
            if not (
                self.scope.is_function and self.scope.outer and self.scope.outer.capturable(name)
            ):
                raise CodeError(f"No function round this one has a variable {name}.")

    def _assign_statement(self, node: ast.Assign) -> None:
        match node.targets, node.value:
            case [ast.Tuple(targets)], ast.Tuple(values) if _are_pairs(targets, values):
                for register, target in enumerate(targets, self.side_by_side(values)):
                    self.store(target, register)
            case [ast.Name(name)], value:
                self.assign(name, self.expression(value, self._register_of(name)))
            case targets, value:
                is_simple = len(targets) == 1 and isinstance(
                    targets[0], ast.Attribute | ast.Subscript
                )
                operand = self.expression(value) if is_simple else self.side_by_side([value])
                for target in targets:
                    self.store(target, operand)

    def _register_of(self, name: str) -> int | None:
        """Return a variable's operand, if a result can be written straight to it."""
        variable = self.scope.find(name)
        return variable.operand if variable and not variable.is_boxed else None

    def _annassign_statement(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.store(node.target, self.side_by_side([node.value]))

    def _augassign_statement(self, node: ast.AugAssign) -> None:
        target: Any = node.target
        if isinstance(target, ast.Attribute):
            target = ast.Attribute(Operand(self.expression(target.value)), target.attr)
        elif isinstance(target, ast.Subscript):
            owner, key = (Operand(self.expression(each)) for each in (target.value, target.slice))
            target = ast.Subscript(owner, key)
        into = self._register_of(target.id) if isinstance(target, ast.Name) else None
        if isinstance(node.op, ast.Add):
            result = self.operate(at.ADD_TO, [target, node.value], into)
        elif isinstance(node.op, ast.Mult):
            result = self.call_library("_multiply_in_place", [target, node.value], into)
        else:
            result = self.binary(node.op, target, node.value, into)
        self.store(target, result)

    def store(self, target: ast.expr, operand: int) -> None:
        match target:
            case ast.Name(name):
                self.assign(name, operand)
            case ast.Attribute(value=owner, attr=name):
                self.operate(at.SET, [owner, self.name_node(name), Operand(operand)], DISCARD)
            case ast.Subscript(value=owner, slice=key):
                self.operate(at.SET_ITEM, [owner, key, Operand(operand)], DISCARD)
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                self._unpack(targets, operand)
            case _:
                raise CodeError("A * goes before one of several names, as in first, *rest = fish.")

    def _unpack(self, targets: list[ast.expr], operand: int) -> None:
        stars = [nth for nth, each in enumerate(targets) if isinstance(each, ast.Starred)]
        if len(stars) > 1:
            raise CodeError("Only one name can have a * before it.")
        shape = ast.Constant(len(targets)), ast.Constant(stars[0] if stars else None)
        with self.temporaries():
            items = Operand(self.call_library("_unpacked", [Operand(operand), *shape], None))
            parts = [ast.Subscript(items, ast.Constant(nth)) for nth in range(len(targets))]
            for register, target in enumerate(targets, self.side_by_side(parts)):
                self.store(target.value if isinstance(target, ast.Starred) else target, register)

    def _delete_statement(self, node: ast.Delete) -> None:
        for target in node.targets:
            if not isinstance(target, ast.Subscript):
                raise CodeError(not_here("del of anything but an item"))
            self.call_library("_delete", [target.value, target.slice], DISCARD)

    def _if_statement(self, node: ast.If) -> None:
        otherwise = self.jumps_if(node.test, False)
        with self.perhaps_skipped():
            self.statements(node.body)
            set_by_body = self.scope.assigned
        ends = [self.emit(at.JUMP)] if node.orelse else []
        self.land(otherwise)
        with self.perhaps_skipped():
            self.statements(node.orelse)
            set_otherwise = self.scope.assigned
        self.scope.assigned = set_by_body & set_otherwise
        self.land(ends)

    def _while_statement(self, node: ast.While) -> None:
        ends, start = self.jumps_if(node.test, False), self.here
        self.scope.loops.append(loop := Loop())
        with self.perhaps_skipped():
            self.statements(node.body)
        self.land(loop.continues)
        self.land(self.jumps_if(node.test, True), start)
        self.land(ends)
        self._end_loop(node)

    def _for_statement(self, node: ast.For) -> None:
        self.scope.loops.append(loop := Loop())
        with self.each_item(self.iterator_of(node.iter), node.target) as skips:
            self.statements(node.body)
            skips += loop.continues
        self._end_loop(node)

    def _end_loop(self, node: ast.For | ast.While) -> None:
        loop = self.scope.loops.pop()
        with self.perhaps_skipped():
            self.statements(node.orelse)
        self.land(loop.breaks)

    def _break_statement(self, node: ast.Break | ast.Continue) -> None:
        if not self.scope.loops:
            raise CodeError("break and continue belong in a for or a while.")
        loop = self.scope.loops[-1]
        (loop.breaks if isinstance(node, ast.Break) else loop.continues).append(self.emit(at.JUMP))

    _continue_statement = _break_statement

    def _return_statement(self, node: ast.Return) -> None:
        if not self.scope.is_function:
            raise CodeError("return belongs in a function. Is this line indented far enough?")
        result = self.expression(node.value or ast.Constant(None))
        self.emit(at.END_GENERATOR if self.scope.is_generator else at.RETURN, result)

    def _assert_statement(self, node: ast.Assert) -> None:
        holds = self.jumps_if(node.test, True)
        with self.perhaps_skipped():
            self.ask("raise", [ast.Constant("This assert failed"), *filter(None, [node.msg])], None)
        self.land(holds)

    def _raise_statement(self, node: ast.Raise) -> None:
        match node.exc:
            case ast.Call(func=ast.Name(name), args=arguments):
                self.ask("raise", [ast.Constant(name), *arguments], None)
            case other:
                self.ask("raise", [ast.Constant(getattr(other, "id", "An error"))], None)

    # ----- Imports -----

    def _import_statement(self, node: ast.Import) -> None:
        for alias in node.names:
            _check_module(alias.name)
            if self.bound_anywhere.count(alias.asname or alias.name) > 1:
                raise CodeError(
                    f"{alias.asname or alias.name} is a module, so name nothing else so."
                )

    def _importfrom_statement(self, node: ast.ImportFrom) -> None:
        _check_module(module := "." * node.level + (node.module or ""))
        pairs = [(each.name, each.asname or each.name) for each in node.names if each.name != "*"]
        for name, here in pairs + [(name, name) for name in _imported_by_star(node)]:
            with self.temporaries():
                self.assign(here, self.imported(module, name))
            if name in (*SPECIES_CLASSES, "Cell", "Ocean"):
                self.class_names.add(here)

    def imported(self, module: str, name: str) -> int:
        _check_module(module)
        if name not in MODULES[module]:
            if spelt := [it for it in MODULES[module] if it.lower() == name.lower()]:
                raise CodeError(f"{module} has no {name}. Did you mean {spelt[0]}?")
            raise CodeError(not_here(f"{module}.{name}") + guess(name, MODULES[module]))
        if name in (*MATH_SERVICES, *STATISTICS_SERVICES):
            return self.call_library("_served_with_lists", [ast.Constant(name)], None)
        return self.program.library[f"_math_{name}" if module == "math" else name]

    # ----- Functions and classes -----

    def _functiondef_statement(self, node: ast.FunctionDef) -> None:
        decorators = [Operand(self.side_by_side([each])) for each in node.decorator_list]
        function = self.function(node, None)
        for decorator in reversed(decorators):
            function = self.expression(ast.Call(decorator, [Operand(function)], []))
        self.assign(node.name, function)

    def function(self, node: Any, into: int | None) -> int:
        """Compile a function, a lambda or a generator expression, and what makes it at run time."""
        arguments = getattr(node, "args", None) or ast.arguments(
            [], [ast.arg(".")], None, [], [], None, []
        )
        outer, scope = self.scope, Scope(self.scope, is_function=True)
        scope.cls = outer.cls if outer.is_class and isinstance(node, ast.FunctionDef) else None
        body = node.body if isinstance(node, ast.FunctionDef) else [getattr(node, "body", node)]
        own = [*in_own_scope(body)]
        parameters = [
            *_positional(arguments),
            *arguments.kwonlyargs,
            arguments.vararg,
            arguments.kwarg,
        ]
        names = [each.arg for each in parameters if each]
        if len({*names}) < len(names):
            raise CodeError("Two parameters have the same name.")
        nonlocals = {name for each in own if isinstance(each, ast.Nonlocal) for name in each.names}
        assigned = [name for name in bound_names(own) if name not in nonlocals]
        used = (name for name in names_used_in(node) if name not in (*names, *assigned))
        captured = {name: it for name in used if (it := outer.capturable(name))}
        has_yield = any(isinstance(each, ast.Yield) for each in own)
        scope.is_generator = has_yield or isinstance(node, ast.GeneratorExp)
        past = self.emit(at.JUMP)
        self.scope = scope
        entry = self._function_body(node, body, names, captured, assigned)
        self.scope = outer
        self.land([past])
        signature = self._signature(node, arguments, entry, len(captured))
        parts = [ast.Constant(signature), *(Operand(each.operand) for each in captured.values())]
        return self.make(at.MAKE_BLOCK, at.FUNCTION, [*parts, *self._defaults(arguments)], into)

    def _function_body(
        self,
        node: Any,
        body: list[Any],
        parameters: list[str],
        captured: dict[str, Variable],
        assigned: list[str],
    ) -> int:
        """Compile a function's own instructions, and return the number of the first."""
        scope = self.scope
        self._note_shared_names(scope, [*ast.iter_child_nodes(node)] if body == [node] else body)
        rebound = {
            *assigned,
            *(name for it in ast.walk(node) if isinstance(it, ast.Nonlocal) for name in it.names),
        }
        for name in parameters:
            scope.variables[name] = Variable(self.register(), name in scope.shared & rebound)
        scope.assigned = {*scope.variables.values()}
        for name, variable in captured.items():
            scope.variables[name] = Variable(self.register(), variable.is_boxed)
            if not variable.is_boxed:
                scope.assigned.add(scope.variables[name])
        own = [name for name in dict.fromkeys(assigned) if name not in parameters]
        clearing = self.emit(at.CLEAR, scope.top, first=len(own))
        for variable in (scope.variables[name] for name in parameters):
            if variable.is_boxed:
                self.emit(at.MAKE_BLOCK, variable.operand, variable.operand, first=1, second=at.BOX)
        scope.variables |= {name: self.new_variable(name) for name in own}
        start = self.emit(at.START_GENERATOR) if scope.is_generator else None
        if isinstance(node, ast.GeneratorExp):
            self.loops(node.generators, lambda: self.expression(ast.Yield(node.elt)), first=0)
        else:
            self.statements(body if isinstance(node, ast.FunctionDef) else [ast.Return(node.body)])
        self.statements([ast.Return(None)])
        self.land(filter(None, [start]), scope.size)  # it keeps all of the registers
        return clearing if scope.needs_clearing else clearing + 1

    def _note_shared_names(self, scope: Scope, body: list[Any]) -> None:
        nodes = [*own_nodes(body, lambda it: isinstance(it, FUNCTIONS))]
        in_place = [
            node.args[0]
            for node in nodes
            if isinstance(node, ast.Call) and self.is_loop_in_place(node)
        ]
        inner = (
            it
            for it in nodes
            if isinstance(it, (*FUNCTIONS, ast.GeneratorExp)) and it not in in_place
        )
        scope.shared = frozenset(name for node in inner for name in names_used_in(node))
        scope.unsteady = frozenset(it.target.id for it in nodes if isinstance(it, ast.NamedExpr))

    def _signature(self, node: Any, arguments: ast.arguments, entry: int, captured: int) -> int:
        """Lay out a function's Signature among the constants, and return its address."""
        positional = [each.arg for each in _positional(arguments)]
        named = positional + [each.arg for each in arguments.kwonlyargs]
        has_rest, has_keywords = bool(arguments.vararg), bool(arguments.kwarg)
        is_plain = named == positional and not (has_rest or has_keywords)
        counts = len(named) if is_plain else -1, len(positional), len(named)
        unnamed = len(arguments.posonlyargs)  # no keyword is spelt as the empty text
        keywords = map(self.program.text, [""] * unnamed + named[unnamed:])
        numbers = (entry, *counts, has_rest, has_keywords, captured, *keywords)
        address = self.program.new_cells(*((at.INT, int(it)) for it in numbers)) - at.ABSOLUTE
        required = len(positional) - len(arguments.defaults)
        self.program.signatures[address] = Signature(
            self._name_in_messages(node),
            self.line,
            tuple(named[:required]),
            tuple(named[required:]),
            has_rest,
            ast.get_docstring(node) if isinstance(node, ast.FunctionDef) else None,
        )
        return address

    def _name_in_messages(self, node: ast.AST) -> str:
        """Name a function as it is called: `_math_sin` as sin, and a constructor as its class."""
        name: str = getattr(node, "name", "This lambda")
        if name == ("_new" if self.is_library else "__init__") and self.scope.cls is not None:
            return self.program.classes[self.scope.cls]
        is_hidden = self.is_library and name != "__init__"
        return name.removeprefix("_math").removeprefix("_") if is_hidden else name

    def _defaults(self, arguments: ast.arguments) -> list[ast.expr]:
        """Give a default for every named parameter, or none at all if none has one."""
        lacking = [None] * (len(_positional(arguments)) - len(arguments.defaults))
        defaults = [*lacking, *arguments.defaults, *arguments.kw_defaults]
        unset = Operand(self.program.constant(at.UNSET, 0))
        return [each or unset for each in defaults] if any(defaults) else []

    def _classdef_statement(self, node: ast.ClassDef) -> None:
        number = max([FIRST_FREE_CLASS - 1, *self.program.classes]) + 1
        number = CLASS_OF_TAG.get(node.name, number) if self.is_library else number
        if number >= at.MAX_CLASSES:
            raise CodeError("The code has too many classes.")
        self.program.classes[number] = node.name
        cls = self.program.constant(at.CLASS, number)
        base = Operand(self.side_by_side(node.bases or [ast.Constant(None)]))
        self.class_names.add(node.name)
        self.open_class = self.module.variables[node.name]
        module, self.scope = self.scope, Scope(self.scope, cls=number, top=self.scope.top)
        self._note_shared_names(self.scope, node.body)
        names = dict.fromkeys(bound_names(in_own_scope(node.body)))
        self.class_slots = {name: Variable(self.register()) for name in names}
        for statement in node.body:
            self.statements([statement])
            self._check_members(statement)
        members = [
            part
            for name, variable in self.scope.variables.items()
            for part in (self.name_node(name), Operand(variable.operand))
        ]
        self.ask("class", [Operand(cls), base, ast.List([*members])], None)
        self.scope, self.open_class = module, None
        self.assign(node.name, cls)

    def _check_members(self, statement: ast.stmt) -> None:
        if self.is_library or isinstance(statement, ast.FunctionDef):
            return
        with self.at_line_of(statement):
            for name in bound_names(in_own_scope([statement])):
                if variable := self.scope.variables.get(name):
                    self.call_library("_check_member", [Operand(variable.operand)], DISCARD)


def _positional(arguments: ast.arguments) -> list[ast.arg]:
    return [*arguments.posonlyargs, *arguments.args]


def _are_pairs(targets: list[ast.expr], values: list[ast.expr]) -> bool:
    has_star = any(isinstance(each, ast.Starred) for each in (*targets, *values))
    return len(targets) == len(values) and not has_star


def _imported_by_star(node: ast.stmt) -> list[str]:
    is_all = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    return MODULES.get(getattr(node, "module", ""), []) if is_all else []


def _check_module(name: str) -> None:
    if name == "random":
        raise CodeError(OWN_DRAWS)
    if name != name.lower() and name.lower() in MODULES:
        raise CodeError(f"Write {name.lower()} in small letters.")
    if name not in MODULES:
        modules = " and ".join(", ".join(MODULES).rsplit(", ", 1))
        raise CodeError(f"Only {modules} can be imported here. " + not_here(f"import {name}"))
