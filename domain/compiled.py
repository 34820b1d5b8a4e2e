"""The decorators that turn a Python function into machine code, on its first call."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import numba
from numba.core import caching

from domain.kernel_cache import folder_for

Function = TypeVar("Function", bound=Callable[..., Any])

# Without `nogil`, one kernel would stall every socket. Without `_nrt`, no call pays to count
# references to its arrays; in return a kernel cannot allocate, and is handed its scratch space.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
UNWRAPPED = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls. It checks no bounds: validate its input."""
    return _cached(function, OPTIONS)


def brief_kernel(function: Function) -> Function:
    """One that keeps the GIL, since handing it over would take longer than the work."""
    return _cached(function, OPTIONS | {"nogil": False})


def _cached(function: Function, options: dict[str, Any]) -> Function:
    compiled = numba.njit(**options)(function)
    if _folder_of(function):
        compiled._cache = _Cache(function)  # as `cache=True` does, but in our folder
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compile a small step that only kernels call. LLVM folds it into them."""
    return cast(Function, numba.njit(forceinline=True, **UNWRAPPED, **OPTIONS)(function))


def called(function: Function) -> Function:
    """Compile a step that only kernels call, and that is too large or too rare to fold in."""
    return cast(Function, numba.njit(**UNWRAPPED, **OPTIONS)(function))


def _folder_of(function: Callable[..., Any]) -> Path | None:
    return folder_for(function.__module__, Path(inspect.getfile(function)).resolve())


# Numba's setting for the folder would also move the importing program's own functions. These three
# classes move only ours.


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        locator = cls(function, file)
        locator._cache_path = str(_folder_of(function))
        return locator


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CacheImpl

    def load_overload(self, signature: object, context: object) -> object:
        """A file that cannot be read, as after a power cut, is a miss."""
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()  # or saving would stumble over the same index
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(Exception):  # a full disk or a damaged index costs only another compilation
            super().save_overload(signature, code)
