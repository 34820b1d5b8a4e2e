"""A class of 35 with the teacher's page open: the pupils' waits, and the page's age and cost.

The pupils are Socket.IO clients in this process, and the teacher is Chromium. The page's cost is
the difference in the server's processor time, its workers included, with and without it.
"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import sync_playwright

from tests import programs
from tests.benchmarks.classroom import (
    LESSON_SECONDS,
    SCREEN,
    attend,
    cpu_seconds,
    fresh_server,
)
from tests.benchmarks.measure import report
from tests.serving import ROOT, Visitor
from tests.webapp.classes.school import Pupil, Teacher

PUPILS, RUNS = 35, 3

# A picture is no older than the request that brought it.
NOTE_AGES = """() => {
    const [realFetch, shown] = [window.fetch, new Map()];
    let askedAt = 0;
    window.oldest = 0;
    window.fetch = (...asked) => ((askedAt = performance.now()), realFetch(...asked));
    new MutationObserver((changes) => {
        for (const {target} of changes) shown.set(target, askedAt);
    }).observe(document.body, {subtree: true, attributeFilter: ["src"]});
    setInterval(() => {
        const ages = [...shown.values()].map((at) => performance.now() - at);
        window.oldest = Math.max(window.oldest, ...ages);
        window.pictures = shown.size;
    }, 50);
}"""


def lesson(server, tabs):
    """Give the slow answer in ms, and the server's share of a core."""
    with ThreadPoolExecutor(len(tabs)) as pool:
        began, cpu = time.monotonic(), cpu_seconds(server)
        waits = [wait for some, _ in pool.map(attend, tabs, range(len(tabs))) for wait in some]
        cores = (cpu_seconds(server) - cpu) / (time.monotonic() - began)
    return 1000 * statistics.quantiles(waits, n=20)[-1], cores


def teachers_page(browser, server, teacher):
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    cookies = teacher.visitor.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
    page.goto(server.url + teacher.address)
    page.wait_for_function(f"() => document.querySelectorAll('.pupil img[src]').length == {PUPILS}")
    return page


def tab_seconds(session):
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")


def one_run(browser):
    with fresh_server(ROOT, "--allow-host", "school.example") as server:
        world = (visitor := Visitor(server.url)).open("/ocean", SCREEN)
        world.do("pause")
        world.do("speed", speed=20)
        teacher = Teacher(visitor, world=world.id, own_seeds=True)
        world.close()
        pupils = [Pupil(Visitor(server.url), teacher.code, f"Pupil {n}") for n in range(PUPILS)]
        tabs = [pupil.open(view=SCREEN) for pupil in pupils]
        _, before = lesson(server, tabs)
        page = teachers_page(browser, server, teacher)
        (session := page.context.new_cdp_session(page)).send("Performance.enable")
        page.evaluate(NOTE_AGES)
        in_browser = tab_seconds(session)
        slow, with_page = lesson(server, tabs)
        in_browser = (tab_seconds(session) - in_browser) / LESSON_SECONDS
        oldest, pictures = page.evaluate("[window.oldest, window.pictures]")
        page.close()
        _, after = lesson(server, tabs)
        for tab in tabs:
            tab.close()
    assert pictures == PUPILS
    report(f"{PUPILS} pupils: answer at the 95th percentile", slow, "ms", at_most=100)
    report("  the oldest thumbnail", oldest / 1000, "s", at_most=2)
    report("  the page, in the server", with_page - (before + after) / 2, "cores", at_most=0.1)
    report("  the page, in its browser's tab", in_browser, "cores")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=programs.chromium())
        for _ in range(RUNS):
            one_run(chromium)
