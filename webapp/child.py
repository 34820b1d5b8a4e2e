"""What a child process of the server runs: a worker, or a process for jobs."""

import os
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import IO

import psutil

from webapp.processes.spawn import JOB_PROCESS, gc_frozen

SECONDS_TO_SAVE_IN = 5


def main(program: str) -> None:
    _leave_stopping_to_the_server()
    incoming, outgoing = _take_standard_streams()
    if program == JOB_PROCESS:
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    with gc_frozen():  # only now, as Ctrl-C would print a traceback from the middle of an import
        import webapp.classes.looks
        import webapp.lessons.jobs
        import webapp.worlds.life.analysis_jobs
        import webapp.worlds.life.jobs
        import webapp.worlds.life.part_jobs
        import webapp.worlds.ocean.jobs  # noqa: F401 - so that no world or job waits for these
        from domain.interruption import WATCHDOG
        from webapp.jobs.process import CompilingListener, JobRunner, OwnSizeListener
        from webapp.jobs.warm_ups import is_pending
        from webapp.live.worker.loop import Worker
        from webapp.live.worker.warm_up import CompileListener, start_numba_early
        from webapp.processes.pipe import Pipe
        from webapp.worlds.life.world import LifeWorld

    WATCHDOG.may_end_the_process = True  # the owner's code shares its process with no other world
    pipe = Pipe(incoming, outgoing, may_wait=True)
    if program == JOB_PROCESS:
        OwnSizeListener(pipe).install()
        CompilingListener(pipe).install()
        JobRunner(pipe).serve()
    else:
        worker = Worker(pipe)
        CompileListener(worker.tell_of_compiling).install()
        if is_pending(LifeWorld.warm_up_stepping):  # as after an install
            start_numba_early()
        worker.serve()


def _take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep standard input and output for the pipe alone, which a stray print must not enter.

    On Windows, loading a library can hang for as long as another thread reads standard input.
    """
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # so that what a species prints is seen at once
    return incoming, outgoing


def _leave_stopping_to_the_server() -> None:
    """Outlast the signals of a terminal or a service manager, until the worlds are saved."""
    for name in "SIGINT", "SIGHUP", "SIGBREAK":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: threading.Timer(SECONDS_TO_SAVE_IN, _exit).start())


def _exit() -> None:
    """End the process at once, since a thread may be in a kernel that never ends."""
    os._exit(0)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except Exception:
        traceback.print_exc()
    _exit()
