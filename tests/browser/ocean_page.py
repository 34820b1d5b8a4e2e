"""The Ocean page as a test sees it: controls by their names, and cells by their place on screen."""

from playwright.sync_api import expect

from tests.browser.world_page import WorldPage
from tests.serving import until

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


class OceanPage(WorldPage):
    def __init__(self, page, server, path="/ocean"):
        super().__init__(page, server, path, "Ocean map", "Steps")
        self.steps, self.legend = self.field("Steps"), page.get_by_role("list", name="Legend")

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

    def point(self, x, y):
        """The middle of a cell of POND."""
        return self.off_centre((x - 3.5) * CELL, (y - 1.5) * CELL)

    def shows(self, *rows):
        until(lambda: self.read(lambda world: str(world.simulation)) == "\n".join(rows))
