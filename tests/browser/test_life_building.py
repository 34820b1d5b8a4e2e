"""Timing parts, the ways to paste, kept parts, and bars that leave the cells in sight."""

import pytest
from playwright.sync_api import expect

from domain.game_of_life import Board, Orientation
from tests.browser.life_page import LifePage
from tests.browser.phone import Phone
from tests.browser.slow_server import SlowServer
from tests.serving import until
from tests.webapp.life.worlds import GLIDER

BLOCK = Board((6, -3), (7, -3), (6, -2), (7, -2))


def test_quick_steps_of_a_selection_add_up_and_what_follows_waits_for_them(page, server):
    slow = SlowServer(page)
    life = LifePage(page, server).blank()
    life.tap(*GLIDER, *BLOCK)
    life.click("Select")
    life.drag((0, 0), (2, 2))
    with slow.waiting():
        life.button("Step the selection forward").dblclick()
        life.press(">", ">", ">", "<", "Alt+ArrowLeft", ">", "Control+z")
    life.shows(*GLIDER.shifted(0, 1), *BLOCK)
    life.press(">")
    life.says("stepped +5")
    life.press("<")
    life.says("stepped +4")
    page.reload()
    life.says("3 at x 0, y 1 moved -1, 0 · stepped +4")
    life.click("Identify")
    life.field("Look at the whole board").check()
    life.says("the board, at generation 0")
    life.click("More for the selection")
    life.field("Generations at a time").fill("40")
    with slow.waiting():
        life.click("Step the selection back", "Cut")
    life.shows(*BLOCK)
    life.click("Paste cells")
    expect(life.button("Place")).to_be_visible()
    life.press("p")
    life.shows(*GLIDER.shifted(-10, -9), *BLOCK)


def test_find_and_the_random_fill_take_the_selection_where_its_steps_leave_it(page, server):
    slow = SlowServer(page)
    life = LifePage(page, server).blank()
    life.tap(*GLIDER)
    life.click("Select")
    life.drag((0, 0), (2, 2))
    life.click("Find…")
    life.field("Look for").select_option("spaceship")
    with slow.waiting():
        life.click(*["Step the selection forward"] * 4, "Find")
    life.says("keeps the 5 live cells given")
    life.click("Random")
    life.field("Density").fill("100")
    with slow.waiting():
        life.click(*["Step the selection forward"] * 4, "Fill the selection")
    life.shows(*[(x, y) for x in (2, 3, 4) for y in (2, 3, 4)])


def test_a_turned_paste_is_stepped_from_where_it_floats_and_pasted_as_xor(page, server):
    slow = SlowServer(page)
    life = LifePage(page, server).blank()
    turned = GLIDER.shifted(-1, -1).oriented(Orientation.TURN_RIGHT).shifted(4, -2)
    life.tap((0, 0), *turned.advance(3))
    life.paste("#CXRLE Pos=3,-3\nx = 3, y = 3\nbo$2bo$3o!")
    life.click("Rotate", "More for the paste")
    life.field("Paste as").select_option("xor")
    with slow.waiting():
        life.click(*["Step the paste forward"] * 4, "Step the paste back", "Paste in place")
    life.shows((0, 0))
    page.reload()
    life.shows((0, 0))
    life.paste("b2o$2o$bo!")
    life.says("as xor")
    life.click("Step the paste back")
    life.says("use Find a parent")


def test_the_bar_moves_off_a_selection_at_the_top(life):
    life.click("Select")
    top = life.canvas.bounding_box()["y"]
    middle, _ = life.off_centre(0, 0)
    life.sweep((middle - 40, top + 20), (middle + 40, top + 80))
    life.page.mouse.move(middle, top + 200)
    until(lambda: life.field("Selection").bounding_box()["y"] > top + 100)


@pytest.mark.browser_context_args(has_touch=True, is_mobile=True)
def test_a_finger_keeps_a_part_and_no_bar_covers_a_cell(page, server, axe):
    page.set_viewport_size({"width": 390, "height": 720})
    life = LifePage(page, server)
    phone = Phone(life)
    phone.tap("Clear")
    phone.drag(life.off_centre(-60, 12), life.off_centre(60, 12))
    life.shows(*((x, 0) for x in range(-3, 3)))  # a cell is 24 pixels wide
    phone.tap("Select")
    phone.drag(life.off_centre(-60, -12), life.off_centre(60, 36))
    expect(life.button("Make it stable")).to_be_visible()
    for _ in phone.turn_through([(667, 331), (320, 568), (390, 720)]):
        expect(page.locator(".overlays > :visible:not(.room-for-toasts)")).to_have_count(0)
        phone.check()
    phone.tap("Hide this offer", "More for the selection")
    life.field("Name of this part").fill("<i>Six</i>")
    assert not axe(page)
    phone.tap("Keep in Patterns")
    life.says("Kept “<i>Six</i>” in Patterns.")
    expect(life.button("Make it stable")).to_be_hidden()
    phone.tap("Delete", "Patterns", "Stamp <i>Six</i>", "More for the paste", "Paste in place")
    life.shows(*((x, 0) for x in range(-3, 3)))


def test_a_panel_on_a_phone_puts_the_offer_of_a_census_away(life):
    life.tap((0, 0), (1, 0), (0, 1), (1, 1))
    life.page.set_viewport_size({"width": 390, "height": 720})
    life.click("Step", "Step")
    expect(life.button("Take a census")).to_be_visible()
    life.click("Learn")
    expect(life.button("Take a census")).to_be_hidden()
