"""Getting a world's kernels ready, and telling how far their compiling has come."""

import sys
import threading
from collections import defaultdict
from collections.abc import Callable

import numba
from numba.extending import is_jitted

from domain.numba_internals import COMPILING_EVENTS, event
from webapp.jobs.warm_ups import is_pending
from webapp.worlds.world import AnyWorld

_locks: dict[type[AnyWorld], threading.Lock] = defaultdict(threading.Lock)
_warm: set[type[AnyWorld]] = set()


def warm_up(kind: type[AnyWorld]) -> None:
    """Load a kind of world's kernels, or while the background is still at them, only its step.

    The world then gets any other kernel at its first call, and so waits only for those it uses.
    """
    with _locks[kind]:
        if is_pending(kind.warm_up):
            kind.warm_up_stepping()
        elif kind not in _warm:
            kind.warm_up()
            _warm.add(kind)


def start_numba_early() -> None:
    """Have Numba set itself up, which takes half a second, while the server is still starting."""
    threading.Thread(target=numba.njit(lambda: 0), daemon=True).start()


class CompileListener(event.Listener):  # type: ignore[misc]
    """Reports each function that is compiled or waited for. Loading from the cache is neither."""

    def __init__(self, on_compiling: Callable[[], None]) -> None:
        self._on_compiling = on_compiling

    def install(self) -> None:
        for kind in COMPILING_EVENTS:
            event.register(kind, self)

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("domain."):
            self._on_compiling()

    def on_end(self, ended: event.Event) -> None:
        pass


def share_compiled(kind: type[AnyWorld]) -> float:
    """Tell what share is ready of the kernels that a kind of world needs for its first step."""
    loaded = sys.modules.copy()
    modules = [loaded[name] for name in loaded if name.startswith(kind.first_kernels)]
    members = (member for module in modules for member in [*vars(module).values()])
    kernels = {member for member in members if is_jitted(member)}
    return sum(bool(kernel.signatures) for kernel in kernels) / max(len(kernels), 1)
