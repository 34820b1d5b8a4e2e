"""The program that holds CaDiCaL. It is run by its path, and imports little, so it starts at once.

It first tells its process id. A request is then a formula's number, more clauses for it, and how
many conflicts to spend on it. The reply is the true variables, or False if there is no solution,
or None if the conflicts ran out.
It ends when its input does, so it never long outlives whoever started it.
"""

import os
import pickle
import signal
import sys
from array import array
from collections import defaultdict
from contextlib import suppress
from typing import Any

from pysat.solvers import Cadical195


def reply_to(solver: Any, clauses: bytes, conflicts: int) -> list[int] | bool | None:
    literals, start = array("i", clauses).tolist(), 0
    while start < len(literals):
        end = literals.index(0, start)
        solver.add_clause(literals[start:end])
        start = end + 1
    solver.conf_budget(conflicts)
    outcome: bool | None = solver.solve_limited()
    return [literal for literal in solver.get_model() if literal > 0] if outcome else outcome


def send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    solvers: dict[int, Any] = defaultdict(Cadical195)
    with suppress(EOFError, OSError):
        send(os.getpid())
        while True:
            number, clauses, conflicts = pickle.load(sys.stdin.buffer)
            if (reply := reply_to(solvers[number], clauses, conflicts)) is False:
                solvers.pop(number).delete()
            send(reply)


if __name__ == "__main__":
    main()
