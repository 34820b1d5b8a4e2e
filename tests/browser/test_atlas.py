import re

import pytest
from playwright.sync_api import expect

from domain.game_of_life import load
from tests.browser.life_page import LifePage
from tests.held_executor import HeldExecutor
from tests.serving import PATIENCE


@pytest.fixture
def atlas(page, server):
    page.goto(f"{server.url}/still-lifes")
    expect(tiles(page).first).to_be_visible(timeout=PATIENCE * 1000)
    return page


def tiles(page):
    return page.get_by_role("list", name="Still lifes").get_by_role("link")


def heading(page, text):
    expect(page.get_by_role("heading", name=text, exact=True)).to_be_visible()


def test_filters_the_table_and_back(atlas, axe):
    heading(atlas, "176 still lifes of 12 cells")
    expect(atlas.get_by_role("radio", name="Any")).to_be_checked()
    assert axe(atlas) == []
    atlas.get_by_role("radio", name="Strict").check()
    heading(atlas, "121 strict still lifes of 12 cells")
    atlas.get_by_role("row", name=re.compile("^6 ")).get_by_role("link").last.click()
    expect(tiles(atlas)).to_have_text([re.compile("Snake"), re.compile("Aircraft carrier")])
    expect(atlas.get_by_role("radio", name="Rotation only")).to_be_checked()
    expect(tiles(atlas).locator("circle")).to_have_count(2)
    atlas.get_by_label("Exact class").select_option("C2_4")
    heading(atlas, "1 strict still life of 6 cells")
    atlas.reload()
    with atlas.expect_download() as download:
        atlas.get_by_role("button", name="Download RLE sheet").click()
    assert load(download.value.path()).board.count() == 6
    for _ in range(2):
        atlas.go_back()
    heading(atlas, "121 strict still lifes of 12 cells")


def test_from_a_name_to_the_board_and_back_to_its_entry(atlas, server):
    atlas.get_by_label("Name or apgcode").fill("loaf")
    heading(atlas, "1 still life of 7 cells")
    life = LifePage(atlas, server, tiles(atlas).get_attribute("href"))
    expect(life.population).to_have_text("7")
    life.click("Identify")
    atlas.get_by_role("link", name="See it in the atlas").click()
    expect(tiles(atlas)).to_have_count(4)
    expect(atlas.locator(".tile[aria-current]")).to_contain_text("Loaf")
    atlas.goto(f"{server.url}/still-lifes?figure=xs8_33y133")
    expect(atlas.get_by_role("status")).to_contain_text("constellation")
    atlas.goto(f"{server.url}/still-lifes?cells=30")
    expect(atlas.get_by_role("status")).to_have_text("The atlas ends at 22 cells.")


def test_thousands_of_figures_take_few_tiles_and_the_keys_reach_them_all(atlas, server):
    atlas.get_by_label("Live cells").select_option("16")
    heading(atlas, "4,931 still lifes of 16 cells")
    tiles(atlas).first.focus()
    for key, position in ("End", 4931), ("ArrowLeft", 4930):
        atlas.keyboard.press(key)
        expect(atlas.locator(f"[aria-posinset='{position}'] a")).to_be_focused()
    assert tiles(atlas).count() < 100
    code = atlas.locator(":focus").get_attribute("href").rpartition("/")[2]
    atlas.goto(f"{server.url}/still-lifes?cells=16&figure={code}")
    expect(atlas.locator("[aria-posinset='4930'] [aria-current]")).to_be_in_viewport()


def test_a_large_size_asks_first_and_can_be_cancelled(atlas, serve):
    executor = HeldExecutor()
    atlas.goto(f"{serve(executor=executor).url}/still-lifes?cells=17")
    expect(atlas.get_by_text("keeps all the cores busy")).to_be_visible()
    start = atlas.get_by_role("button", name="Start the search")
    start.click()
    expect(atlas.get_by_text("has to compile")).to_be_visible()
    executor.let_through(1)
    expect(atlas.get_by_text(re.compile("seconds left"))).to_be_visible()
    atlas.get_by_role("button", name="Cancel").click()
    start.click()
    executor.let_through()
    heading(atlas, "11,840 still lifes of 17 cells")
    expect(atlas.get_by_role("link", name="11,840")).to_be_visible()
