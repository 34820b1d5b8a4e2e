"""Keeps two processes from compiling the same kernel at once.

A process that begins to compile a kernel writes its id into a file, the claim. Another that needs
the kernel waits, and then loads it from the cache. A claim is advice and no lock: at worst a kernel
is compiled twice. So it is ignored when its holder has died, or is held up by its low priority.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

POLL_SECONDS = 0.02
SECONDS_TO_JUDGE_BY = 0.5
LEAST_SHARE_OF_A_CORE = 0.5  # that a holder of lower priority must get, to be worth waiting for
LONGEST_WAIT = 120  # seconds; a holder whose compiling failed never releases its claim
NOT_AT_WORK = psutil.STATUS_ZOMBIE, psutil.STATUS_STOPPED


def take(claim: Path) -> None:
    with suppress(OSError):
        claim.parent.mkdir(exist_ok=True)
        claim.write_text(f"{os.getpid()} {psutil.Process().create_time()}", encoding="ascii")


def release(claim: Path) -> None:
    with suppress(OSError):
        claim.unlink()


def holder_of(claim: Path) -> psutil.Process | None:
    """Return the other process that holds a claim and is at work, if there is one."""
    with suppress(OSError, ValueError, psutil.Error):
        pid, born = claim.read_text(encoding="ascii").split()
        holder = psutil.Process(int(pid))
        is_the_same = abs(holder.create_time() - float(born)) < 1  # ids are used again
        if is_the_same and holder.pid != os.getpid() and holder.status() not in NOT_AT_WORK:
            return holder
    return None


def wait_for(claim: Path) -> None:
    """Wait until a claim is released, or until it is quicker to compile the kernel here."""
    deadline = time.monotonic() + LONGEST_WAIT
    with suppress(psutil.Error):
        while (holder := holder_of(claim)) and time.monotonic() < deadline:
            share = _share_of_a_core(holder, claim)
            is_starved = share < LEAST_SHARE_OF_A_CORE and holder.nice() > psutil.Process().nice()
            if is_starved and holder_of(claim) == holder:
                return


def _share_of_a_core(holder: psutil.Process, claim: Path) -> float:
    """Watch a holder for a moment, or until its claim ends, and tell how busy it was."""
    end = time.monotonic() + SECONDS_TO_JUDGE_BY
    holder.cpu_percent()
    while holder_of(claim) == holder and time.monotonic() < end:
        time.sleep(POLL_SECONDS)
    return holder.cpu_percent() / 100
