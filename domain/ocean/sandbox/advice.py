"""Words for a beginner's usual mistakes that can be seen in the text, before it runs."""

import ast
import difflib
import re
from collections.abc import Iterable

from domain.ocean.sandbox.errors import CodeError
from domain.ocean.scenario.traits import TRAITS
from domain.ocean.scripting.subclasses import HOOKS, METHODS

OWN_DRAWS = "Use self.ocean.random, so that a seed or a rewind gives the same run again."
TO_OVERRIDE = (*METHODS, *HOOKS)
TO_SET = (*TRAITS, "colour", "symbol", "settings")

# What Python says of a line that it cannot read, or else what is in that line, and the advice.
BY_MESSAGE = {
    r"U\+201[89CD]": "This line has a curly quote. Type it again as a straight one: \" or '.",
    r"non-printable": "This line has a sign that cannot be seen, as pasted text often does."
    " Type the line again.",
    r"tabs and spaces": "This line begins with tabs where others have spaces, or the other way"
    " round. Use spaces in all of them.",
    r"expected an indented block": "The line before ends in a colon, so this one needs four more"
    " spaces at its start than that one has.",
    r"unterminated string": "A text in this line has no quote at its end.",
    r"Maybe you meant '=='": "One = sets a variable. To compare, write ==.",
}
BY_LINE = {
    r"^\s*else\s+if\b": "Python writes elif for else if.",
    r"^\s*(Class|Def|If|For|While|Return|Else)\b": "Begin this line with a small letter.",
    r"=\s*#[0-9a-fA-F]{6}\b": 'A colour goes in quotes, as in "#3a48ee".',
    r"^[^#]*(&&|\|\|)": "Python writes `and` for &&, and `or` for ||.",
    r"(\+\+|--)\s*$": "Python writes += 1 for ++, and -= 1 for --.",
}


def advice_on(error: SyntaxError) -> str:
    """Say what to do about a line that Python cannot read."""
    for patterns, text in ((BY_MESSAGE, error.msg), (BY_LINE, error.text or "")):
        for pattern, advice in patterns.items():
            if re.search(pattern, text):
                return advice
    if isinstance(error, IndentationError):
        return (
            "The spaces at the start of this line are wrong. Lines that belong together start"
            " alike, and four spaces further in after a colon."
        )
    if error.msg == "expected ':'":
        return "This line needs a colon (:) at its end."
    if error.msg == "invalid syntax":
        return "Python cannot read this line. Look for a missing bracket, comma, quote or colon."
    return f"Python cannot read this line: {error.msg}{'' if error.msg.endswith('?') else '.'}"


def refuse_slips(tree: ast.Module) -> None:
    """Refuse a method or a trait that is misspelt or misplaced, which Python would pass over."""
    nodes = [*ast.walk(tree)]
    variables = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}
    used = variables | {it.attr for it in nodes if isinstance(it, ast.Attribute)}
    used |= {it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)}
    for parent in nodes:
        for node in (it for it in ast.iter_child_nodes(parent) if isinstance(it, ast.stmt)):
            if isinstance(parent, ast.ClassDef):
                words = _slip_in_a_class(node, used) if parent.bases else None
            else:
                words = _slip_elsewhere(node, variables)
            if words:
                raise CodeError(words, node.lineno)


def _slip_in_a_class(node: ast.stmt, used: set[str]) -> str | None:
    match node:
        case ast.FunctionDef(name, decorator_list=[]) if name not in used:
            return _misspelling(name, TO_OVERRIDE)
        case ast.Assign([ast.Name(name)], value) if name not in used:
            is_declared = isinstance(value, ast.Call)  # as a Trait is
            return None if is_declared else _misspelling(name, TO_SET)
    return None


def _slip_elsewhere(node: ast.stmt, variables: set[str]) -> str | None:
    match node:
        case ast.FunctionDef(name, ast.arguments(args=[ast.arg("self"), *_])):
            if name in TO_OVERRIDE and name not in variables:
                return f"{name} is in no class. Start its def four spaces further in than `class`."
        case ast.Expr(ast.Attribute(attr=name)) if name in METHODS:
            return f"This line does nothing. To call {name}, put brackets () after it."
    return None


def _misspelling(name: str, known: Iterable[str]) -> str | None:
    close = difflib.get_close_matches(name.lower(), [*known], n=1, cutoff=0.85)
    if not close or name in (*TO_OVERRIDE, *TO_SET):
        return None
    return f"Nothing uses {name}. Did you mean {close[0]}?"
