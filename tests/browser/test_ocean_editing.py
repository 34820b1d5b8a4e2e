import pytest
from playwright.sync_api import expect

from domain.ocean import Scenario
from tests.browser.ocean_page import OceanPage
from tests.serving import until

WATER, AS_OPENED = "........", "..f...S."


@pytest.fixture
def ocean(page, server):
    return OceanPage(page, server).pond()


def test_a_drag_paints_without_gaps_and_can_be_erased_and_undone(ocean, page):
    water = ocean.colour_at(3, 1)
    ocean.click("Paint", "Paint stone")
    ocean.sweep(ocean.point(1, 1), ocean.point(9, 1))
    ocean.shows(WATER, ".#######", AS_OPENED, WATER)
    until(lambda: ocean.colour_at(3, 1) != water)
    ocean.click("Erase")
    ocean.sweep(ocean.point(2, 0), ocean.point(2, 3))
    ocean.shows(WATER, ".#.#####", "......S.", WATER)
    page.keyboard.press("Control+z")
    ocean.shows(WATER, ".#######", AS_OPENED, WATER)


def test_a_finger_paints(ocean, page):
    ocean.click("Paint", "Paint stone")
    screen = page.context.new_cdp_session(page)
    for type, cells in ("Start", [(0, 3)]), ("Move", [(3, 3)]), ("End", []):
        points = [dict(zip("xy", ocean.point(*cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{type}", "touchPoints": points})
    ocean.shows(WATER, WATER, AS_OPENED, "####....")


def test_the_keyboard_paints(ocean, page):
    ocean.click("Paint", "Paint prey")
    for key in "ArrowUp", "Enter", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    ocean.shows(WATER, "...ff...", AS_OPENED, WATER)


def test_a_creature_is_followed_until_it_dies(ocean, page):
    page.mouse.click(*ocean.point(6, 2))
    followed = ocean.field("Followed")
    expect(followed).to_contain_text("Hunger0 of 5")
    ocean.click("Step")
    expect(followed).to_contain_text("Hunger1 of 5")
    ocean.click("Play")
    expect(followed).to_contain_text("Gone.")


def test_a_species_is_added_edited_and_removed(ocean, page):
    ocean.click("Add species")
    ocean.field("Name").fill("Prey")
    ocean.field("Based on").select_option("Predator")
    ocean.field("Eats predator").check()
    ocean.field("Starve after").fill("17")
    ocean.click("Add to the ocean")
    ocean.says("There is already a species called Prey.")
    ocean.field("Name").fill("Orca")
    expect(page.get_by_role("img", name="Food web: Orca eats predator")).to_be_visible()
    ocean.click("Add to the ocean")
    expect(ocean.field("Orca starve after")).to_have_value("17")
    expect(ocean.legend).to_contain_text("Orca 1")

    ocean.click("Edit orca")
    ocean.field("Name").fill("Big fish")
    ocean.field("Eaten by predator").check()
    ocean.click("Save")
    expect(ocean.field("Big fish starve after")).to_have_value("17")
    species = ocean.read(lambda world: world.simulation.scenario.species)
    assert (species["predator"].eats, species["big_fish"].eats) == (("big_fish",), ("predator",))

    ocean.click("Edit big fish", "Remove this species")
    expect(ocean.legend).not_to_contain_text("Big fish")
    ocean.click("Bring it back")
    expect(ocean.legend).to_contain_text("Big fish 1")


def test_a_preset_offers_the_painted_map_back(ocean):
    ocean.click("Presets", "Open Coral refuge")
    expect(ocean.field("Coral count")).to_have_value("500")
    ocean.says("The new ocean is without your painting.")
    ocean.click("Bring it back")
    ocean.shows(WATER, WATER, AS_OPENED, WATER)


def test_a_file_with_a_mistake_is_told_and_the_map_downloads(ocean):
    ocean.open("[species.prey]\nlifspan = 3")
    ocean.says("prey.lifspan: did you mean lifespan?")
    ocean.click("Paint", "Paint stone")
    ocean.sweep(ocean.point(0, 3), ocean.point(1, 3))
    ocean.shows(WATER, WATER, AS_OPENED, "##......")
    ocean.click("File")
    scenario = Scenario.from_toml(ocean.download("Download the scenario").path().read_bytes())
    assert scenario.map.split() == [WATER, WATER, AS_OPENED, "##......"]
