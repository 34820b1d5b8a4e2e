"""Which cores a thread runs on. Only Linux lets a program choose; elsewhere this does nothing.

Threads that mostly run Python take turns at the GIL anyway. On one core they hand it over with
warm caches, which makes a frame a third cheaper and leaves the other cores to the kernels.
"""

import os
import sys
import threading
from contextlib import suppress

_ALL = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [0]
_HOME = [_ALL[os.getpid() % len(_ALL)]]
_thread = threading.local()


def keep_to_one_core(keep: bool = True) -> None:
    """For the calling thread, and for the threads that it starts from now on."""
    if sys.platform == "linux" and getattr(_thread, "kept", None) != keep:
        _thread.kept = keep
        with suppress(OSError):  # the core may have been taken from us since
            os.sched_setaffinity(0, _HOME if keep else _ALL)
