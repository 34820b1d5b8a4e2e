"""The two decorators that turn a Python function into machine code, on its first call.

Numba's cache notices edits to a kernel's own file only. After editing a compiled function that
another file calls, run `make clean`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Without `nogil`, one kernel would stall every socket. Without `_nrt`, no call pays to count
# references to its arrays; in return a kernel cannot allocate, and is handed its scratch space.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls. It checks no bounds: validate its input."""
    return cast(Function, numba.njit(cache=True, **OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a small step that only kernels call. LLVM folds it into them."""
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, **unwrapped, **OPTIONS)(function))
