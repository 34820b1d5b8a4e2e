"""Getting a world's kernels ready, and telling how far their compiling has come."""

import sys
import threading
from collections import defaultdict

from numba.extending import is_jitted

from domain.numba_internals import event
from domain.progress import OnProgress
from webapp.worlds.world import AnyWorld

SANDBOX = "domain.ocean.sandbox"

_locks: dict[type[AnyWorld], threading.Lock] = defaultdict(threading.Lock)
_warm: set[type[AnyWorld]] = set()


def warm_up(kind: type[AnyWorld]) -> None:
    with _locks[kind]:
        if kind not in _warm:
            kind.warm_up()
            _warm.add(kind)


class CompileListener(event.Listener):  # type: ignore[misc]
    """Reports the share of kernels that are compiled. Loading from the cache reports nothing."""

    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress

    def install(self) -> None:
        event.register("numba:compile", self)

    def on_start(self, started: event.Event) -> None:
        module = started.data["dispatcher"].py_func.__module__
        if module.startswith("domain."):
            self._on_progress(_share_compiled(_engine_of(module)))

    def on_end(self, ended: event.Event) -> None:
        pass


def _engine_of(module: str) -> str:
    """Name the package whose kernels compile together. The sandbox's wait until code is run."""
    return SANDBOX if module.startswith(SANDBOX) else ".".join(module.split(".")[:2])


def _share_compiled(engine: str) -> float:
    modules = [module for name, module in sys.modules.copy().items() if _engine_of(name) == engine]
    members = (member for module in modules for member in [*vars(module).values()])
    kernels = {member for member in members if is_jitted(member)}
    return sum(bool(kernel.signatures) for kernel in kernels) / max(len(kernels), 1)
