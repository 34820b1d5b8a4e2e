"""Importing much, quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing_for_good() -> Iterator[None]:
    """Modules never become garbage. Searching them for it slows the start, and stalls a server."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
