"""Which cores a thread runs on. Only Linux lets a program choose; elsewhere this does nothing.

Threads that mostly run Python take turns at the GIL anyway. On one core they hand it over with
warm caches, which makes a frame a third cheaper and leaves the other cores to the kernels.
"""

import os
import sys
import threading
from contextlib import suppress

ANY_CORE = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [0]
PYTHONS_CORE = [ANY_CORE[os.getpid() % len(ANY_CORE)]]
OTHER_CORES = [core for core in ANY_CORE if core not in PYTHONS_CORE] or ANY_CORE

_thread = threading.local()


def keep_to(cores: list[int]) -> None:
    """For the calling thread, and for the threads that it starts from now on."""
    if sys.platform == "linux" and getattr(_thread, "cores", None) != cores:
        _thread.cores = cores
        with suppress(OSError):  # a core may have been taken from us since
            os.sched_setaffinity(0, cores)
