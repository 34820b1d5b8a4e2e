"""The Life page as a test sees it: controls by their names, and cells by their place on screen."""

from playwright.sync_api import expect

from tests.browser.world_page import WorldPage
from tests.serving import until

CELL = 16  # pixels, on a board that has just been fitted


class LifePage(WorldPage):
    def __init__(self, page, server, path="/life"):
        super().__init__(page, server, path, "Life board", "Generation")
        self.generation, self.population = self.field("Generation"), self.field("Population")

    def blank(self):
        """Clear the board, and put the cell (0, 0) at the middle of the canvas."""
        self.click("Clear")
        expect(self.population).to_have_text("0")
        self.click("Fit")
        return self

    def point(self, x, y):
        return self.off_centre((x + 0.5) * CELL, (y + 0.5) * CELL)

    def tap(self, *cells):
        for cell in cells:
            self.page.mouse.click(*self.point(*cell))

    def drag(self, start, end, button="left"):
        self.sweep(self.point(*start), self.point(*end), button)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    @property
    def board(self):
        return self.read(lambda world: world.board)

    def shows(self, *cells):
        """Wait until the server's board is these cells, and the page has heard of it."""
        until(lambda: set(self.board) == set(cells))
        expect(self.population).to_have_text(f"{len(set(cells)):,}")
