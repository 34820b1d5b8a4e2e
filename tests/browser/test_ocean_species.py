import pytest
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage

WARNING = "can breed without ever eating"


@pytest.fixture
def ocean(page, server):
    return OceanPage(page, server).seeded()


@pytest.fixture
def editor(page):
    return page.locator("#editor-dialog")


def enter(ocean, name, text):
    ocean.field(name).fill(text)
    ocean.field(name).press("Tab")


def rename(ocean, spoken, typed):
    ocean.click(f"Edit {spoken}")
    ocean.field("Name").fill(typed)
    ocean.click("Save")


def test_a_hunter_that_needs_no_food_is_warned_of_as_its_sliders_move(ocean, page, editor):
    warning = page.locator("#traits").get_by_text(f"Predator {WARNING}")
    ocean.field("Predator starve after").fill("40")
    ocean.field("Predator fed for").fill("12")
    expect(warning).to_be_visible()
    ocean.field("Predator fed for").fill("11")
    expect(warning).to_be_hidden()
    ocean.click("Edit predator")
    ocean.field("Fed for").fill("20")
    ocean.field("Name").fill("McShark")
    expect(editor).to_contain_text(f"McShark {WARNING}")
    ocean.field("Lifespan").fill("11")
    expect(editor).not_to_contain_text(WARNING)


def test_a_name_keeps_its_spelling_and_can_be_taken_back(ocean):
    for spoken, typed in ("prey", "मछली"), ("मछली", "McCod"), ("McCod", "mccod"), ("mccod", "Prey"):
        rename(ocean, spoken, typed)
        expect(ocean.field(f"{typed} lifespan")).to_be_visible()
        expect(ocean.field(f"{typed} count")).to_be_visible()


def test_stock_prey_is_added_beside_its_renamed_self(ocean):
    rename(ocean, "prey", "Cod")
    expect(ocean.field("Cod lifespan")).to_be_visible()
    ocean.click("Add species", "Add to the ocean")
    expect(ocean.field("Prey lifespan")).to_be_visible()
    species = ocean.read(lambda world: world.simulation.scenario.species)
    assert species["prey"].colour != species["cod"].colour


def test_saving_an_unchanged_species_alters_nothing(ocean, page, editor):
    ocean.open("width = 9\n[species.coral]\n[species.predator]\n[species.super_predator]")
    expect(ocean.field("Width")).to_have_value("9")
    before = ocean.read(lambda world: world.simulation.scenario)
    for spoken in "coral", "predator", "super predator":
        ocean.click(f"Edit {spoken}", "Save")
        expect(editor).to_be_hidden()
    assert ocean.read(lambda world: world.simulation.scenario) == before


def test_keys_stay_in_the_editor_after_a_refusal(ocean, page, editor):
    ocean.click("Edit predator")
    ocean.field("Symbol").fill("f")
    ocean.click("Save")
    ocean.says("Predator's symbol, f, is also Prey's.")
    expect(editor.locator(":focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(editor).to_be_hidden()


def test_a_chosen_colour_outlasts_a_change_of_base(ocean):
    ocean.click("Add species")
    ocean.field("Colour").fill("#123456")
    for base in "Predator", "Super predator":
        ocean.field("Based on").select_option(base)
        expect(ocean.field("Colour")).to_have_value("#123456")


def test_a_box_drops_a_refused_number_and_a_slider_its_widened_range(ocean):
    box, slider = "Exact lifespan of prey", ocean.field("Prey lifespan")
    enter(ocean, box, "0")
    ocean.says("Prey lifespan must be a whole number from 1 to 10,000, so it stays at 25.")
    expect(ocean.field(box)).to_have_value("25")
    for leave in lambda: enter(ocean, box, "30"), lambda: slider.fill("30"):
        enter(ocean, box, "5000")
        expect(slider).to_have_attribute("max", "5000")
        leave()
        expect(slider).to_have_attribute("max", "200")


def test_counts_follow_the_size_after_the_defaults_are_restored(ocean):
    rename(ocean, "prey", "Cod")
    ocean.field("Cod count").fill("7")
    ocean.click("Restore defaults")
    expect(ocean.field("Cod count")).to_have_value("2400")
    ocean.field("Width").fill("240")
    expect(ocean.field("Cod count")).to_have_value("4800")


@pytest.mark.parametrize("size", [(667, 331), (844, 390), (375, 553), (320, 568)])
@pytest.mark.browser_context_args(has_touch=True)
def test_the_editor_is_used_by_touch_on_a_small_screen(ocean, page, editor, size):
    ocean.click("Add species")
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    ocean.field("Based on").select_option("Predator")
    ocean.field("Name").fill("Prey")
    ocean.field("Eats predator").tap()
    expect(ocean.button("Add to the ocean")).to_be_in_viewport(ratio=1)
    ocean.button("Add to the ocean").tap()
    expect(editor.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert editor.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    ocean.field("Name").fill("Orca")
    ocean.button("Add to the ocean").tap()
    expect(editor).to_be_hidden()
    orca = ocean.read(lambda world: world.simulation.scenario.species["orca"])
    assert orca.eats == ("predator", "prey")
