"""The Life page as a test sees it: controls by their names, and cells by their place on screen."""

import re

from playwright.sync_api import expect

from tests.serving import PATIENCE, until

CELL = 16  # pixels, on a board that has just been fitted


class LifePage:
    def __init__(self, page, server, path="/life"):
        self.page, self.server = page, server
        page.goto(server.url + path)
        self.canvas = page.get_by_label("Life board", exact=True)
        self.generation = page.get_by_label("Generation", exact=True)
        self.population = page.get_by_label("Population", exact=True)
        expect(self.population).to_have_text(re.compile(r"\d"), timeout=PATIENCE * 1000)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def blank(self):
        """Clear the board, and put the cell (0, 0) at the middle of the canvas."""
        self.click("Clear")
        expect(self.population).to_have_text("0")
        self.click("Fit")
        return self

    def point(self, x, y):
        box = self.canvas.bounding_box()
        middle_x, middle_y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return middle_x + (x + 0.5) * CELL, middle_y + (y + 0.5) * CELL

    def tap(self, *cells):
        for cell in cells:
            self.page.mouse.click(*self.point(*cell))

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down(button=button)
        self.page.mouse.move(*self.point(*end))
        self.page.mouse.up(button=button)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    @property
    def board(self):
        return self.server.run(self.page.url.rpartition("/")[2]).ask(lambda world: world.board)

    def shows(self, *cells):
        """Wait until the server's board is these cells, and the page has heard of it."""
        until(lambda: set(self.board) == set(cells))
        expect(self.population).to_have_text(f"{len(set(cells)):,}")

    def colour_at(self, x, y):
        read = """(canvas, [x, y]) => {
            const {left, top} = canvas.getBoundingClientRect(), ratio = devicePixelRatio;
            const context = canvas.getContext("2d");
            return context.getImageData((x - left) * ratio, (y - top) * ratio, 1, 1).data.join();
        }"""
        return self.canvas.evaluate(read, self.point(x, y))
