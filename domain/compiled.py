"""The decorators that turn a Python function into machine code, on its first call."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from domain.numba_internals import (
    NO_REFERENCE_COUNTS,
    NOT_CALLED_BY_C,
    NOT_CALLED_BY_PYTHON,
    keep_on_disk,
)

Function = TypeVar("Function", bound=Callable[..., Any])

# Without `nogil`, one kernel would stall every socket. No call pays to count references to its
# arrays; in return a kernel cannot allocate, and is handed its scratch space.
OPTIONS = {"nogil": True, "error_model": "numpy", **NO_REFERENCE_COUNTS, **NOT_CALLED_BY_C}


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls. It checks no bounds: validate its input."""
    return _cached(function, OPTIONS)


def brief_kernel(function: Function) -> Function:
    """Compile an entry point that keeps the GIL, since its work is quicker than handing it over."""
    return _cached(function, OPTIONS | {"nogil": False})


def inlined(function: Function) -> Function:
    """Compile a small step that only kernels call. LLVM folds it into them."""
    return cast(Function, numba.njit(forceinline=True, **NOT_CALLED_BY_PYTHON, **OPTIONS)(function))


def pasted(function: Function) -> Function:
    """Have Numba copy a step into each caller, before anything is compiled.

    An `inlined` step is compiled on its own, with all that it calls, and again in its caller. So
    this is quicker for a large step with few callers, and far slower for small or deep ones.
    """
    return cast(Function, numba.njit(inline="always", **NOT_CALLED_BY_PYTHON, **OPTIONS)(function))


def called(function: Function) -> Function:
    """Compile a step that only kernels call, and that is too large or too rare to fold in."""
    return cast(Function, numba.njit(**NOT_CALLED_BY_PYTHON, **OPTIONS)(function))


def _cached(function: Function, options: dict[str, Any]) -> Function:
    compiled = numba.njit(**options)(function)
    keep_on_disk(compiled)
    return cast(Function, compiled)
