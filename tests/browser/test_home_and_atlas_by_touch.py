"""The home page and the atlas on phones, upright and sideways."""

import pytest
from playwright.sync_api import expect

from webapp.storage import Content

SPILLING = """() => [...document.querySelectorAll("html, .sideways, button, .button, .option, th")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || (box.matches("th") && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.outerHTML.slice(0, 80))"""


@pytest.fixture(params=[(667, 331), (844, 390), (375, 553), (320, 568)], ids=str)
def phone(request, server, new_context):
    width, height = request.param
    page = new_context(has_touch=True).new_page()
    page.set_viewport_size({"width": width, "height": height})
    return page


def test_a_world_with_a_long_name_is_deleted_and_restored(phone, server):
    server.services.storage.create("life", "someone", "W" * 100, Content())
    phone.goto(server.url)
    assert phone.evaluate(SPILLING) == []
    phone.get_by_role("button", name="Delete").tap()
    phone.get_by_text("Recently deleted").tap(position={"x": 5, "y": 15})
    assert phone.evaluate(SPILLING) == []
    phone.get_by_role("button", name="Restore").tap()
    expect(phone.get_by_role("link", name="Open")).to_be_visible()


def test_the_atlas_is_filtered_and_a_figure_opened(phone, server):
    phone.goto(f"{server.url}/still-lifes")
    expect(phone.get_by_role("link", name="4,931")).to_be_visible()
    phone.get_by_role("button", name="Smaller").tap()
    phone.get_by_role("radio", name="Diagonal mirror").tap()
    expect(phone.get_by_role("heading", name="5 still lifes of 11 cells")).to_be_visible()
    assert phone.evaluate(SPILLING) == []
    tile = phone.locator(".tile").last
    tile.scroll_into_view_if_needed()
    expect(tile).to_be_in_viewport(ratio=0.95)
    tile.tap()
    expect(phone.get_by_label("Population", exact=True)).to_have_text("11")
