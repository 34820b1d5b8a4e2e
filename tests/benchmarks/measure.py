"""What every benchmark needs: CPU time, and a line that sets a figure beside its target."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from tests.serving import ROOT

FIRST_RELEASE, LAST_RELEASE = "f57387c", "0a1e838"


def cpu_seconds(work, repeats=3):
    """The least CPU time of some calls of `work`, and the last call's result."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
    return best, result


def child_cpu_seconds(command):
    """The CPU time of a program, and what it printed."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return spent() - start, output


@contextmanager
def checkout_of(release):
    """A checkout without the pages' libraries, which a socket does not need."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "--quiet", release], check=True)
        yield folder


def against_release(release, script, turns, its_script=None):
    """Our rate over a release's, as the median of some turns.

    A script prints one rate for each line of its input. The two processes work turn and turn
    about, so that a noisy machine is fair to both.
    """

    def rate(process):
        print(file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with checkout_of(release) as folder:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        new, old = (
            subprocess.Popen([sys.executable, "-c", code], cwd=home, **pipes)
            for home, code in ((ROOT, script), (folder, its_script or script))
        )
        with new, old:
            return statistics.median(rate(new) / rate(old) for _ in range(turns))


def report(what, figure, unit, at_least=None, at_most=None):
    verdict = ""
    if at_least is not None:
        verdict = f"target {at_least:g} or more: {'met' if figure >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"target {at_most:g} or less: {'met' if figure <= at_most else 'MISSED'}"
    print(f"{what:<62}{figure:>12,.3f} {unit:<16}{verdict}".rstrip(), flush=True)
