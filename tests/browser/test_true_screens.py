"""What a page says is still true after a second action."""

from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.serving import until


def test_share_shows_no_earlier_handout_and_its_picture_makes_no_copy(life, page, server):
    life.click("Share", "Make handout link")
    expect(life.field("Handout link")).not_to_have_value("")
    life.press("Escape")
    life.click("Share")
    expect(life.field("Handout link")).to_have_value("")
    page.goto(server.url)
    expect(page.locator(".item", has_text="handout").locator("a[href]")).to_have_count(0)


def test_a_name_that_was_refused_does_not_stay_in_its_field(life, page):
    page.route("**/rename", lambda route: route.abort())
    life.field("Name of this world").fill("Lost")
    life.press("Enter")
    expect(life.field("Name of this world")).to_have_value("Life 1")


def test_a_mirror_moves_onto_a_board_that_gets_edges(life):
    life.drag((20, 0), (-20, 0), "middle")
    life.click("Mirror")
    life.page.locator("#mirror-group").select_option("VERTICAL")
    life.click("Rule")
    life.field("Rule").fill("B3/S23:T11,11")
    life.click("Apply")
    life.says("11 \N{MULTIPLICATION SIGN} 11 torus")
    life.page.mouse.click(*life.off_centre(80, 0))
    expect(life.population).to_have_text("2")


def test_a_board_of_many_states_is_offered_no_census(life, page):
    life.paste("x=0,y=0,rule=WireWorld\n3C!")
    life.click("Place", "Step", "Step", "Step")
    until(lambda: life.read(lambda world: world.status()["ending"]))
    expect(life.generation).to_have_text("3")
    expect(page.locator("#census-offer")).to_be_hidden()


def test_try_again_obeys_the_tick_and_restart_gives_the_counts_of_its_boxes(page, server):
    ocean = OceanPage(page, server)
    ocean.click("Pause")
    ocean.open("map = 'f#..'\n[species.stone]\n[species.prey]\nlifespan = 1\nbreed_every = 9")
    ocean.field("Keep what is painted").uncheck()
    ocean.field("Stone count").fill("4")
    ocean.click("Play", "Try again")
    ocean.shows("####")


def test_start_from_counts_if_it_is_chosen_before_the_script_has_loaded(page, server):
    scripts = []
    page.route("**/experiments/main.js", lambda route: scripts.append(route))
    page.goto(f"{server.url}/experiments", wait_until="commit")
    page.get_by_label("Start from").select_option("preset:competition")
    until(lambda: page.evaluate("1") and scripts)
    scripts[0].continue_()
    expect(page.locator("#across option")).to_contain_text(["Herring lifespan"])
