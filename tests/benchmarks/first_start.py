"""The start with no compiled kernels, in headless Chromium, against the last release.

Name some of the parts to run only those: life, ocean, background, later, costs.
"""

import compileall
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests import programs
from tests.benchmarks.classroom import cpu_seconds, fresh_server, processes_of
from tests.benchmarks.measure import LAST_RELEASE, checkout_of, report
from tests.serving import ROOT, Visitor
from webapp.jobs.warm_ups import SWITCH
from webapp.worlds.ocean.own_code import FIRST_CODE

HAS_STEPPED = "() => /[1-9]/.test(document.getElementById('time').textContent)"
SECONDS_UNTIL_FIRST_USE = 120
LATER_STARTS = 3
SECONDS_OF_REST = 2
EACH_WARM_UP = """
from tests.benchmarks.measure import cpu_seconds, report
from webapp.web.compiling import EVERYTHING
for warm_up in EVERYTHING:
    report(f"{warm_up.__module__}: {warm_up.__name__}", cpu_seconds(warm_up, 1)[0], "CPU s")
"""


class Starts:
    """Starts this checkout or the release. Each cache of kernels has a name, and begins empty."""

    def __init__(self, page, release, caches):
        self.page, self.release, self._caches = page, release, Path(caches)

    @contextmanager
    def server(self, checkout, cache):
        os.environ["NUMBA_CACHE_DIR"] = str(self._caches / cache)
        with fresh_server(checkout) as server:
            try:
                yield server
            finally:
                self.page.goto("about:blank")
                processes = processes_of(server)
        psutil.wait_procs(processes, timeout=10)  # so that none slows the next start

    def show(self, server, kind):
        self.page.goto(f"{server.url}/{kind}")
        self.page.wait_for_function(HAS_STEPPED, polling=50, timeout=300_000)

    def seconds_to_step(self, checkout, cache, kind):
        began = time.monotonic()
        with self.server(checkout, cache) as server:
            self.show(server, kind)
            return time.monotonic() - began

    def kernels_in(self, cache):
        return {file.name: file.stat().st_mtime for file in (self._caches / cache).rglob("*.nbc")}


def first_step(starts, kind, at_most):
    then = starts.seconds_to_step(starts.release, f"release-{kind}", kind)
    now = starts.seconds_to_step(ROOT, kind, kind)
    title = f"To the first step of /{kind}: {now:.1f} s, in the release {then:.1f}"
    report(title, now / then, "times", at_most=at_most)


def life(starts):
    first_step(starts, "life", at_most=1 / 3)


def ocean(starts):
    first_step(starts, "ocean", at_most=1 / 2)


def background(starts):
    """Life plays for two minutes. Then each of the other tools is used for the first time."""
    began = time.time()
    with starts.server(ROOT, "all") as server, closing(Visitor(server.url)) as visitor:
        starts.show(server, "life")
        time.sleep(max(began + SECONDS_UNTIL_FIRST_USE - time.time(), 0))
        last = max((compiled := starts.kernels_in("all")).values())
        report("The last kernel of the first two minutes came after", last - began, "s")
        left = [name for name in kernel_names() if not any(name in file for file in compiled)]
        report(f"Kernels that are left: {' '.join(left) or 'none'}", len(left), "", at_most=0)
        for use in use_atlas, use_soups, use_identify, use_code:
            before, asked = starts.kernels_in("all"), time.monotonic()
            use(visitor)
            title = f"{use.__name__[4:].title()}, first used, took {time.monotonic() - asked:.1f} s"
            new = starts.kernels_in("all").keys() - before.keys()
            report(title, len(new), "compiled", at_most=0)


def kernel_names():
    """Name each kernel of the package as the cache's files do."""
    for file in (ROOT / "domain").rglob("*.py"):
        for name in re.findall(r"@(?:brief_)?kernel\ndef (\w+)", file.read_text()):
            yield f"{file.stem}.{name}-"


def use_atlas(visitor):
    visitor.post("/api/still-lifes/10/search").raise_for_status()
    wait_for_job(visitor, "/api/still-lifes/10/search")
    visitor.get("/api/still-lifes/10/figures/0").raise_for_status()


def use_soups(visitor):
    address = visitor.post("/api/soups?root=first&count=4000").json()["address"]
    wait_for_job(visitor, f"/api{address}")


def wait_for_job(visitor, path):
    while (job := visitor.get(path).json()["job"])["running"]:
        time.sleep(0.1)
    assert not job["problem"], job["problem"]


def use_identify(visitor):
    world = visitor.open("/life").id
    for question in "identity", "census":
        visitor.get(f"/api/life/{world}/{question}").raise_for_status()


def use_code(visitor):
    tab = visitor.open("/ocean")
    visitor.post(f"/api/ocean/{tab.id}/code", FIRST_CODE).raise_for_status()
    tab.do("step")


def later(starts):
    """With all compiled, a start is no slower than the release's, and then the server rests."""
    with starts.server(ROOT, "all") as server:
        while share_of_a_core(server) > 0.05:  # only if `background` has not filled the cache
            pass
    starts.seconds_to_step(starts.release, "release-life", "life")
    sides = (starts.release, "release-life"), (ROOT, "all")
    rounds = [[starts.seconds_to_step(*it, "life") for it in sides] for _ in range(LATER_STARTS)]
    then, now = map(statistics.median, zip(*rounds, strict=True))
    report(f"A later start: {now:.1f} s, in the release {then:.1f}", now / then, "times")
    with starts.server(ROOT, "all") as server:
        time.sleep(2 * SECONDS_OF_REST)  # for the children's imports
        report("  and with no page open it uses", share_of_a_core(server), "cores", at_most=0.05)


def costs(starts):
    """Compile each group of kernels in its turn, in one process."""
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        subprocess.run([sys.executable, "-c", EACH_WARM_UP], cwd=ROOT, env=environment, check=True)


def share_of_a_core(server):
    before = cpu_seconds(server)
    time.sleep(SECONDS_OF_REST)
    return (cpu_seconds(server) - before) / SECONDS_OF_REST


def install(release):
    """Give the release the pages' libraries, and both checkouts their bytecode."""
    shutil.copytree(ROOT / "static/vendor", Path(release, "static/vendor"), dirs_exist_ok=True)
    for checkout in release, ROOT:
        for package in "domain", "webapp":
            compileall.compile_dir(Path(checkout, package), quiet=1)


def main(names):
    parts = {part.__name__: part for part in (life, ocean, background, later, costs)}
    del os.environ[SWITCH]
    chosen = [parts[name] for name in names or parts]
    with (
        checkout_of(LAST_RELEASE) as release,
        tempfile.TemporaryDirectory() as caches,
        sync_playwright() as playwright,
    ):
        install(release)
        browser = playwright.chromium.launch(executable_path=programs.chromium())
        page = browser.new_page(viewport={"width": 1440, "height": 900}, bypass_csp=True)
        for part in chosen:
            part(Starts(page, release, caches))


if __name__ == "__main__":
    main(sys.argv[1:])
