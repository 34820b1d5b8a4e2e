"""Two actions in a row on the Ocean page."""

import re

import pytest
from playwright.sync_api import expect

from domain.ocean import PRESETS, Simulation
from tests.browser.ocean_page import OceanPage
from tests.browser.slow_server import SlowServer


@pytest.fixture
def ocean(page, server):
    return OceanPage(page, server).seeded()


def test_the_averages_after_a_rewind_into_a_thinned_stretch_are_of_whole_rows(ocean):
    ocean.go_to(14_000)
    ocean.go_to(2000)
    ocean.click("Charts")
    history = Simulation(PRESETS["oscillation"].scenario, 1).advance(2000)
    ocean.says("averaged over steps 1,901 to 2,000")
    born = ocean.page.locator("#vital-means dd").first
    assert float(born.inner_text()) == pytest.approx(history.births["prey"][-100:].mean(), abs=0.06)
    ocean.says("It shows steps 1,001 to 2,000.")


def test_a_renamed_species_keeps_the_brush_and_a_removed_one_its_line(ocean):
    ocean.go_to(50)
    ocean.click("Paint", "Paint prey", "Edit prey")
    ocean.field("Name").fill("McCod")
    ocean.click("Save")
    expect(ocean.button("Paint McCod")).to_have_attribute("aria-pressed", "true")
    ocean.click("Edit predator", "Remove this species")
    expect(ocean.legend).to_contain_text("Predator (removed)")
    ocean.says("There are no predators.")
    expect(ocean.button("Continue")).to_be_hidden()


def test_bring_it_back_leaves_the_slider_and_redo_follows_undo(ocean):
    ocean.click("Edit predator", "Remove this species")
    lifespan = ocean.field("Prey lifespan")
    ocean.says("Removed predator.")
    lifespan.fill("77")
    ocean.button("Bring it back").dblclick()
    expect(ocean.button("Edit predator")).to_be_visible()
    expect(lifespan).to_have_value("77")
    ocean.click("Undo", "Undo")
    expect(lifespan).to_have_value("25")
    ocean.click("Redo", "Redo")
    expect(ocean.button("Edit predator")).to_be_visible()
    expect(lifespan).to_have_value("77")


def test_a_notices_button_can_be_pressed_over_a_dialog(ocean):
    ocean.click("Edit predator", "Remove this species")
    ocean.says("Removed predator.")
    ocean.click("Edit prey", "Bring it back")
    expect(ocean.page.get_by_role("dialog")).to_be_hidden()
    ocean.click("Edit predator", "Remove this species", "Bring it back")
    expect(ocean.button("Edit predator")).to_be_visible()


def test_a_toast_that_can_cancel_outlasts_later_ones(ocean):
    ocean.page.evaluate("""async () => {
        const { toast } = await import("/static/js/toast.js");
        toast("Working", { action: { label: "Stop", run: () => {} }, seconds: null });
        for (const words of ["One", "Two", "Three"]) toast(words);
    }""")
    expect(ocean.page.locator(".toast")).to_contain_text(["Working", "Two", "Three"])


def test_after_a_far_rewind_the_chart_shows_what_leads_to_the_present_and_holds_still(ocean):
    ocean.go_to(4000)
    ocean.go_to(2000)
    plot = ocean.page.locator("#chart .u-over")
    tip, left = ocean.page.locator("#chart .chart-tip"), {"x": 1, "y": 20}
    plot.hover(position=left)
    expect(tip).to_contain_text(re.compile(r"Step 1,00\d"))
    plot.click()
    expect(ocean.steps).to_have_text(re.compile(r"1,(49|50)\d"))
    plot.hover(position=left)
    expect(tip).to_contain_text(re.compile(r"Step 1,00\d"))


def test_an_empty_ocean_is_not_steady(ocean):
    ocean.click("Clear")
    ocean.go_to(400)
    expect(ocean.page.locator("#verdict")).to_have_text("There are no creatures.")


def test_restart_fills_a_cleared_ocean_again_unless_it_is_painted(ocean):
    ocean.click("Clear")
    expect(ocean.legend).to_contain_text("Prey 0")
    ocean.click("Restart")
    expect(ocean.legend).to_contain_text("Prey 2,400")
    ocean.click("Undo")
    expect(ocean.legend).to_contain_text("Prey 0")
    ocean.click("Paint")
    ocean.canvas.click()
    ocean.says("Keep what is painted")
    ocean.go_to(1)
    ocean.click("Restart")
    expect(ocean.steps).to_have_text("0")
    expect(ocean.legend).to_contain_text("Prey 0")


def test_a_double_click_on_restart_after_clear_is_one_undo_on_a_slow_server(page, server):
    slow = SlowServer(page)
    ocean = OceanPage(page, server).seeded()
    ocean.click("Clear")
    expect(ocean.legend).to_contain_text("Prey 0")
    with slow.waiting():
        ocean.button("Restart").dblclick()
    expect(ocean.legend).to_contain_text("Prey 2,400")
    ocean.click("Undo")
    expect(ocean.legend).to_contain_text("Prey 0")


def test_a_long_run_leaves_the_legend_one_line_on_a_laptop(ocean, page):
    page.set_viewport_size({"width": 1366, "height": 657})
    ocean.go_to(1001)
    expect(ocean.button("Whole run")).to_be_visible()
    assert ocean.legend.bounding_box()["height"] < 30


def test_both_dead_groups_are_named(ocean):
    ocean.click("Presets", "Open Prey die", "Pause")
    ocean.field("Seed").fill("1")
    ocean.click("Restart, same seed")
    ocean.go_to(900)
    ocean.says(re.compile(r"Prey died out at step \d+"))
    ocean.says(re.compile(r"Predator died out at step \d+"))


def test_an_opened_run_stops_at_its_end(ocean):
    run = Simulation(PRESETS["classroom"].scenario, 1)
    run.advance(12)
    ocean.open(run.to_toml())
    ocean.says("Opened a run of 12 steps")
    ocean.click("Play")
    ocean.says("The recorded run ends here.")
    expect(ocean.steps).to_have_text("12")
