import pytest
from playwright.sync_api import expect

from tests.browser.ocean_page import POND, OceanPage
from tests.serving import until
from tests.species_files import SPRINTER, written


@pytest.fixture
def server(serve, tmp_path):
    return serve(species=[written(tmp_path, SPRINTER.replace("turns = 0", NERVE))])


NERVE = "turns = 0\n    nerve = Trait(0.5, 0, 1)"


def sprinters(ocean, trait):
    return ocean.read(lambda world: world.simulation.scenario.species["sprinter"].traits[trait])


def test_a_class_is_added_painted_followed_and_tuned(page, server):
    ocean = OceanPage(page, server).pond()
    ocean.click("Add species")
    ocean.field("Based on").select_option("Sprinter")
    ocean.field("How many").fill("0")
    ocean.click("Add to the ocean", "Paint", "Paint sprinter")
    page.mouse.click(*ocean.point(0, 0))
    ocean.click("Pan")
    page.mouse.click(*ocean.point(0, 0))
    expect(ocean.field("Followed")).to_contain_text("turns0")
    ocean.click("Step")
    expect(ocean.field("Followed")).to_contain_text("turns1")
    ocean.field("Sprinter nerve").press("ArrowRight")
    until(lambda: sprinters(ocean, "nerve") == 0.51)
    ocean.field("Exact nerve of sprinter").fill("0.125")
    page.keyboard.press("Enter")
    until(lambda: sprinters(ocean, "nerve") == 0.125)
    ocean.click("Restore defaults")
    expect(ocean.field("Sprinter nerve")).to_have_value("0.5")


def test_an_error_shows_until_the_file_is_mended_and_a_restart_is_offered(
    page, server, tmp_path, axe
):
    ocean, banner = OceanPage(page, server), page.locator("#code-news")
    seed = ocean.field("Seed").input_value()
    written(tmp_path, f"{SPRINTER}        self.oops('<b>')\n")
    expect(banner).to_contain_text("fish.py, line 11: AttributeError")
    expect(ocean.field("Where it happened")).to_contain_text("self.oops('<b>')")
    ocean.is_paused()
    expect(ocean.field("Sprinter nerve")).to_have_count(0)
    expect(page.locator(".toast")).to_have_count(0)
    assert not axe(page)
    page.reload()
    expect(banner).to_contain_text("AttributeError")

    written(tmp_path, SPRINTER)
    expect(banner).to_contain_text("Reloaded fish.py")
    ocean.click("Undo")
    expect(banner).to_contain_text("fish.py has changed")
    ocean.button("Restart with the same seed").dblclick()
    expect(banner).to_be_hidden()
    ocean.is_playing()
    expect(ocean.field("Seed")).to_have_value(seed)


def test_a_hunter_with_nothing_on_its_diet_is_pointed_out(page, server):
    ocean = OceanPage(page, server).pond()
    ocean.says("Predator has nothing on its diet.")
    ocean.open(POND.replace("eats = []", "eats = ['any prey']"))
    expect(page.get_by_text("nothing on its diet")).to_have_count(0)


def test_a_trait_with_decimals_is_an_axis_of_an_experiment(page, server):
    page.goto(f"{server.url}/experiments")
    page.get_by_label("Start from").select_option("An ocean with fish.py")
    page.get_by_label("Vary", exact=True).select_option("Sprinter nerve")
    page.get_by_label("Vary: to").fill("0.3")
    page.get_by_label("And also", exact=True).select_option("Nothing else")
    page.get_by_label("Runs each").fill("1")
    page.get_by_label("Steps a run").fill("2")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.get_by_text("in every run at 4 of 4 settings")).to_be_visible()
    expect(page.get_by_label("Vary: in steps of")).to_have_value("0.1")
