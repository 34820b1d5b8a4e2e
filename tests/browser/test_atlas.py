import re

import pytest
from playwright.sync_api import expect

from domain.game_of_life import load
from domain.still_lifes import cached_census
from tests.browser.life_page import LifePage
from tests.held_executor import HeldExecutor
from tests.serving import PATIENCE, until
from webapp.web.pages.atlas.census_cache import CHARTED_SIZES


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
    atlas.goto(f"{server.url}/still-lifes?cells=40")
    expect(atlas.get_by_role("status")).to_have_text("The atlas ends at 36 cells.")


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


def test_a_large_size_asks_first_and_can_be_cancelled(atlas, serve, data_dir):
    # Or the second server would search these too, and use up the turn that is let through.
    until(lambda: cached_census(CHARTED_SIZES[-1], data_dir, mirrored=True) is not None)
    executor = HeldExecutor()
    atlas.goto(f"{serve(executor=executor).url}/still-lifes?cells=17")
    expect(atlas.get_by_text("keeps all the cores busy")).to_be_visible()
    start = atlas.get_by_role("button", name="Start the search")
    start.click()
    expect(atlas.get_by_text("Starting…")).to_be_visible()
    executor.let_through(1)
    expect(atlas.get_by_text(re.compile("seconds left"))).to_be_visible()
    atlas.get_by_role("button", name="Cancel").click()
    start.click()
    executor.let_through()
    heading(atlas, "11,840 still lifes of 17 cells")
    expect(atlas.get_by_role("link", name="11,840")).to_be_visible()


@pytest.mark.parametrize("way_back", ["Back", "Back and reload", "the tab"])
def test_the_atlas_is_as_it_was_left_for_a_figure(atlas, server, way_back):
    atlas.set_viewport_size({"width": 390, "height": 844})
    atlas.get_by_label("Live cells").select_option("14")
    atlas.get_by_role("radio", name="Strict").check()
    heading(atlas, "619 strict still lifes of 14 cells")
    atlas.locator("#gallery").evaluate("gallery => gallery.scrollTo(0, 66 * 158 + 40)")
    tile = atlas.locator("[aria-posinset='203'] a")
    tile.hover()
    place = tile.bounding_box()
    tile.click()
    expect(atlas.get_by_label("Population", exact=True)).to_have_text("14")
    if way_back == "the tab":
        atlas.get_by_role("link", name="Still lifes").click()
    else:
        atlas.go_back()
    if way_back == "Back and reload":
        atlas.reload()
    heading(atlas, "619 strict still lifes of 14 cells")
    expect(atlas.get_by_role("radio", name="Strict")).to_be_checked()
    expect(tile).to_have_attribute("aria-current", "true")
    assert tile.bounding_box() == pytest.approx(place, abs=1)
    assert server.services.storage.items(None) == []


def test_back_within_the_atlas_finds_the_scroll_and_a_new_place_starts_at_the_top(atlas):
    atlas.locator("#gallery").evaluate("gallery => gallery.scrollTo(0, gallery.scrollHeight)")
    atlas.get_by_label("Live cells").select_option("13")
    heading(atlas, "350 still lifes of 13 cells")
    expect(atlas.locator("[aria-posinset='1'] a")).to_be_in_viewport()
    atlas.go_back()
    heading(atlas, "176 still lifes of 12 cells")
    expect(atlas.locator("[aria-posinset='176'] a")).to_be_in_viewport()


def test_one_kind_of_mirror_points_to_the_figures_that_have_both(atlas):
    atlas.get_by_label("Live cells").select_option("4")
    atlas.get_by_role("radio", name="Diagonal mirror").check()
    heading(atlas, "No still lifes of 4 cells")
    atlas.get_by_role("link", name="See 2 under Both").click()
    expect(tiles(atlas)).to_have_text([re.compile("Block"), re.compile("Tub")])
    expect(atlas.get_by_role("status")).to_be_hidden()


def test_larger_sizes_list_the_mirrored_figures_and_say_so(atlas, axe):
    atlas.get_by_label("Live cells").select_option("23")
    heading(atlas, "851 mirrored still lifes of 23 cells")
    expect(atlas.get_by_text("only the strict still lifes that have a mirror")).to_be_visible()
    growth = atlas.get_by_role("group", name="Growth of D2_x")
    expect(growth.get_by_role("link", name=re.compile("of 23 cells"))).to_have_count(1)
    atlas.get_by_role("button", name="Download growth charts").click()
    assert axe(atlas) == []
    with atlas.expect_download() as download:
        atlas.get_by_role("button", name="Growth charts as SVG").click()
    assert b"D2_x: one diagonal mirror" in download.value.path().read_bytes()
    atlas.get_by_role("radio", name="Rotation only").check()
    heading(atlas, "Not listed at 23 cells")
