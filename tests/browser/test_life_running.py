import re

import pytest
from playwright.sync_api import expect

from domain.game_of_life import Board
from tests.browser.life_page import LifePage
from tests.browser.phone import TWO_FRAMES
from tests.serving import until

BLINKER = [(-1, 0), (0, 0), (1, 0)]
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
INK = "0d5c5c"


def test_it_opens_on_something_alive_and_playing(page, server):
    life = LifePage(page, server)
    expect(life.generation).to_have_text(re.compile(r"\d\d"))
    life.is_playing()
    life.click("Pause")
    life.is_paused()
    expect(life.population).to_have_text(str(life.board.count()))
    assert life.board.count() >= 36


def test_cells_are_drawn_stepped_and_restarted(life):
    life.tap(*BLINKER)
    life.click("Step")
    life.shows((0, -1), (0, 0), (0, 1))
    until(lambda: life.colour_at(0, -1) == INK != life.colour_at(-1, 0))
    life.press("Space")
    expect(life.page.get_by_text("repeats every 2 generations")).to_be_visible()
    life.click("Restart")
    expect(life.generation).to_have_text("0")
    life.shows(*BLINKER)


def test_a_far_generation_is_exact_and_can_be_followed_and_edited(life):
    life.tap(*GLIDER)
    life.click("Follow")
    life.type_time("4e30")
    expect(life.generation).to_have_text(f"{4 * 10**30:,}")
    life.click("Follow")
    life.tap((20, 12))
    expect(life.population).to_have_text("6")
    assert 10**30 - 50 < life.board.bounds.x < life.board.bounds.right < 10**30 + 50


def test_the_step_size_and_the_speed_are_set(life):
    life.tap(*GLIDER)
    life.click("More about time")
    life.field("Step size").select_option(label="1,024")
    life.click("Close", "Step", "Step", "Back")
    expect(life.generation).to_have_text("1,024")
    life.field("Speed").press("End")
    life.click("Play")
    expect(life.generation).to_have_text(re.compile(r"\d,\d\d\d,\d\d\d"))


def test_a_long_jump_can_be_cancelled(life):
    life.click("Rule")
    life.field("Named rules").select_option(label="34 Life")
    life.click("Random", "Fill the visible area")
    life.type_time("2^50")
    life.click("Cancel")
    expect(life.button("Cancel")).to_be_hidden()
    expect(life.generation).to_have_text("0")


def test_a_click_on_the_chart_goes_back(life):
    life.tap(*GLIDER)
    life.go_to(100)
    plot = life.page.locator(".u-over")
    at_the_end = {"x": plot.bounding_box()["width"] - 2, "y": 30}
    until(lambda: plot.hover(position=at_the_end) or "100" in plot.inner_text())
    plot.click()
    expect(life.generation).to_have_text("50")
    assert life.board == Board(*GLIDER).advance(50)


def test_a_torus_wraps_and_its_border_is_drawn(life):
    life.tap((-4, 0), (-4, 1), (-4, -1))
    life.click("Rule")
    life.field("Edges").select_option("torus")
    life.field("Width").fill("8")
    life.field("Height").fill("6")
    life.click("Apply", "Step")
    life.shows((3, 0), (-4, 0), (-3, 0))
    until(lambda: life.colour_at(-20, 0) != life.colour_at(0, 3))
    life.field("Rule").fill("B9/S")
    life.click("Apply")
    expect(life.page.get_by_role("alert").filter(has_text="B9")).to_be_visible()


def test_a_learner_sees_what_happens_next_and_why(life):
    life.tap(*BLINKER)
    life.page.mouse.move(*life.point(1, 0))
    expect(life.page.get_by_text("x 1, y 0 · 1 neighbour: dies of loneliness")).to_be_visible()
    life.click("Learn")
    life.field("Mark what happens next").check()
    until(lambda: len({life.colour_at(*cell) for cell in [(0, 0), (1, 0), (0, 1), (3, 3)]}) == 4)


def test_a_reload_and_a_dropped_connection_come_back_to_the_same_run(life, server):
    life.tap(*BLINKER)
    life.shows(*BLINKER)
    life.page.reload()
    expect(life.population).to_have_text("3")
    engine, offline = server.app.extensions["socketio"].server.eio, life.page.get_by_text("Offline")
    gate = server.app.wsgi_app
    server.app.wsgi_app = lambda _, respond: respond("503 Away", []) and []
    for socket in list(engine.sockets.values()):
        socket.close(wait=False)
    expect(offline).to_be_visible()
    life.click("Clear")
    server.app.wsgi_app = gate
    expect(offline).to_be_hidden()
    life.tap((5, 5))
    life.shows(*BLINKER, (5, 5))


def test_a_hidden_tab_leaves_its_run(life):
    run = life.run
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    life.page.evaluate(hide, True)
    until(lambda: not run.viewers.by_number)
    life.page.evaluate(hide, False)
    life.tap((0, 0))
    life.shows((0, 0))


def test_a_pan_ends_following(life):
    life.tap(*GLIDER)
    life.click("Follow")
    life.drag((0, 0), (15, 0), "right")
    expect(life.button("Follow")).to_have_attribute("aria-pressed", "false")


def test_the_lesson_tells_of_another_rule(life):
    life.click("Rule")
    life.field("Named rules").select_option("HighLife")
    life.click("Learn")
    life.says("(B36/S23) instead. A cell is born with 3 or 6 neighbours, and survives with 2 or 3.")


def test_far_out_the_chart_keeps_its_labels_and_the_pointer_is_brief(page, server):
    page.add_init_script("""
        const {prototype} = CanvasRenderingContext2D, {fillText} = prototype;
        window.labels = new Set();
        prototype.fillText = function (...all) { labels.add(all[0]); fillText.apply(this, all); };
    """)
    life = LifePage(page, server)
    life.click("Pause")
    life.type_time("1e60")
    until(lambda: page.evaluate("[...labels].some((label) => /^[45].10⁵⁹$/.test(label))"))
    life.click("Fit")
    page.mouse.move(*life.off_centre(0, 0))
    life.says(re.compile(r"^x 1\.2\d*E59, y 1\.2\d*E59$"))


@pytest.mark.parametrize("width", [700, 844, 911])
def test_cells_of_an_uneven_size_leave_no_slivers_beside_the_grid(width, page, server):
    slivers = """(canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const isDark = Array.from({ length: data.length / 4 }, (_, n) => data[4 * n] < 100);
        const thin = (by) => isDark.filter((it, n) => it && !isDark[n - by] && !isDark[n + by]);
        return [isDark.includes(true), thin(1).length + thin(canvas.width).length];
    }"""
    page.set_viewport_size({"width": width, "height": 390})
    life = LifePage(page, server)
    life.click("Pause", "Restart")
    expect(life.generation).to_have_text("0")
    life.click("Fit")
    page.evaluate(TWO_FRAMES)
    assert life.canvas.evaluate(slivers) == [True, 0]
