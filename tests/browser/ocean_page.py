"""The Ocean page as a test sees it: controls by their names, and cells by their place on screen."""

import re

from playwright.sync_api import expect

from tests.serving import PATIENCE, until

CELL = 64  # pixels, in a tiny ocean that has just been fitted
POND = """
seed = 1
map = '''
........
........
..f...S.
........
'''
[species.stone]
[species.prey]
lifespan = 10000
[species.predator]
eats = []
"""


class OceanPage:
    def __init__(self, page, server, path="/ocean"):
        self.page, self.server = page, server
        page.goto(server.url + path)
        self.canvas, self.steps = self.field("Ocean map"), self.field("Steps")
        self.legend = page.get_by_role("list", name="Legend")
        expect(self.steps).to_have_text(re.compile(r"\d"), timeout=PATIENCE * 1000)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def says(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()

    def open(self, text):
        file = {"name": "ocean.toml", "mimeType": "text/plain", "buffer": text.encode()}
        self.field("Scenario file").set_input_files(file)

    def pond(self):
        """Pause, and open POND."""
        self.click("Pause")
        self.open(POND)
        expect(self.field("Width")).to_have_value("8")
        self.click("Fit")
        return self

    def seeded(self):
        """Pause, and start the default ocean again from seed 1."""
        self.click("Pause")
        self.field("Seed").fill("1")
        self.click("Restart, same seed")
        expect(self.field("Seed")).to_have_attribute("value", "1")
        return self

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return download.value.path()

    def point(self, x, y):
        """The middle of a cell of POND."""
        box = self.canvas.bounding_box()
        middle_x, middle_y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return middle_x + (x - 3.5) * CELL, middle_y + (y - 1.5) * CELL

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def ask(self, question):
        return self.server.run(self.page.url.rpartition("/")[2]).ask(question)

    def shows(self, *rows):
        until(lambda: self.ask(lambda world: str(world.simulation)) == "\n".join(rows))

    def colour_at(self, x, y):
        read = """(canvas, [x, y]) => {
            const {left, top} = canvas.getBoundingClientRect();
            return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data];
        }"""
        return bytes(self.canvas.evaluate(read, self.point(x, y))[:3]).hex()
