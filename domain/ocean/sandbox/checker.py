"""From a text to its syntax tree, refusing by line whatever the sandbox does not run."""

import ast
import warnings
from collections.abc import Iterator

from domain.ocean.sandbox.advice import advice_on
from domain.ocean.sandbox.errors import CodeError, not_here
from domain.ocean.sandbox.scopes import COMPREHENSIONS

MAX_LETTERS, MAX_NESTING = 20_000, 80

STATEMENTS = "Module FunctionDef ClassDef Return Delete Assign AugAssign AnnAssign For While If"
STATEMENTS += " Raise Assert Import ImportFrom Nonlocal Expr Pass Break Continue"
EXPRESSIONS = (
    "BoolOp NamedExpr BinOp UnaryOp Lambda IfExp Dict ListComp DictComp GeneratorExp Yield"
)
EXPRESSIONS += " Compare Call FormattedValue JoinedStr Constant Attribute Subscript Starred Name"
EXPRESSIONS += " List Tuple Slice"
ALLOWED = (
    *(getattr(ast, name) for name in f"{STATEMENTS} {EXPRESSIONS}".split()),
    *(ast.expr_context, ast.boolop, ast.operator, ast.unaryop, ast.cmpop, ast.comprehension),
    *(ast.arguments, ast.arg, ast.keyword, ast.alias),
)
WORDS = {
    ast.Try: "try",
    ast.With: "with",
    ast.Match: "match",
    ast.YieldFrom: "yield from",
    ast.Set: "A set, for which a list will often do,",
    ast.SetComp: "A set, for which a list will often do,",
}
IN_A_CLASS = (ast.FunctionDef, ast.Assign, ast.AnnAssign, ast.Expr, ast.Pass)
SHARED = (
    "A variable outside the classes is shared by all oceans, so it cannot change. Keep the number"
    " on the ocean instead, as in self.ocean.count = 0."
)


def checked_tree(source: str) -> ast.Module:
    if len(source) > MAX_LETTERS:
        raise CodeError(f"The code may have {MAX_LETTERS:,} letters, and this has {len(source):,}.")
    try:
        with warnings.catch_warnings(action="ignore"):  # they would go to the server's log
            tree = ast.parse(source)
    except SyntaxError as error:
        raise CodeError(advice_on(error), error.lineno) from None
    except (RecursionError, MemoryError):
        raise CodeError("The code is nested too deeply. Give its parts names.") from None
    except ValueError:
        raise CodeError("The code holds a sign that is no text.") from None
    for node, ancestors, line in _walk(tree):
        if len(ancestors) > MAX_NESTING:
            raise CodeError("This is nested too deeply. Give its parts names.", line)
        if words := _objection(node, ancestors):
            raise CodeError(words, line)
    return tree


def _walk(tree: ast.AST) -> Iterator[tuple[ast.AST, tuple[ast.AST, ...], int]]:
    """Yield each node in reading order, with its ancestors and its line."""
    waiting: list[tuple[ast.AST, tuple[ast.AST, ...], int]] = [(tree, (), 1)]
    while waiting:
        node, ancestors, line = waiting.pop()
        line = getattr(node, "lineno", line)
        yield node, ancestors, line
        children = reversed([*ast.iter_child_nodes(node)])
        waiting += [(child, (*ancestors, node), line) for child in children]


def _objection(node: ast.AST, ancestors: tuple[ast.AST, ...]) -> str | None:
    parent = ancestors[-1] if ancestors else None
    if isinstance(node, ast.Global):
        return SHARED
    if not isinstance(node, ALLOWED):
        return not_here(WORDS.get(type(node), "This kind of statement"))
    name = getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "name", None)
    if name and name.startswith("__") and name != "__init__":
        return not_here(f"A name with two _ in front, such as {name},")
    if isinstance(node, ast.stmt) and isinstance(parent, ast.ClassDef):
        return None if isinstance(node, IN_A_CLASS) else not_here("In a class, this statement")
    match node:
        case ast.ClassDef() | ast.Import() | ast.ImportFrom() if len(ancestors) > 1:
            return "Write each import and each class at the left edge, outside any other block."
        case ast.ClassDef(bases=bases) if len(bases) > 1 or node.keywords or node.decorator_list:
            return not_here("A class with several parents or a decorator")
        case ast.Constant(value=value) if not isinstance(value, int | float | str | None):
            return not_here(f"A value such as {repr(value)[:20]}")
        case ast.Starred() if isinstance(parent, ast.Call):
            return not_here("A * before an argument")
        case ast.keyword(arg=None) | ast.Dict(keys=[*_, None] | [None, *_]):
            return not_here("A ** before a dict")
        case ast.comprehension(is_async=1):
            return not_here("async")
        case ast.NamedExpr() | ast.Yield() if any(
            isinstance(it, COMPREHENSIONS) for it in ancestors
        ):
            return not_here("In a comprehension, := or yield")
        case ast.arguments(posonlyargs=[_, *_]):
            return not_here("A / among the parameters")
    return None
