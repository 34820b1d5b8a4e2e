"""All that Tidelife takes from inside Numba, which may change with any release of it.

pyproject.toml caps Numba's version for this module's sake, and ruff keeps the other modules
to Numba's public names.
"""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from numba.core import caching, cgutils, event, registry
from numba.cpython.unsafe.numbers import trailing_zeros

from domain import kernel_claims
from domain.kernel_cache import folder_for

__all__ = [
    "COMPILING_EVENTS",
    "NOT_CALLED_BY_C",
    "NOT_CALLED_BY_PYTHON",
    "NO_REFERENCE_COUNTS",
    "cgutils",
    "cpu_features",
    "event",
    "keep_on_disk",
    "trailing_zeros",
]

# Options of `njit`.
NO_REFERENCE_COUNTS = {"_nrt": False}
NOT_CALLED_BY_C = {"no_cfunc_wrapper": True}
NOT_CALLED_BY_PYTHON = {"no_cpython_wrapper": True}

# Both events name their `dispatcher`. The second lasts while another process compiles it.
COMPILES, WAITS = COMPILING_EVENTS = "numba:compile", "tidelife:wait_for_kernel"


def cpu_features() -> list[str]:
    """List what Numba compiles for, in LLVM's spelling, such as "+avx512f"."""
    _, _, features = registry.cpu_target.target_context.codegen().magic_tuple()
    return [*features.split(",")]


def keep_on_disk(compiled: Any) -> None:
    """Cache a kernel's machine code as `cache=True` does, but in Tidelife's own folder."""
    if folder := _folder_of(compiled.py_func):
        compiled._cache = _Cache(compiled, folder / f"{compiled.py_func.__name__}.claim")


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

    def __init__(self, compiled: Any, claim: Path) -> None:
        super().__init__(compiled.py_func)
        self._compiled, self._claim = compiled, claim

    def load_overload(self, signature: object, context: object) -> object:
        """Load a kernel, perhaps after waiting for it. Otherwise claim it, and return None."""
        if (code := self._load(signature, context)) is not None:
            return code
        if kernel_claims.holder_of(self._claim):
            with event.trigger_event(WAITS, data={"dispatcher": self._compiled}):
                kernel_claims.wait_for(self._claim)
        if (code := self._load(signature, context)) is None:
            kernel_claims.take(self._claim)
        return code

    def _load(self, signature: object, context: object) -> object:
        """Load a kernel, or return None if its file cannot be read, as after a power cut."""
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()  # saving would otherwise fail on the same damaged index
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(Exception):  # a full disk or a damaged index costs only another compilation
            super().save_overload(signature, code)
        kernel_claims.release(self._claim)
