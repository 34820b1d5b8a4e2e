"""The values that a sweep gives a parameter, from a list or from text such as "2:10"."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import Any

from domain.errors import InputError
from domain.ocean.refusals import shown
from domain.ocean.scenario.parameters import MAX_SEED, NO_GENES, Parameter, check_number
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.sweeps.grid_check import Value

MAX_RUNS = 10_000
VARIABLE_KINDS = ("number", "choice", "genes")


def axis(
    scenario: Scenario, key: str, given: str | Sequence[Value]
) -> tuple[str, tuple[Value, ...]]:
    parameter = scenario.parameter(key)
    if parameter.kind not in VARIABLE_KINDS:
        raise InputError(f"{parameter.key}: only numbers and choices can be varied")
    values = _listed(parameter, given)
    if not 1 <= len(values) <= MAX_RUNS:
        raise InputError(f"{parameter.key}: give 1 to {MAX_RUNS:,} values, not {len(values):,}")
    checked = [*map(parameter.check, values)]
    if parameter.kind == "genes":  # a list of genes must fit in one cell of a table
        checked = ["+".join(genes) or NO_GENES for genes in checked]
    checked = [int(it) if isinstance(it, float) and it.is_integer() else it for it in checked]
    return parameter.key, tuple(dict.fromkeys(checked))


def _listed(parameter: Parameter, given: Any) -> Collection[Any]:
    """Return the values of text, a collection or an iterator. A lone number is a list of one."""
    if isinstance(given, str):
        return _read_values(parameter, given)
    if isinstance(given, Collection):
        return given
    return [*islice(given, MAX_RUNS + 1)] if isinstance(given, Iterable) else [given]


def _read_values(parameter: Parameter, text: str) -> Sequence[Value]:
    if re.search(r"\d,0\d\d\b", text):
        raise InputError(f"{parameter.key}: a comma parts two values, so write 1000, not 1,000")
    if ":" not in text or parameter.kind != "number":
        return [value for value in text.split(",") if value.strip()]
    first, last, *rest = text.split(":", 2)
    low, high = parameter.check(first), parameter.check(last)
    if low > high:
        raise InputError(f"{parameter.key}: the range {shown(text)} must go from low to high")
    if not parameter.whole:
        return _decimal_range(parameter, low, high, rest[0] if rest else None)
    stride = check_number(f"{parameter.key}'s stride", rest[0] if rest else 1, 1, MAX_SEED)
    return range(low, high + 1, stride)


def _decimal_range(
    parameter: Parameter, low: float, high: float, stride: str | None
) -> list[float]:
    """List the values from `low` to `high`, by default in ten strides.

    It counts in Decimals, which keep 0.1 + 0.2 at 0.3.
    """
    first, span = Decimal(str(low)), Decimal(str(high)) - Decimal(str(low))
    strides = replace(parameter, key=f"{parameter.key}'s stride", limits=(1e-9, MAX_SEED))
    usual_gap = span / 10 if span else Decimal(1)
    gap = Decimal(str(strides.check(stride))) if stride else usual_gap
    if (count := int(span / gap) + 1) > MAX_RUNS:
        raise InputError(f"{parameter.key}: give 1 to {MAX_RUNS:,} values, not {count:,}")
    return [float(first + nth * gap) for nth in range(count)]
