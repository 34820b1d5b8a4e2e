"""The main job of each page in Firefox, over plain http."""

import io

import pytest
from marionette_driver.keys import Keys
from PIL import Image

from tests.browser.firefox import NAME, Firefox, launched
from tests.serving import until


@pytest.fixture(scope="module")
def marionette(tmp_path_factory):
    with launched(folder := tmp_path_factory.mktemp("firefox")) as driver:
        yield driver, folder


@pytest.fixture
def firefox(marionette, serve):
    driver, folder = marionette
    yield (browser := Firefox(driver, serve(shared=True, hosts=[NAME]), folder))
    assert browser.problems() == []
    driver.navigate("about:blank")


def blank_icons(firefox):
    def is_blank(icon):
        picture = firefox.marionette.screenshot(icon, format="binary", scroll=False)
        return len(Image.open(io.BytesIO(picture)).getcolors(2**16)) == 1

    icons = firefox.run(
        "return [...document.querySelectorAll('.icon')].filter(i => i.checkVisibility())"
    )
    assert len(icons) > 15
    return [icon.get_property("innerHTML") for icon in icons if is_blank(icon)]


def test_life_is_drawn_on_stepped_copied_and_filmed(firefox):
    firefox.open("/life")
    firefox.click("Clear")
    firefox.shows("Population", "0")
    firefox.click("Life board")
    firefox.shows("Population", "1")
    until(lambda: not blank_icons(firefox))
    firefox.click("Patterns", "Open Glider")
    firefox.shows("Population", "5")
    firefox.click("Step", "Identify")
    firefox.shows("Generation", "1")
    firefox.says("c/4 diagonal")

    assert not firefox.run("return isSecureContext")
    firefox.click("File", "Copy as RLE")
    firefox.says("Copied the board")
    firefox.click("Paste")
    (box := firefox.control("Pattern text")).send_keys(Keys.CONTROL, "v")
    assert "obo$b2o$bo!" in box.get_property("value")
    box.send_keys(Keys.ESCAPE)

    firefox.click("GIF, video or web page…")
    assert Image.open(firefox.download("Download a GIF", "*.gif")).n_frames == 4
    assert firefox.download("Record a video", "*.webm").stat().st_size > 2000


def test_the_ocean_takes_a_slider_and_its_download_plays(firefox):
    firefox.open("/lessons/tour/ocean")
    firefox.control("Predator starve after").send_keys(Keys.ARROW_RIGHT)
    until(lambda: firefox.control("Exact starve after of predator").get_property("value") == "6")
    firefox.control("Steps").click()
    firefox.control("Steps").send_keys("30" + Keys.ENTER)
    firefox.shows("Steps", "30")
    colours = """const {width, height} = arguments[0], context = arguments[0].getContext("2d");
        const {buffer} = context.getImageData(0, 0, width, height).data;
        return new Set(new Uint32Array(buffer)).size"""
    until(lambda: firefox.run(colours, firefox.control("Ocean map")) > 500)
    firefox.click("File", "GIF, video or web page…")
    firefox.marionette.navigate(firefox.download("Download as a web page", "*.html").as_uri())
    firefox.control("Time").send_keys(Keys.END)
    firefox.shows("Step", "30")


def test_the_home_page_renames_and_an_embedded_world_steps(firefox):
    firefox.open("/life")
    world = firefox.marionette.get_url().rpartition("/")[2]
    firefox.open("/")
    firefox.click("Rename")
    firefox.type("Name", "Homework" + Keys.ENTER)
    firefox.says("Homework")
    firefox.open(f"/embed/{world}")
    until(lambda: firefox.control("Generation").text.isdigit())
    before = int(firefox.control("Generation").text)
    firefox.click("Step")
    firefox.shows("Generation", str(before + 1))


def test_the_atlas_opens_a_figure(firefox):
    firefox.open("/still-lifes?cells=6")
    firefox.find("a.tile").click()
    firefox.shows("Population", "6")


def test_a_soup_search_finds_blocks(firefox):
    firefox.open("/soups")
    firefox.type("Soups", "200" + Keys.ENTER)
    firefox.says("Block")


def test_an_experiment_fills_its_map_and_downloads_it(firefox):
    firefox.open("/experiments")
    firefox.type("Runs each", "1")
    firefox.type("Steps a run", "5")
    firefox.click("Run the experiment")
    firefox.says("of 70 settings")
    firefox.click("Download chart…")
    assert Image.open(firefox.download("Chart as PNG", "*.png")).width > 1000
