"""A model's own quantities on the page, and several species files as presets."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.serving import until
from tests.species_files import EXAMPLES, SPRINTER, written

STILL_BAY = """from tidelife import Field, Gene, Ocean, Prey, State, Trait, measure

class Cod(Prey):
    health = State(well="#00c000", ill="#ff0000")
    mood = State(calm="#0000ff", cross="#000000")
    shade = Gene(0.25, 0, 1)

    def live(self):
        if self.health == "ill":
            self.die_of("disease")
        else:
            self.health = "ill"

class Bay(Ocean):
    settings = {"map": "\\n".join(["." * 8] * 4), "width": 8, "height": 4} | {
        f"{name}.count": 0 for name in ("stone", "coral", "prey", "predator", "cod")
    }
    effort = Trait(20, 0, 200)
    reserve = Field(0, 0, 1)

    def on_start(self):
        self.place(Cod, 2, 2)
        prey = self.place(Prey, 7, 0)
        prey.age = prey.since_breeding = 0

    @measure
    def protected(self):
        return self.reserve.sum() * self.effort
"""


@pytest.fixture
def server(serve, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name, code in {"bay.py": STILL_BAY, "fish.py": SPRINTER, "wrong.py": "class"}.items():
        written(folder, code, name)
    return serve(species=[folder])


def opened_bay(page, server):
    ocean = OceanPage(page, server)
    ocean.click("Presets", "Open Bay")
    expect(ocean.field("Width")).to_have_value("8")
    ocean.click("Pause", "Restart, same seed", "Fit")
    expect(ocean.steps).to_have_text("0")
    return ocean


def strongest_channel(ocean, x, y):
    colour = bytes.fromhex(ocean.colour_at(x, y - 0.17))  # where a fish swims in an even column
    return "rgb"[colour.index(max(colour))]


def test_files_are_presets_and_one_that_is_wrong_stops_no_other(page, server, tmp_path, axe):
    ocean = OceanPage(page, server)
    expect(ocean.legend).not_to_contain_text("Sprinter")
    ocean.click("Presets")
    ocean.says("wrong.py, line 1: SyntaxError")
    expect(ocean.button("Open wrong.py")).to_be_disabled()
    assert not axe(page)
    written(tmp_path / "class", SPRINTER.replace("Sprinter", "Racer"), "wrong.py")
    ocean.click("Open Wrong")
    expect(ocean.legend).to_contain_text("Racer")
    written(tmp_path / "class", "class", "fish.py")
    ocean.click("Presets")
    ocean.says("fish.py, line 1: SyntaxError")
    expect(page.locator("#code-news")).to_be_hidden()
    ocean.is_playing()


def test_a_state_colours_its_fish_and_a_cause_has_its_line(page, server, axe):
    ocean = opened_bay(page, server)
    until(lambda: strongest_channel(ocean, 2, 2) == "g")
    page.mouse.click(*ocean.point(2, 2))
    expect(ocean.field("Followed")).to_contain_text("HealthwellMoodcalmShade0.25")
    ocean.click("Step")
    expect(ocean.legend).to_contain_text("health ill 1")
    until(lambda: strongest_channel(ocean, 2, 2) == "r")
    ocean.field("Colour by").select_option("Mood")
    until(lambda: strongest_channel(ocean, 2, 2) == "b" and ocean.colour_at(2, 1.83) < "80")
    ocean.click("File")
    rows = csv.DictReader(io.StringIO(ocean.download("Download the creatures").path().read_text()))
    assert sorted((row["species"], row["health"]) for row in rows) == [("cod", "ill"), ("prey", "")]
    ocean.click("Step", "Charts")
    ocean.field("Whose births and deaths").select_option("Cod")
    expect(page.locator("#vital-means")).to_contain_text("Disease0.5")
    assert "Disease" in ocean.download_chart("Births and deaths", "SVG").path().read_text()
    assert not axe(page)


def test_a_field_is_painted_undone_and_kept_by_a_restart_and_a_measure_follows(page, server):
    ocean = opened_bay(page, server)
    clear = ocean.colour_at(5, 3)
    ocean.click("Paint", "Paint reserve")
    ocean.field("Value to paint").fill("0.5")
    page.mouse.click(*ocean.point(5, 3))
    expect(ocean.legend).to_contain_text("Protected 10")
    assert ocean.colour_at(5, 3) != clear
    ocean.click("Undo")
    expect(ocean.legend).to_contain_text("Protected 0")
    until(lambda: ocean.colour_at(5, 3) == clear)
    ocean.click("Redo")
    ocean.field("Exact effort of bay").fill("30")
    page.keyboard.press("Enter")
    ocean.click("Step", "Restart, new seed")
    expect(ocean.steps).to_have_text("0")
    page.reload()
    expect(ocean.legend).to_contain_text("Protected 15")
    ocean.click("Charts")
    assert "Protected" in ocean.download_chart("Protected", "SVG").path().read_text()
    page.goto(page.url.replace("/ocean/", "/embed/"))
    expect(ocean.legend).to_contain_text("Protected 15")
    expect(page.locator("#field-key")).to_contain_text("Reserve")


def test_a_measures_chart_gives_way_in_a_narrow_window_and_to_a_phones_panel(page, server):
    ocean, chart = opened_bay(page, server), page.locator("#measure-chart")
    switch = ocean.legend.get_by_role("button", name="Protected")
    expect(chart).to_be_visible()
    page.set_viewport_size({"width": 1000, "height": 700})
    expect(page.locator("#chart")).to_be_visible()
    expect(switch).to_have_attribute("aria-pressed", "false")
    switch.click()
    expect(switch).to_have_attribute("aria-pressed", "true")
    ocean.click("Charts")
    expect(chart).to_be_visible()
    page.set_viewport_size({"width": 750, "height": 360})
    expect(chart).to_be_hidden()


def test_an_experiment_on_a_model_first_offers_to_vary_its_trait(page, serve, tmp_path):
    paths = [EXAMPLES / "seasons.py", written(tmp_path, SPRINTER)]
    page.goto(f"{serve(species=paths).url}/experiments")
    page.get_by_label("Start from").select_option(label="An ocean with seasons.py")
    expect(page.get_by_role("combobox", name="Vary")).to_have_value("seasons.year")
