"""Play, the typed counter, Restart, and the words of the sliders and the verdict."""

import re

from playwright.sync_api import expect

from tests.browser.life_page import LifePage
from tests.browser.ocean_page import OceanPage
from tests.browser.slow_server import SlowServer
from tests.serving import until

TRANSLATE = """() => {
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        const node = nodes.currentNode;
        if (node.parentElement.translate) node.data = node.data.replace(/[a-z]/g, "x");
    }
}"""


def test_one_button_plays_and_pauses_and_counts_a_double_click_once(page, server):
    slow = SlowServer(page)
    life = LifePage(page, server).blank()
    life.tap((0, 0), (1, 0), (2, 0))
    expect(life.button("Pause")).to_have_count(0)
    life.button("Play").dblclick(delay=100)
    life.is_playing()
    expect(life.button("Play")).to_have_count(0)
    with slow.waiting():
        life.button("Pause").click()
        life.button("Pause").click()
    life.is_paused()


def test_the_counter_is_typed_in_while_the_world_runs_and_gives_the_keys_back(page, server):
    life = LifePage(page, server)
    life.generation.click()
    expect(life.generation).not_to_have_text(life.generation.inner_text())
    page.keyboard.type("5,0")
    typed_at = life.read(lambda world: world.time)
    until(lambda: life.read(lambda world: world.time) > typed_at + 3)
    page.keyboard.type("00\n")
    life.is_paused()
    expect(life.generation).to_have_text("5,000")
    life.press("Control+z")
    until(lambda: life.read(lambda world: world.time) < 5000)
    life.press("Space")
    life.is_playing()


def test_what_is_no_number_is_refused_and_escape_puts_the_time_back(life):
    life.go_to(7)
    life.type_time("soon")
    life.says("Give a whole number")
    life.press("Escape")
    expect(life.generation).to_have_text("7")


def test_the_examples_of_a_number_work_in_the_ocean_and_the_advice_then_goes(page, server):
    ocean = OceanPage(page, server).pond()
    ocean.type_time("soon")
    advice = page.get_by_text("Give a whole number")
    expect(advice).to_contain_text("2^12")
    ocean.type_time("2^12")
    assert not advice.count()
    expect(ocean.steps).to_have_text("4,096")


def test_restart_keeps_the_settings_and_shows_a_box_that_is_wrong(page, server):
    ocean = OceanPage(page, server).seeded()
    ocean.says("Waiting for step 300")
    ocean.go_to(9)
    ocean.field("Exact lifespan of prey").fill("10000")
    ocean.button("Restart").dblclick()
    expect(ocean.steps).to_have_text("0")
    box = ocean.field("Exact lifespan of prey")
    expect(box).to_have_value("10000")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    ocean.click("Undo")
    expect(ocean.steps).to_have_text("9")
    ocean.field("Width").fill("0")
    ocean.click("Species", "Restart")
    expect(ocean.field("Width")).to_be_focused()


def test_a_slider_is_a_sentence_and_a_translation_stays(page, server, axe):
    ocean = OceanPage(page, server).seeded()
    slider = ocean.field("Predator starve after")
    sentence = page.locator(".trait", has=slider)
    expect(sentence).to_have_text("Starves after steps without food", use_inner_text=True)
    slider.fill("1")
    expect(slider).to_have_attribute("aria-valuetext", "1 step without food")
    ocean.click("More about time")
    assert axe(page) == []
    page.keyboard.press("Escape")
    page.evaluate(TRANSLATE)
    page.locator("#step").click()
    expect(page.locator("#time")).to_have_text("1")
    expect(page.locator("#verdict")).to_have_text(re.compile("^Nx x"))
    page.locator("#play").click()
    expect(page.locator("#play")).to_have_text("Pxxxx", use_inner_text=True)


def test_a_watcher_only_reads_the_counter(life, page, server):
    watcher = LifePage(page, server, "/watch/" + page.url.rpartition("/")[2])
    assert not watcher.generation.evaluate("counter => counter.isContentEditable")
