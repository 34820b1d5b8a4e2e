"""Makes room for a socket for each open page. macOS allows a program only 256 files at first."""

import sys
from contextlib import suppress

FILES_FOR_A_PAGE = 2  # its socket, and a request beside it
OTHER_FILES = 64  # the database, the pipes to workers, and the like


def pages_that_fit(wanted: int) -> int:
    """Raise the limit on open files as far as is needed and allowed, and count the pages."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = FILES_FOR_A_PAGE * wanted + OTHER_FILES
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    return max(1, min(wanted, soft - OTHER_FILES))
