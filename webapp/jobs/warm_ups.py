"""Warm-ups, and which of them the kernel cache has yet to see.

A warm-up is a function that calls some kernels, which compiles them or loads them from the cache.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from domain.kernel_cache import folder_of_notes

WarmUp = Callable[[], None]

SWITCH = "TIDELIFE_COMPILE_AHEAD"  # in the environment; 0 turns background compiling off


def is_pending(warm_up: WarmUp) -> bool:
    """Tell whether the background has yet to compile a warm-up's kernels, and is going to."""
    note = None if os.environ.get(SWITCH) == "0" else _note_of(warm_up)
    return note is not None and not note.exists()


def note_compiled(warm_up: WarmUp) -> None:
    if note := _note_of(warm_up):
        with suppress(OSError):
            note.parent.mkdir(exist_ok=True)
            note.touch()


def _note_of(warm_up: WarmUp) -> Path | None:
    """Name the file that says a warm-up is compiled. With no writable cache there is none."""
    owner = getattr(warm_up, "__self__", None)  # the class, if it is a class method
    name = f"{owner.__name__ if owner else warm_up.__module__}.{warm_up.__name__}"
    return folder / name if (folder := folder_of_notes()) else None
