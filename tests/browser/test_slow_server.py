"""An edit takes the cells and fields that it was asked for, whatever is done while it waits."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.life_page import LifePage
from tests.browser.ocean_page import OceanPage
from tests.browser.slow_server import SlowServer
from tests.serving import PATIENCE, until
from tests.webapp.life.worlds import paint
from tests.webapp.ocean.worlds import slide
from webapp.jobs.job import Asker, Job
from webapp.jobs.pool import JobProcess
from webapp.jobs.process import Compiling
from webapp.limits import Limits

ROW = (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0)
BLOCK = (2, 2), (3, 2), (2, 3), (3, 3)
FAR_BLOCK = (-8, -5), (-7, -5), (-8, -4), (-7, -4)


@pytest.fixture
def slow(page):
    return SlowServer(page)


@pytest.fixture
def life(slow, page, server):
    return LifePage(page, server).blank()


def select(life, start, end):
    life.click("Select")
    life.drag(start, end)


def clipboard(life):
    return life.page.evaluate("navigator.clipboard.readText()")


def test_cut_takes_the_old_selection_and_not_a_newer_one(life, slow):
    life.tap(*ROW, *FAR_BLOCK)
    select(life, (0, 0), (6, 0))
    with slow.waiting():
        life.press("Control+x")
        life.drag((-9, -6), (-6, -3))
    life.shows(*FAR_BLOCK)
    assert "7o!" in clipboard(life)


def test_cut_of_a_floating_selection_leaves_what_lies_beneath(life, slow):
    life.tap(*BLOCK, (0, 0))
    select(life, (-1, -1), (1, 1))
    life.drag((0, 0), (1, 2))
    life.shows(*BLOCK, (1, 2))
    with slow.waiting():
        life.press("Control+x", "Escape")
    life.shows(*BLOCK)
    assert "\no!" in clipboard(life)


def test_cut_leaves_cells_that_another_tab_has_drawn_over(life):
    def draw_first(route):
        life.read(lambda world: paint(world, (0, 1), stroke=1))
        route.continue_()

    life.tap(*ROW)
    select(life, (0, 0), (6, 1))
    life.page.route("**/pattern.rle*", draw_first)
    life.press("Control+x")
    life.says("have changed in the meantime")
    life.shows(*ROW, (0, 1))


def test_undo_and_paste_come_after_a_cut_that_is_under_way(life, slow):
    life.tap(*ROW, *FAR_BLOCK)
    select(life, (0, 0), (6, 0))
    with slow.waiting():
        life.press("Control+x", "Control+x", "Control+z", "Control+v")
    expect(life.button("Place")).to_be_visible()
    expect(life.button("Redo")).to_be_enabled()
    life.shows(*ROW, *FAR_BLOCK)
    with slow.waiting():
        life.click("Place", "Clear")
    expect(life.button("Undo")).to_have_attribute("title", re.compile("clearing"))
    life.shows()


def test_place_keeps_the_cells_under_a_turned_frame(life, slow):
    row, block = [(x, 0) for x in (-1, 0, 1)], [(x, y) for x in (0, 1) for y in (6, 7)]
    life.tap(*row, *block)
    select(life, (-7, -1), (7, 1))
    life.page.locator("#selection-turn").click()
    life.click("Make it stable")
    expect(life.button("Place")).to_be_visible()
    with slow.waiting():
        life.click("Place")
        life.press("Escape")
    until(lambda: life.board.count() > 7)
    assert set(life.board) >= {*block, (0, -1), (0, 0), (0, 1)}
    assert life.board.next_generation() == life.board


def test_a_paste_floats_on_if_it_cannot_be_placed_and_pan_moves_only_the_view(life):
    life.paste("3o!")
    life.click("Pan")
    expect(life.button("Place")).to_be_visible()
    life.drag((0, 0), (4, 4))
    life.page.route("**/stamp*", lambda route: route.abort(), times=1)
    life.click("Place")
    life.says("cannot be reached")
    assert not life.board
    life.tap((0, 0))
    expect(life.population).to_have_text("3")


def test_the_species_editor_keeps_changes_that_it_has_not_seen(slow, page, server):
    ocean = OceanPage(page, server).pond()
    dialog = page.get_by_role("dialog")

    def prey():
        return ocean.read(lambda world: world.simulation.scenario.species["prey"])

    with slow.waiting():
        ocean.field("Exact lifespan of prey").fill("77")
        ocean.field("Exact breed every of prey").fill("9")
        ocean.click("Edit prey")
        dialog.get_by_label("Colour").fill("#123456")
        ocean.click("Save")
    expect(dialog).to_be_hidden()
    assert (prey().lifespan, prey().breed_every, prey().colour) == (77, 9, "#123456")

    ocean.click("Edit prey")
    ocean.read(lambda world: slide(world, "prey.lifespan", 50))
    dialog.get_by_label("Exact lifespan").fill("60")
    ocean.click("Save")
    ocean.says("has become 50 since you opened this")
    assert prey().lifespan == 50


def test_a_job_and_a_world_say_so_while_they_wait_for_a_kernel(server, page, monkeypatch):
    life, is_compiled, call = LifePage(page, server), threading.Event(), JobProcess.call

    def compiling_first(process, *arguments):
        process.receive(Compiling(True))
        is_compiled.wait(PATIENCE)
        process.receive(Compiling(False))
        return call(process, *arguments)

    monkeypatch.setattr(JobProcess, "call", compiling_first)
    life.click("Pause")
    life.click("Identify")
    life.says("Compiling this for its first use")
    is_compiled.set()
    life.says("period 30")
    server.handle(page.url.rpartition("/")[2]).tell_pages("compiling", {"share": 0})
    life.says("Compiling this for its first use")
    life.click("Step")
    expect(page.get_by_text("Compiling this")).to_be_hidden()


def test_a_job_says_that_it_waits_for_its_turn(serve, page):
    server = serve(limits=Limits(jobs=1))
    life, is_done = LifePage(page, server), threading.Event()
    in_the_way = Job(lambda job: is_done.wait(PATIENCE), Asker("someone else"))
    with ThreadPoolExecutor(1) as other:
        other.submit(server.services.jobs.answer, in_the_way)
        until(lambda: in_the_way.started_at)
        life.click("Identify")
        life.says("waiting for its turn")
        is_done.set()
    life.says("period 30")
