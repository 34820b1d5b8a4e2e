"""Compiling expressions. Each gives the operand that will hold its value."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.emitter import DISCARD, Emitter
from domain.ocean.sandbox.errors import CodeError, not_here
from domain.ocean.sandbox.idioms import look_in
from domain.ocean.sandbox.scopes import bound_names

OPERATIONS: dict[type, int] = {
    ast.Add: at.ADD,
    ast.Sub: at.SUBTRACT,
    ast.Mult: at.MULTIPLY,
    ast.Div: at.DIVIDE,
    ast.FloorDiv: at.FLOOR_DIVIDE,
    ast.Mod: at.MODULO,
}
RARE_OPERATORS: dict[type, str] = {
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.MatMult: "@", ast.UAdd: "plus", ast.Invert: "~"},
}
COMMON_ATTRIBUTES = {
    "object": at.GET_OBJECT,
    "alive": at.GET_ALIVE,
    "cell": at.GET_CELL,
    "neighbours": at.GET_NEIGHBOURS,
}
# Functions that are one instruction, with how many arguments they take.
BUILT_IN_INSTRUCTIONS = {"len": (at.LENGTH, 1), "isinstance": (at.IS_INSTANCE, 2)}
# The commonest calls of built-ins that take any number of arguments, and plainer functions.
PLAIN_CALLS: dict[tuple[object, ...], str] = {
    ("max", 2): "_greater",
    ("min", 2): "_less",
    ("max", 1, "key"): "_max_by",
    ("min", 1, "key"): "_min_by",
    ("range", 1): "_range_to",
}
LIBRARY_INSTRUCTIONS = {
    "_append": at.APPEND,
    "_as": at.RETAG,
    "_class_of": at.CLASS_OF,
    "_draw": at.DRAW,
    "_get": at.GET,
    "_live": at.LIVE,
    "_math": at.MATH,
    "_member": at.MEMBER,
    "_next_turn": at.NEXT_TURN,
    "_own": at.OWN,
    "_part": at.PART,
    "_perform": at.PERFORM,
    "_read": at.READ,
    "_set": at.SET,
    "_set_own": at.SET_OWN,
    "_setting": at.SETTING,
    "_shorten": at.SHORTEN,
    "_shuffle": at.SHUFFLE,
    "_way": at.WAY,
}
LOOPS_IN_PLACE = ("any", "all", "sum")  # a generator expression in one of these needs no generator


class ExpressionCompiler(Emitter):
    def expression(self, node: ast.expr, into: int | None = None) -> int:
        """Compile an expression. If its last instruction can write to `into`, that does.

        Each kind of node has a method of its name, such as `_binop` for `ast.BinOp`.
        """
        with self.at_line_of(node):
            operand: int = getattr(self, f"_{type(node).__name__.lower()}")(node, into)
            return operand

    def expression_in(self, register: int, node: ast.expr) -> None:
        with self.temporaries():
            self.move(register, self.expression(node, register))

    def side_by_side(self, nodes: Sequence[ast.expr]) -> int:
        """Compile expressions into new registers, and return the first."""
        first = self.scope.top
        for node in nodes:
            self.expression_in(self.register(), node)
        return first

    def operate(
        self, operation: int, nodes: Sequence[ast.expr], into: int | None, **more: Any
    ) -> int:
        with self.temporaries():
            operands = [*map(self.expression, nodes)]
        return self.emit_result(operation, into, *operands, **more)

    def function(self, node: Any, into: int | None) -> int:
        raise NotImplementedError

    def store(self, target: ast.expr, operand: int) -> None:
        raise NotImplementedError

    # ----- Names and values -----

    def _constant(self, node: ast.Constant, into: int | None) -> int:
        return self.program.literal(node.value)

    def _name(self, node: ast.Name, into: int | None) -> int:
        return self.load(node.id)

    def _attribute(self, node: ast.Attribute, into: int | None) -> int:
        if isinstance(node.value, ast.Name) and (module := self.module_named(node.value.id)):
            return self.imported(module, node.attr)
        operation = COMMON_ATTRIBUTES.get(node.attr, at.GET)
        return self.operate(operation, [node.value, self.name_node(node.attr)], into)

    def _subscript(self, node: ast.Subscript, into: int | None) -> int:
        if isinstance(cut := node.slice, ast.Slice):
            ends = (each or ast.Constant(None) for each in (cut.lower, cut.upper, cut.step))
            return self.call_library("_slice", [node.value, *ends], into)
        return self.operate(at.ITEM, [node.value, node.slice], into)

    def _namedexpr(self, node: ast.NamedExpr, into: int | None) -> int:
        self.expression_in(result := self.register(), node.value)
        self.store(node.target, result)
        return result

    def _lambda(self, node: ast.Lambda, into: int | None) -> int:
        return self.function(node, into)

    def _yield(self, node: ast.Yield, into: int | None) -> int:
        if not self.scope.is_function:
            raise CodeError("yield belongs in a function.")
        self.emit(at.YIELD, self.expression(node.value or ast.Constant(None)))
        return self.program.literal(None)

    def _starred(self, node: ast.expr, into: int | None) -> int:
        raise CodeError(not_here("A * in this place"))

    def _slice(self, node: ast.expr, into: int | None) -> int:
        raise CodeError(not_here("Changing a slice of a list"))

    # ----- Operators -----

    def _binop(self, node: ast.BinOp, into: int | None) -> int:
        return self.binary(node.op, node.left, node.right, into)

    def binary(self, operator: ast.AST, left: ast.expr, right: ast.expr, into: int | None) -> int:
        if type(operator) in OPERATIONS:
            return self.operate(OPERATIONS[type(operator)], [left, right], into)
        if isinstance(operator, ast.Pow):
            return self.call_library("_power", [left, right], into)
        return self.ask(RARE_OPERATORS[type(operator)], [left, right], into)

    def _unaryop(self, node: ast.UnaryOp, into: int | None) -> int:
        match node:
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return self.program.literal(-number)
            case ast.UnaryOp(op=ast.USub()):
                return self.call_library("_negative", [node.operand], into)
            case ast.UnaryOp(op=ast.Not()):
                return self.operate(at.NOT, [node.operand], into)
        return self.ask(RARE_OPERATORS[type(node.op)], [node.operand], into)

    def _compare(self, node: ast.Compare, into: int | None) -> int:
        result, exits = self.register(), []
        with self.temporaries():
            left, right = self.expression(node.left), self.expression(node.comparators[0])
            self._comparison(node.ops[0], result, left, right)
            with self.perhaps_skipped():
                for operator, comparator in zip(node.ops[1:], node.comparators[1:], strict=True):
                    exits.append(self.emit(at.JUMP_UNLESS, result))
                    left, right = right, self.expression(comparator)
                    self._comparison(operator, result, left, right)
        self.land(exits)
        return result

    def _comparison(self, operator: ast.cmpop, result: int, left: int, right: int) -> None:
        match operator:
            case ast.Lt() | ast.LtE():
                self.emit(
                    at.LESS if isinstance(operator, ast.Lt) else at.LESS_EQUAL, result, left, right
                )
            case ast.Gt() | ast.GtE():
                self.emit(
                    at.LESS if isinstance(operator, ast.Gt) else at.LESS_EQUAL, result, right, left
                )
            case ast.Eq() | ast.NotEq():
                self.emit(at.EQUAL, result, left, right)
            case ast.Is() | ast.IsNot():
                self.emit(at.IS, result, left, right)
            case _:
                self.call_library("_contains", [Operand(right), Operand(left)], result)
        if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn):
            self.emit(at.NOT, result, result)

    def _operand(self, node: "Operand", into: int | None) -> int:
        return node.operand

    def _boolop(self, node: ast.BoolOp, into: int | None) -> int:
        result, exits = self.register(), []
        self.expression_in(result, node.values[0])
        with self.perhaps_skipped():
            for value in node.values[1:]:
                jump = at.JUMP_IF if isinstance(node.op, ast.Or) else at.JUMP_UNLESS
                exits.append(self.emit(jump, result))
                self.expression_in(result, value)
        self.land(exits)
        return result

    def _ifexp(self, node: ast.IfExp, into: int | None) -> int:
        result, otherwise = self.register(), self.jumps_if(node.test, False)
        with self.perhaps_skipped():
            self.expression_in(result, node.body)
        end = self.emit(at.JUMP)
        self.land(otherwise)
        with self.perhaps_skipped():
            self.expression_in(result, node.orelse)
        self.land([end])
        return result

    def jumps_if(self, node: ast.expr, truth: bool) -> list[int]:
        """Compile a condition. Return the jumps that are taken if it comes to this `truth`."""
        with self.temporaries(), self.at_line_of(node):
            match node:
                case ast.UnaryOp(op=ast.Not(), operand=inner):
                    return self.jumps_if(inner, not truth)
                case ast.BoolOp():
                    return self._jumps_of_all_or_any(node, truth)
                case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[ast.Constant(None)]):
                    is_none = truth == isinstance(node.ops[0], ast.Is)
                    return [self.emit(at.JUMP_IF_NONE, self.expression(node.left), second=is_none)]
                case ast.Compare(left, [ast.NotEq()], right):
                    return self.jumps_if(ast.Compare(left, [ast.Eq()], right), not truth)
                case ast.Call(
                    func=ast.Name("isinstance"), args=[thing, ast.Name(name)], keywords=[]
                ):
                    if self.is_built_in("isinstance") and (cls := self.surely_a_class(name)):
                        operands = DISCARD, self.expression(thing), cls
                        return [self.emit(at.JUMP_IF_INSTANCE, *operands, second=truth)]
            return [self.emit(at.JUMP_IF if truth else at.JUMP_UNLESS, self.expression(node))]

    def _jumps_of_all_or_any(self, node: ast.BoolOp, truth: bool) -> list[int]:
        settles = isinstance(node.op, ast.Or)  # the truth of one value that settles the whole
        early = self.jumps_if(node.values[0], settles)
        with self.perhaps_skipped():
            for value in node.values[1:-1]:
                early += self.jumps_if(value, settles)
            last = self.jumps_if(node.values[-1], truth)
        if truth == settles:
            return early + last
        self.land(early)
        return last

    # ----- Texts and collections -----

    def _joinedstr(self, node: ast.JoinedStr, into: int | None) -> int:
        return self.ask("f-string", node.values, into)

    def _formattedvalue(self, node: ast.FormattedValue, into: int | None) -> int:
        spec = node.format_spec or ast.Constant("")
        return self.ask("field", [node.value, ast.Constant(node.conversion), spec], into)

    def _list(self, node: ast.List | ast.Tuple, into: int | None) -> int:
        kind = at.LIST if isinstance(node, ast.List) else at.TUPLE
        if len(node.elts) <= 16 and not any(isinstance(each, ast.Starred) for each in node.elts):
            return self.make(at.MAKE_LIST, kind, node.elts, into)
        result = self.make(at.MAKE_LIST, kind, [], None)
        for item in node.elts:
            with self.temporaries():
                if isinstance(item, ast.Starred):
                    self.call_library("_extend", [Operand(result), item.value], DISCARD)
                else:
                    self.emit(at.APPEND, DISCARD, result, self.expression(item))
        return result

    _tuple = _list

    def make(self, operation: int, kind: int, nodes: Sequence[ast.expr], into: int | None) -> int:
        with self.temporaries():
            first = self.side_by_side(nodes)
        return self.emit_result(operation, into, first, first=len(nodes), second=kind)

    def _dict(self, node: ast.Dict, into: int | None) -> int:
        result = self.make(at.MAKE_LIST, at.DICT, [], None)
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                raise CodeError(not_here("A ** before a dict"))
            self.operate(at.SET_ITEM, [Operand(result), key, value], DISCARD)
        return result

    # ----- Comprehensions are loops in the function that has them -----

    def _listcomp(self, node: ast.ListComp, into: int | None) -> int:
        result = self.register()
        with self._shortcut("list", node, result) as clauses:
            self.make(at.MAKE_LIST, at.LIST, [], result)
            item = [Operand(result), node.elt]
            self.loops(clauses, lambda: self.operate(at.APPEND, item, DISCARD))
        return result

    def _dictcomp(self, node: ast.DictComp, into: int | None) -> int:
        result = self.make(at.MAKE_LIST, at.DICT, [], None)
        entry = [Operand(result), node.key, node.value]
        self.loops(node.generators, lambda: self.operate(at.SET_ITEM, entry, DISCARD))
        return result

    def _generatorexp(self, node: ast.GeneratorExp, into: int | None) -> int:
        result = self.register()
        with self.temporaries():
            function = self.function(node, None)
            window = self.register()
            self.iterator_of(node.generators[0].iter)
            self.emit(at.CALL, result, function, window, first=1)
        return result

    def _loop_in_place(self, name: str, node: ast.GeneratorExp) -> int:
        result, exits = self.register(), []

        def body() -> None:
            if name == "sum":
                self.operate(at.ADD, [Operand(result), node.elt], result)
            else:
                exits.extend(self.jumps_if(node.elt, name == "any"))

        with self._shortcut(name, node, result) as clauses:
            self.move(result, self.program.literal(0 if name == "sum" else name == "any"))
            self.loops(clauses, body)
            if name != "sum":
                self.move(result, self.program.literal(name != "any"))
            self.land(exits)
        return result

    @contextmanager
    def _shortcut(
        self, name: str, node: ast.ListComp | ast.GeneratorExp, result: int
    ) -> Iterator[list[ast.comprehension]]:
        """Put a LOOK before the block's loop, if that only asks what the neighbours hold.

        The loop then runs only for something that has `neighbours` and is no cell or living fish.
        """
        look = look_in(name, node) if self.is_built_in("isinstance") else None
        water = self.program.constant(at.CLASS, at.NONE)
        cls = look and (self.surely_a_class(look.cls) if look.cls else water)
        if not (look and cls):
            yield node.generators
            return
        with self.temporaries():
            centre, clause = self.expression(look.centre), node.generators[0]
            jump = self.emit(at.LOOK, result, centre, cls, second=look.form)
            cells = ast.Attribute(Operand(centre), "neighbours")
            yield [ast.comprehension(clause.target, cells, clause.ifs, is_async=0)]
        self.land([jump])

    def is_loop_in_place(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(func=ast.Name(name), args=[ast.GeneratorExp()], keywords=[]):
                return name in LOOPS_IN_PLACE and self.is_built_in(name)
        return False

    def iterator_of(self, node: ast.expr) -> int:
        """Compile what a loop goes through into two new registers, and return the first."""
        iterator, _ = self.register(), self.register()
        self.operate(at.ITERATE, [node], iterator)
        return iterator

    def loops(
        self, clauses: list[ast.comprehension], body: Callable[[], object], first: int | None = None
    ) -> None:
        """Compile a comprehension's clauses round a body. `first` stands for the first iterable."""
        with self.temporaries(), self.perhaps_skipped():
            iterator = self.iterator_of(clauses[0].iter if first is None else Operand(first))
            targets = (node for clause in clauses for node in ast.walk(clause.target))
            variables = {
                name: self.new_variable(name) for name in dict.fromkeys(bound_names(targets))
            }
            self.scope.loop_variables.append(variables)
            if len(clauses) > 1:  # a later clause's variable may be read too early
                for variable in (each for each in variables.values() if not each.is_boxed):
                    self.emit(at.CLEAR, variable.operand, first=1)
            self._clauses(clauses, iterator, body)
            self.scope.loop_variables.pop()

    def _clauses(
        self, clauses: list[ast.comprehension], iterator: int, body: Callable[[], object]
    ) -> None:
        with self.each_item(iterator, clauses[0].target) as skips:
            for condition in clauses[0].ifs:
                skips += self.jumps_if(condition, False)
            if clauses[1:]:
                self._clauses(clauses[1:], self.iterator_of(clauses[1].iter), body)
            else:
                body()

    @contextmanager
    def each_item(self, iterator: int, target: ast.expr) -> Iterator[list[int]]:
        """Compile a loop round the block, and give the list of jumps that skip to the next item."""
        variable = self.variable(target.id) if isinstance(target, ast.Name) else None
        item = variable.operand if variable and not variable.is_boxed else self.register()
        skips, start = [self.emit(at.JUMP)], self.here
        with self.temporaries(), self.perhaps_skipped():
            self.store(target, item)
            yield skips
        self.land(skips)
        self.emit(at.NEXT, item, iterator, first=start)

    # ----- Calls -----

    def _call(self, node: ast.Call, into: int | None) -> int:
        name = node.func.id if isinstance(node.func, ast.Name) and not node.keywords else ""
        if self.is_loop_in_place(node) and isinstance(node.args[0], ast.GeneratorExp):
            return self._loop_in_place(name, node.args[0])
        operation, count = BUILT_IN_INSTRUCTIONS.get(name, (0, None))
        if count == len(node.args) and self.is_built_in(name):
            return self.operate(operation, node.args, into)
        if (
            self.is_library
            and (operand := self._library_instruction(name, node.args, into)) is not None
        ):
            return operand
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        keywords = [keyword.arg or "" for keyword in node.keywords]
        called = getattr(node.func, "id", "")
        plain = PLAIN_CALLS.get((called, len(node.args), *keywords))
        if plain and self.is_built_in(called):
            return self.call_library(plain, arguments, into)
        with self.temporaries():
            operation, callee, window = self._callee(node.func)
            self.side_by_side(arguments)
        if len({*keywords}) < len(keywords):
            raise CodeError("This call names the same argument twice.")
        if into is not None and into < 0:  # a global, which would be set before __init__ has run
            into = None
        names = self.program.new_cells(*((at.TEXT, self.program.text(it)) for it in keywords))
        counts = {"first": len(node.args) + len(keywords), "second": len(keywords)}
        return self.emit_result(operation, into, callee, window, names, **counts)

    def _callee(self, node: ast.expr) -> tuple[int, int, int]:
        """Compile what is called. Return the operation, its operand, and the register for self."""
        match node:
            case ast.Attribute(value=ast.Call(func=ast.Name("super"), args=[]), attr=name):
                if (
                    self.scope.cls is None
                    or self.scope.loop_variables
                    or not self.scope.is_function
                ):
                    raise CodeError(
                        "super() works in a method, outside comprehensions and lambdas."
                    )
                own = ast.Name(next(iter(self.scope.variables), "self"))
                cls = Operand(self.program.constant(at.CLASS, self.scope.cls))
                callee = self.operate(at.GET_SUPER, [own, self.name_node(name), cls], None)
            case ast.Attribute(value=owner, attr=name) if not self._is_module(owner):
                callee = self.operate(at.GET_METHOD, [owner, self.name_node(name)], None)
            case _:
                callee, _spare = self.expression(node), self.register()  # for a generator's use
                return at.CALL, callee, self.register()
        return at.CALL_METHOD, callee, self.register()

    def _is_module(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self.module_named(node.id) is not None

    def call_library(self, name: str, arguments: Sequence[ast.expr], into: int | None) -> int:
        with self.temporaries():
            window = self.register()
            self.side_by_side(arguments)
        function = self.program.library[name]
        return self.emit_result(at.CALL, into, function, window, first=len(arguments))

    def ask(self, service: str, arguments: Sequence[ast.expr], into: int | None) -> int:
        return self.operate(at.ASK, [ast.Constant(service), ast.Tuple([*arguments])], into)

    def _library_instruction(
        self, name: str, nodes: list[ast.expr], into: int | None
    ) -> int | None:
        """Compile a call that the library alone can make, if this is one."""
        match name, nodes:
            case "_ask", _:
                return self.operate(at.ASK, nodes, into)
            case "_block", [ast.Name(kind), *parts]:
                return self.make(at.MAKE_BLOCK, getattr(at, kind), parts, into)
            case "_write", [thing, table, nth, number]:
                return self.operate(at.WRITE, [thing, table, nth], self.expression(number))
        operation = LIBRARY_INSTRUCTIONS.get(name)
        return None if operation is None else self.operate(operation, nodes, into)

    def name_node(self, name: str) -> ast.Constant:
        return ast.Constant(self.member_name(name))

    def imported(self, module: str, name: str) -> int:
        raise NotImplementedError


class Operand(ast.expr):
    """A value that has been compiled already, where an expression is wanted."""

    def __init__(self, operand: int) -> None:
        self.operand = operand
