import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.serving import until

SLIDERS = [
    *("Prey lifespan", "Prey breed every", "Predator lifespan", "Predator breed every"),
    *("Predator starve after", "Predator fed for"),
]


@pytest.fixture
def ocean(page, server):
    return OceanPage(page, server)


def test_it_opens_playing_with_its_sliders_in_sight_and_each_fixed_name_once(ocean, page):
    expect(ocean.steps).not_to_have_text("0")
    for name in SLIDERS:
        expect(page.get_by_role("slider", name=name)).to_be_in_viewport()
    for name in "Pause", "Step", "Clear":
        expect(page.get_by_role("button", name=name)).to_have_count(1)
    for name in "Steps", "Ocean map", *SLIDERS:
        expect(page.get_by_label(name)).to_have_count(1)
    ocean.click("Clear")
    expect(ocean.legend).to_contain_text("Prey 0")
    ocean.click("Step")
    expect(ocean.steps).to_have_text("1")


def test_a_slider_starves_the_predators_and_the_run_can_continue(ocean):
    ocean.seeded().field("Predator starve after").fill("1")
    ocean.click("Step", "Step", "Charts")  # as they were, none could starve before step 6
    ocean.field("Whose births and deaths").select_option("Predator")
    expect(ocean.page.locator("#vital-means")).to_contain_text(re.compile(r"Starved[1-9]\d"))
    ocean.click("Species")
    ocean.field("Predator breed every").fill("60")
    ocean.field("Speed").fill("7")
    ocean.click("Play")
    ocean.says("The last predator died at step")
    expect(ocean.legend).to_contain_text("Predator 0")
    stopped_at = ocean.steps.inner_text()
    ocean.click("Continue")
    expect(ocean.steps).not_to_have_text(stopped_at)
    ocean.click("Restore defaults")
    expect(ocean.field("Predator starve after")).to_have_value("5")


def test_a_dragged_slider_sends_few_changes_and_ends_on_its_last(ocean):
    ocean.click("Pause")
    drag = """slider => {
        for (let value = 30; value <= 90; value++) {
            slider.value = value;
            slider.dispatchEvent(new Event("input"));
        }
    }"""
    ocean.field("Prey lifespan").evaluate(drag)
    until(
        lambda: ocean.read(lambda world: world.simulation.scenario.species["prey"].lifespan == 90)
    )
    assert ocean.read(lambda world: len(world.simulation.log)) == 2


def test_size_and_seed_wait_for_a_restart(ocean):
    ocean.click("Pause")
    ocean.field("Width").fill("60")
    ocean.field("Seed").fill("42")
    expect(ocean.field("Prey count")).to_have_value("1200")
    ocean.says("Restart to use these numbers.")
    assert ocean.read(lambda world: world.simulation.scenario.width) == 120
    ocean.click("Restart, same seed")
    expect(ocean.legend).to_contain_text("Prey 1,200")
    assert ocean.read(lambda world: (world.time, world.simulation.seed)) == (0, 42)
    ocean.click("Restart, new seed")
    expect(ocean.field("Seed")).not_to_have_value("42")


def test_the_verdict_the_charts_and_going_back(ocean, page):
    ocean.seeded().field("Speed").fill("9")
    ocean.click("Play")
    ocean.says(re.compile(r"Period \d\d steps; predators lag by \d\d"))
    ocean.click("Pause", "Charts")
    expect(page.locator("#vital-means")).to_contain_text(re.compile(r"Eaten[1-9]"))
    pictures = [ocean.download_chart(name) for name in ("Phase plot", "Births and deaths")]
    ocean.click("File")
    for download in *pictures, ocean.download_chart():
        picture = Image.open(download.path())
        assert picture.convert("RGBA").getextrema()[3] == (255, 255)
        assert len(picture.getcolors(2**24)) > 100
    end = ocean.read(lambda world: world.time)
    page.locator("#chart .u-over").click()
    expect(page.locator("#chart .chart-tip")).to_contain_text(re.compile(r"Prey [\d,]+Predator \d"))
    until(lambda: 0 < ocean.read(lambda world: world.time) < end)


def test_a_watcher_looks_and_downloads_but_has_no_live_controls(ocean, page, server):
    ocean.pond()
    watcher = OceanPage(page, server, "/watch/" + page.url.rpartition("/")[2])
    expect(watcher.field("Predator starve after")).to_be_disabled()
    for name in "Play", "Paint", "Add species", "Edit prey", "Restart, new seed":
        expect(watcher.button(name)).to_have_count(0)
    watcher.click("Fit")
    page.mouse.click(*watcher.point(6, 2))
    expect(watcher.field("Followed")).to_contain_text("Hunger0 of 5")
    watcher.click("File")
    assert "[run]" in watcher.download("Download the run").path().read_text(encoding="utf-8")


def test_on_a_phone_nothing_overflows(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    ocean = OceanPage(page, server)
    for name in "Ocean map", "Steps", *SLIDERS:
        expect(ocean.field(name)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_each_panel_and_the_editor_are_accessible(ocean, page, axe):
    ocean.pond()
    page.mouse.click(*ocean.point(2, 2))
    ocean.click("Paint")
    assert not axe(page)
    for name in "Presets", "Charts", "File", "Learn":
        ocean.click(name)
        assert not axe(page)
    ocean.click("Species", "Edit predator")
    assert not axe(page)


def test_the_legend_hides_and_shows_a_line(ocean, page):
    ocean.seeded()
    switch, tip = ocean.button("Predator 400"), page.locator("#chart .chart-tip")
    for pressed, told in ("false", "Step 0Prey 2,400"), ("true", "Step 0Prey 2,400Predator 400"):
        switch.click()
        expect(switch).to_have_attribute("aria-pressed", pressed)
        ocean.field("Populations over time").hover()
        expect(tip).to_have_text(told)


def test_on_a_school_laptop_the_first_sight_is_a_sea_of_fish(page, server):
    """Flat cells have a colour for each species and each row of water; fish have thousands."""
    page.set_viewport_size({"width": 1366, "height": 680})
    sight = """(canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const pixels = new Uint32Array(data.buffer);
        return [new Set(pixels).size, pixels.filter((pixel) => pixel === 0xfff7f6f3).length];
    }"""
    canvas = OceanPage(page, server).canvas
    until(lambda: canvas.evaluate(sight)[0] > 2000)
    assert canvas.evaluate(sight)[1] < 1000  # pixels of the page behind it
