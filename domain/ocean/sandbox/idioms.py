"""Recognising the loops that only ask what the neighbours hold, which the kernel answers at once.

[cell for cell in self.neighbours if cell.object is None]
any(isinstance(cell.object, Predator) for cell in self.neighbours)
sum(1 for cell in self.neighbours if cell.object is not None)
"""

import ast
from typing import NamedTuple

from domain.ocean.sandbox import layout as at

FORMS = {"list": at.AS_LIST, "sum": at.AS_COUNT, "any": at.AS_TRUTH}


class Look(NamedTuple):
    centre: ast.expr  # whose neighbours
    cls: str | None  # the name of the class that is looked for, or None for water
    form: int


def look_in(function: str, node: ast.ListComp | ast.GeneratorExp) -> Look | None:
    """Say what a comprehension in `list`, `sum` or `any` looks for, if that is all it does."""
    match node.generators:
        case [ast.comprehension(ast.Name(cell), ast.Attribute(centre, "neighbours"), conditions)]:
            pass
        case _:
            return None
    match function, node.elt, conditions:
        case "list", ast.Name(item), [test] if item == cell:
            pass
        case "sum", ast.Constant(int(1)), [test]:
            pass
        case "sum" | "any", test, []:
            pass
        case _:
            return None
    form = FORMS[function]
    while isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test, form = test.operand, form ^ at.OF_OTHERS
    match test:
        case ast.Compare(held, [ast.Is() | ast.IsNot() as operator], [ast.Constant(None)]):
            cls, form = None, form ^ (at.OF_OTHERS if isinstance(operator, ast.IsNot) else 0)
        case ast.Call(ast.Name("isinstance"), [held, ast.Name(cls)], []) if cls != cell:
            pass
        case _:
            return None
    match held:
        case ast.Attribute(ast.Name(owner), "object") if owner == cell:
            return Look(centre, cls, form)
    return None
