"""Every job can be done by touch on a small screen, while the world keeps a third of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.life_page import LifePage
from tests.browser.ocean_page import OceanPage
from tests.browser.phone import TWO_FRAMES, Phone
from tests.serving import until

SIDEWAYS, NARROW = (667, 331), (320, 568)
SIZES = [SIDEWAYS, (844, 390), (375, 553), (390, 720), NARROW]
TIGHTEST = [SIDEWAYS, (375, 553), NARROW]
NEWS = "The board now runs HighLife (B36/S23) on a 20 by 20 torus. It ran Life (B3/S23) before."
LONG_RULE = "Life without Death B3/S012345678 · 1,000 by 1,000 torus"
BEYOND_THE_OCEAN = "f3f6f7"
SHOW_PANEL = "async (name) => (await import('/static/js/world/panels.js')).showPanel(name)"
STARVING = """
seed = 1
map = '''
f.......
.......S
'''
[species.prey]
lifespan = 10000
[species.predator]
starve_after = 1
"""
SIXTEEN_SPECIES = "".join(
    f'[species.herring_{letter}]\nbased_on = "prey"\ncount = 20\n' for letter in "abcdefghijklmnop"
)

pytestmark = pytest.mark.browser_context_args(has_touch=True)


def on_phone(kind, page, server, size=NARROW, **options):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    world = kind(page, server, **options)
    return world, Phone(world)


def check_where_tightest(phone):
    for _ in phone.turn_through(TIGHTEST):
        phone.check()


def write(page, selector, text):
    page.locator(selector).evaluate("(element, text) => (element.textContent = text)", text)


@pytest.mark.parametrize("kind", [LifePage, OceanPage])
def test_every_panel_leaves_the_world_a_third_and_every_control_in_reach(kind, page, server):
    _, phone = on_phone(kind, page, server)
    phone.tap("Pause")
    panels = page.locator(".panel").evaluate_all("panels => panels.map((panel) => panel.id)")
    assert len(panels) >= 6
    for _ in phone.turn_through(SIZES):
        for panel in *panels, "":
            page.evaluate(SHOW_PANEL, panel.removesuffix("-panel") or None)
            phone.check()
    phone.tap("More about time")
    phone.check_controls()
    phone.tap("Close", "Share")
    phone.check_controls()


@pytest.mark.parametrize("size", [SIDEWAYS, NARROW])
def test_a_finger_draws_undoes_selects_and_stamps(size, page, server):
    life, phone = on_phone(LifePage, page, server, size)
    life.blank()
    phone.drag(life.point(0, 0), life.point(2, 0))
    life.shows((0, 0), (1, 0), (2, 0))
    phone.tap("Undo")
    life.shows()
    phone.tap("Redo", "Select")
    phone.drag(life.point(1, -1), life.point(3, 1))
    phone.check()
    phone.tap("Delete")
    life.shows((0, 0))
    phone.tap("Patterns", "Stamp Glider")
    expect(life.button("Place")).to_be_visible()
    phone.check()
    phone.tap("Place")
    until(lambda: len(life.board) >= 5)


def test_a_long_rule_a_bar_a_toast_and_cancel_are_all_in_sight(page, server):
    life, phone = on_phone(LifePage, page, server)
    phone.tap("Pause", "Rule")
    life.field("Named rules").select_option(label="34 Life")
    phone.tap("Random", "Fill the visible area", "Select")
    phone.drag(life.off_centre(-30, -20), life.off_centre(30, 20))
    life.type_time("2^50")
    for _ in phone.turn_through(TIGHTEST):
        write(page, "#rule-now", LONG_RULE)
        phone.toast(NEWS, "Take back")
        for control in life.button("Cancel"), life.button("Deselect"), page.locator("#rule-now"):
            expect(control).to_be_in_viewport(ratio=0.99)
        phone.check()
        phone.tap("Take back")
        expect(life.button("Take back")).to_be_hidden()
        life.press("Shift")  # or the next round's tap, in the same place, may make a double tap
    phone.tap("Cancel")
    expect(life.button("Cancel")).to_be_hidden()
    expect(page).to_have_title("Take back")


def test_a_number_of_300_digits_leaves_the_board_alone_and_unfolds_at_a_tap(page, server):
    life, phone = on_phone(LifePage, page, server, path="/life/apgcode/xq4_153")
    phone.tap("Pause")
    before = life.canvas.bounding_box()
    life.type_time("2^1000")
    expect(life.generation).to_have_text(f"{2**1000:,}")
    assert life.canvas.bounding_box()["height"] >= before["height"]
    check_where_tightest(phone)
    life.generation.tap()
    expect(life.generation).to_be_in_viewport(ratio=1)
    assert life.generation.evaluate("digits => digits.scrollHeight <= digits.clientHeight")


@pytest.mark.parametrize("size", [SIDEWAYS, NARROW])
def test_a_finger_moves_a_slider_beside_the_map_and_paints(size, page, server):
    ocean, phone = on_phone(OceanPage, page, server, size)
    phone.tap("Pause", "Species")
    slider = page.get_by_role("slider", name="Prey lifespan")
    before = int(slider.input_value())
    phone.drag_across(slider, 0.15, 0.9)
    until(lambda: int(slider.input_value()) > 2 * before)
    expect(ocean.canvas).to_be_in_viewport(ratio=0.99)
    predators = page.locator("#legend li", has_text="Predator")
    unpainted = predators.text_content()
    phone.tap("Paint", "Paint predator")
    phone.drag(ocean.off_centre(-40, 0), ocean.off_centre(40, 0))
    expect(predators).not_to_have_text(unpainted)
    phone.tap("Edit predator")
    phone.check_controls()


def test_an_extinction_can_be_answered_under_a_toast_and_the_brush(page, server):
    ocean, phone = on_phone(OceanPage, page, server)
    phone.tap("Pause")
    ocean.open(STARVING)
    expect(ocean.field("Width")).to_have_value("8")
    phone.tap("Species", "Paint", "Play")
    expect(ocean.button("Try again")).to_be_visible()
    stopped_at = ocean.steps.inner_text()
    phone.toast(NEWS, "Undo that")
    check_where_tightest(phone)
    phone.tap("Continue")
    expect(ocean.steps).not_to_have_text(stopped_at)


def test_sixteen_species_the_inspector_and_a_long_verdict_fit(page, server):
    ocean, phone = on_phone(OceanPage, page, server)
    phone.tap("Pause")
    ocean.open("width = 20\nheight = 16\n" + SIXTEEN_SPECIES)  # a creature in every cell
    expect(ocean.legend.get_by_role("button")).to_have_count(16)
    page.touchscreen.tap(*ocean.off_centre(0, 60))
    expect(ocean.button("Stop following")).to_be_visible()
    phone.tap("Paint")
    for _ in phone.turn_through([*TIGHTEST, (1366, 650)]):
        write(page, "#verdict-detail", "Herring died out at step 1,204. " * 15)
        phone.check()


@pytest.mark.parametrize("kind", [LifePage, OceanPage])
def test_a_watcher_can_reach_everything_too(kind, page, server):
    owner, phone = on_phone(kind, page, server)
    phone.tap("Pause", "Share")
    watch_path = owner.field("Watch link").input_value().removeprefix(server.url)
    watcher, phone = on_phone(kind, page, server, path=watch_path)
    expect(watcher.button("Make my own copy")).to_be_visible()
    check_where_tightest(phone)
    phone.tap("Learn")
    phone.check()


@pytest.mark.parametrize("kind", [LifePage, OceanPage])
def test_the_chart_is_enlarged_until_a_panel_needs_its_room(kind, page, server):
    world, phone = on_phone(kind, page, server)
    phone.tap("Pause", "Fit", "Enlarge the chart")
    page.reload()
    expect(world.button("Enlarge the chart")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#curtain")).to_be_hidden()
    for _ in phone.turn_through([(1366, 650), *TIGHTEST]):
        phone.plot_grows_to(170)
        phone.check_controls()
        expect(page.locator("#chart")).to_be_in_viewport(ratio=0.99)
        expect(world.button("Play")).to_be_in_viewport(ratio=1)
    phone.tap("File")
    expect(world.button("Enlarge the chart")).to_be_hidden()
    phone.tap("File")
    expect(world.button("Enlarge the chart")).to_have_attribute("aria-pressed", "false")
    phone.check()


@pytest.mark.parametrize("size", [NARROW, (1366, 680)], ids=["same window", "resized meanwhile"])
def test_a_fitted_ocean_grows_back_with_its_stage_after_a_reload(size, page, server):
    ocean, phone = on_phone(OceanPage, page, server, size)
    phone.tap("Pause", "Fit", "Enlarge the chart")
    address = page.url
    page.goto("about:blank")
    page.set_viewport_size({"width": NARROW[0], "height": NARROW[1]})
    page.goto(address)
    expect(page.locator("#curtain")).to_be_hidden()
    page.evaluate(TWO_FRAMES)
    edge = 1.2, 1.5  # 150 pixels left of the middle
    assert ocean.colour_at(*edge) == BEYOND_THE_OCEAN
    phone.tap("Enlarge the chart")
    until(lambda: ocean.colour_at(*edge) != BEYOND_THE_OCEAN)


def test_toasts_leave_the_middle_of_the_world_and_a_dialogs_heading_free(page, server):
    life, phone = on_phone(LifePage, page, server)
    for _ in range(3):
        phone.toast(NEWS, "Take back")
    for _ in phone.turn_through(TIGHTEST):
        toasts = page.locator("#toasts").bounding_box()
        assert toasts["y"] + toasts["height"] < life.off_centre(0, 0)[1]
    phone.tap("Share")
    for _ in phone.turn_through(TIGHTEST):
        heading = page.locator("dialog[open] .heading").bounding_box()
        assert page.locator("#toasts").bounding_box()["y"] > heading["y"] + heading["height"]
