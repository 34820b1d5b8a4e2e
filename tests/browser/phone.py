"""A world's page under a finger: taps, drags, and what can be seen and reached."""

import time

from tests.serving import until

# A control is tested at five points, after scrolling only what a finger can scroll.
OUT_OF_REACH = """selector => {
    const scrolled = new Set();
    const scrollTo = (control) => {
        for (let box = control.parentElement; box !== document.body; box = box.parentElement) {
            if (!getComputedStyle(box).overflow.includes("auto")) continue;
            const [inner, outer] = [control, box].map((each) => each.getBoundingClientRect());
            scrolled.add(box);
            box.scrollBy(
                inner.x + inner.width / 2 - outer.x - outer.width / 2,
                inner.y + inner.height / 2 - outer.y - outer.height / 2,
            );
        }
    };
    const isReached = (control) => {
        scrollTo(control);
        const { x, y, width, height } = control.getBoundingClientRect();
        const points = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.15], [0.5, 0.85]];
        const hit = ([dx, dy]) => document.elementFromPoint(x + dx * width, y + dy * height);
        return points.every((point) => control.contains(hit(point)));
    };
    const scope = document.querySelector("dialog[open]") ?? document;
    const missed = [...scope.querySelectorAll(selector)]
        .filter((control) => control.checkVisibility() && !isReached(control))
        .map((control) => control.id || control.ariaLabel || control.textContent);
    for (const box of scrolled) box.scrollTo(0, 0);
    return missed;
}"""
SPILLING = """() => [...document.querySelectorAll("button, .readout, .panel, dialog, html")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 && box.id !== "pattern-title")
    .map((box) => box.id || box.textContent)"""
SHARE_OF_SCREEN = """() => {
    const { left, top, right, bottom } = document.querySelector("#canvas").getBoundingClientRect();
    const width = Math.min(right, innerWidth) - Math.max(left, 0);
    const height = Math.min(bottom, innerHeight) - Math.max(top, 0);
    return (width * height) / (innerWidth * innerHeight);
}"""
PLOT_IS_HIGH = """pixels => {
    const plot = document.querySelector("#chart .u-over");
    return !plot.checkVisibility() || plot.clientHeight >= pixels;
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
TOAST = """async ([message, label]) => {
    const { toast } = await import("/static/js/toast.js");
    toast(message, { action: { label, run: () => (document.title = label) } });
}"""


class Phone:
    def __init__(self, world):
        self.world, self.page = world, world.page
        self._session = self.page.context.new_cdp_session(self.page)

    def tap(self, *names):
        for name in names:
            if name in ("Play", "Pause") and not self.world.button(name).is_visible():
                self.world.click(name)
            else:
                self.world.button(name).tap()

    def turn_through(self, sizes):
        """Take each size of screen in turn, once the page has drawn itself at it."""
        for width, height in sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate(TWO_FRAMES)
            yield

    def drag(self, start, end):
        """The finger rests before it lifts: after a flick, the next tap would only stop it."""
        self._touch("touchStart", [start], seconds_ago=0.6)
        self._touch("touchMove", [end], seconds_ago=0.3)
        self._touch("touchEnd", [], seconds_ago=0)

    def _touch(self, kind, points, seconds_ago):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, "timestamp": time.time() - seconds_ago}
        self._session.send("Input.dispatchTouchEvent", event)

    def drag_across(self, locator, start, end):
        """From one share of its width to another."""
        box = locator.bounding_box()
        middle = box["y"] + box["height"] / 2
        self.drag(*[(box["x"] + share * box["width"], middle) for share in (start, end)])

    def toast(self, message, label):
        self.page.evaluate(TOAST, [message, label])

    @property
    def world_share(self):
        return self.page.evaluate(SHARE_OF_SCREEN)

    def check_controls(self):
        """Every control that is shown can be touched, and its words stay inside it."""
        controls = "a, button, input, select, summary, output"
        controls += ", textarea:not(.pce-textarea), .code-editor"  # that one scrolls in its frame
        faults = self.page.evaluate(OUT_OF_REACH, controls) + self.page.evaluate(SPILLING)
        assert not faults, f"{faults} at {self.page.viewport_size}"

    def check(self):
        """The same, with a third of the screen for the world and a chart that can be read."""
        self.check_controls()
        assert self.world_share >= 1 / 3, self.page.viewport_size
        self.plot_grows_to(60)

    def plot_grows_to(self, pixels):
        """Wait until the plot is that high, if it is shown at all."""
        until(lambda: self.page.evaluate(PLOT_IS_HIGH, pixels))
