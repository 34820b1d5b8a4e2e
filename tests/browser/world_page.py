"""A world's page as a test sees it: controls by their names, and the world behind it."""

import re

from playwright.sync_api import expect

from tests.serving import PATIENCE


class WorldPage:
    def __init__(self, page, server, path, canvas_name, clock_name):
        self.page, self.server = page, server
        page.goto(server.url + path)
        self.canvas = self.field(canvas_name)
        self.clock = self.field(clock_name)
        expect(self.clock).to_have_text(re.compile(r"\d"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def click(self, *names):
        """Press these buttons. "Play" and "Pause" do no harm if the world is so already."""
        for name in names:
            {"Play": self.play, "Pause": self.pause}.get(name, self.button(name).click)()

    def play(self):
        if self.button("Pause").is_visible():  # though a command that pauses may be on its way
            self.pause()
        self.button("Play").click()

    def pause(self):
        if self.button("Pause").is_visible():
            self.button("Pause").click()
            self.is_paused()
        else:  # a command that plays may be on its way, and Cancel sends a pause after it
            self.page.locator("#cancel").dispatch_event("click")

    def is_playing(self):
        expect(self.button("Pause")).to_be_visible()

    def is_paused(self):
        expect(self.button("Play")).to_be_visible()

    def type_time(self, text):
        """Type into the counter and press Enter, without waiting to get there."""
        self.clock.fill(text)
        self.clock.press("Enter")

    def go_to(self, time):
        self.type_time(str(time))
        expect(self.clock).to_have_text(f"{time:,}")
        self.is_paused()

    def says(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return download.value

    def download_chart(self, name="Chart", format="PNG"):
        opener = "Download chart…" if name == "Chart" else f"Download {name.lower()}"
        self.click(opener)
        return self.download(f"{name} as {format}")

    def off_centre(self, dx, dy):
        box = self.canvas.bounding_box()
        return box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy

    def sweep(self, start, end, button="left"):
        """Drag from one point on the screen to another."""
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        self.page.mouse.move(*end)
        self.page.mouse.up(button=button)

    @property
    def run(self):
        return self.server.run(self.page.url.rpartition("/")[2])

    def read(self, look):
        return self.run.read(look).result(PATIENCE)

    def colour_at(self, x, y):
        read = """(canvas, [x, y]) => {
            const {left, top} = canvas.getBoundingClientRect(), ratio = devicePixelRatio;
            const context = canvas.getContext("2d");
            return [...context.getImageData((x - left) * ratio, (y - top) * ratio, 1, 1).data];
        }"""
        return bytes(self.canvas.evaluate(read, self.point(x, y))[:3]).hex()
