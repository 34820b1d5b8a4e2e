"""What a visitor feels, in headless Chromium: frames a second, and a click's answer."""

import statistics
from contextlib import closing

from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.benchmarks.classroom import fresh_server
from tests.benchmarks.life_frames import MACHINES
from tests.benchmarks.measure import report
from tests.serving import Visitor

SECONDS = 5
CLICKS = 40

# A frame counts if the screen is refreshed with a later time than at the refresh before.
COUNT_FRAMES = """async seconds => {
    const [clock, end] = [document.getElementById("time"), performance.now() + 1000 * seconds];
    const seen = new Set();
    while (await new Promise(requestAnimationFrame) < end) seen.add(clock.textContent);
    return (seen.size - 1) / seconds;
}"""
# While fish glide, a frame counts if the sea has been drawn since the refresh before.
COUNT_PICTURES = """async seconds => {
    const context = document.getElementById("canvas").getContext("2d");
    const [put, end] = [context.putImageData, performance.now() + 1000 * seconds];
    let [isDrawn, count] = [false, 0];
    context.putImageData = (...all) => { isDrawn = true; put.apply(context, all); };
    for (; await new Promise(requestAnimationFrame) < end; isDrawn = false) count += isDrawn;
    return count / seconds;
}"""
# The population comes only from the server, so its change marks the arrival of the frame.
TIME_CLICKS = """() => {
    window.waits = [];
    let pressed = 0;
    addEventListener("pointerdown", (event) => { pressed = event.timeStamp; }, true);
    new MutationObserver(() => waits.push(performance.now() - pressed))
        .observe(document.getElementById("population"), {childList: true});
}"""


def frame_rate(page, server, path):
    page.goto(server.url + path)
    expect(page.locator("#curtain")).to_be_hidden(timeout=60_000)
    page.wait_for_timeout(500)
    return page.evaluate(COUNT_FRAMES, SECONDS)


def watched(page, server, kind, *commands, file=None):
    """The frame rate of a world that is set up over a socket of its own, which then leaves."""
    with closing(Visitor(server.url)) as visitor:
        tab = visitor.open(f"/{kind}")
        if file:
            visitor.post(f"/api/life/{tab.id}/open", file.read_bytes()).raise_for_status()
        for name, fields in *commands, ("speed", {"speed": 60}), ("play", {}):
            tab.do(name, **fields)
        assert tab.problems.empty(), tab.problem()
    return frame_rate(page, server, f"/watch/{tab.id}")


def ocean_of(side):
    shares = {"stone": 1 / 24, "coral": 1 / 120, "prey": 1 / 4, "predator": 1 / 24}
    counts = {f"{name}.count": round(share * side**2) for name, share in shares.items()}
    return "restart", {"seed": 1, "settings": {"width": side, "height": side, **counts}}


def frames(page, server):
    area = {"x": -250, "y": -250, "width": 500, "height": 500}
    soup = ("clear", {}), ("fill", {"area": area, "density": 0.4, "seed": 1})
    report("A 500x500 soup", watched(page, server, "life", *soup), "frames/s", at_least=55)
    for title, file in MACHINES.items():
        report(title, watched(page, server, "life", file=file), "frames/s", at_least=55)
    report("The default ocean", watched(page, server, "ocean"), "frames/s")
    for side, target in (300, 55), (1000, 20):
        rate = watched(page, server, "ocean", ocean_of(side))
        report(f"A {side}x{side} ocean", rate, "frames/s", at_least=target)
    sizes = {"width": 300, "height": 300, "prey.count": 14_000, "predator.count": 940}
    chain = ("preset", {"name": "food-chain"}), ("restart", {"seed": 1, "settings": sizes})
    report("A 300x300 food-chain", watched(page, server, "ocean", *chain), "frames/s", at_least=55)


def gliding(page, server):
    page.goto(f"{server.url}/ocean")
    expect(page.locator("#curtain")).to_be_hidden(timeout=60_000)
    for title in "Gliding fish, as a new ocean opens", "  zoomed out once":
        page.wait_for_timeout(500)
        report(title, page.evaluate(COUNT_PICTURES, SECONDS), "frames/s", at_least=55)
        page.get_by_role("button", name="Zoom out").click()


def clicks(page, server):
    page.goto(f"{server.url}/life")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#population")).to_have_text("0")
    page.evaluate(TIME_CLICKS)
    for click in range(CLICKS):
        page.mouse.click(200 + 20 * click, 400)
        expect(page.locator("#population")).to_have_text(str(click + 1))
    waits = page.evaluate("waits")
    report("From a click to the server's frame, median", statistics.median(waits), "ms")
    report(f"  the slowest of {CLICKS}", max(waits), "ms", at_most=50)


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.chromium())
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        with fresh_server() as server:
            frames(page, server)
            gliding(page, server)
            clicks(page, server)
            page.goto("about:blank")


if __name__ == "__main__":
    main()
