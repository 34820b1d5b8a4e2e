"""Two actions in a row on the Life page, with a real mouse and keyboard."""

import re

from playwright.sync_api import expect

from domain.game_of_life import Board, loads
from tests.browser.life_page import LifePage
from tests.browser.test_life_editing import select
from tests.serving import until

BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]
R_PENTOMINO = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]


def block_at(dx):
    return [(x + dx, y) for x, y in BLOCK]


def go_to(life, generation, shown=None):
    life.press("g")
    expect(life.generation).to_be_focused()
    life.page.keyboard.type(generation)
    life.press("Enter")
    if shown:
        expect(life.generation).to_have_text(shown)


def set_rule(life, rule):
    life.click("Rule")
    life.field("Rule").fill(rule)
    life.click("Apply", "Close")


def test_a_nudged_selection_spares_its_neighbour_and_follows_undo_and_a_reload(life):
    life.tap(*BLOCK, *block_at(4))
    select(life, (0, 0), (1, 1))
    life.press(*["Alt+ArrowRight"] * 9)
    life.shows(*block_at(4), *block_at(9))
    life.press(*["Control+z"] * 5)
    life.shows(*block_at(4))
    life.page.reload()
    expect(life.button("Deselect")).to_be_visible()
    life.press("Alt+ArrowLeft", "Alt+ArrowLeft", "Delete")
    life.shows(*block_at(4))
    life.press("Control+c")
    life.says("The selection has no live cells to copy.")
    life.click("Clear")
    expect(life.button("Deselect")).to_be_hidden()


def test_cut_on_a_running_board_takes_one_generation_and_plays_on(life):
    life.tap((0, 0), (1, 0), (2, 0), (0, 5), (1, 5), (0, 6))
    select(life, (-3, -3), (5, 2))
    life.click("Step", "Play")
    life.press("Control+x")
    life.shows((0, 5), (1, 5), (0, 6), (1, 6))
    assert loads(life.page.evaluate("navigator.clipboard.readText()")).board.count() == 3
    life.is_playing()


def test_the_chart_admits_a_jump_until_it_is_played(life):
    life.tap(*R_PENTOMINO)
    go_to(life, "40", "40")
    expect(life.generation).not_to_be_focused()
    chart, tip = life.page.locator("#chart .u-over"), life.page.locator("#chart .chart-tip")

    def read_the_middle(words):
        until(lambda: life.page.mouse.move(0, 0) or chart.hover() or words in tip.inner_text())

    read_the_middle("Not measured")
    life.click("File")
    assert len(life.download("Every step as CSV").path().read_text().split()) == 42
    go_to(life, "0", "0")
    life.click("Play")
    until(lambda: int(life.generation.inner_text()) >= 40)
    life.click("Pause", "File")
    read_the_middle("Population")
    expect(life.button("Every step as CSV")).to_be_hidden()


def test_a_far_row_of_the_chart_is_exact(life):
    life.tap(*BLOCK)
    go_to(life, str(10**20 + 1), f"{10**20 + 1:,}")
    chart, tip = life.page.locator("#chart .u-over"), life.page.locator("#chart .chart-tip")

    def reads_exactly():
        life.page.mouse.move(0, 0)
        chart.hover(position={"x": chart.bounding_box()["width"] - 2, "y": 9})
        return f"{10**20 + 1:,}" in tip.inner_text()

    until(reads_exactly)


def test_a_change_of_rule_is_told_and_its_button_undoes_it(life):
    life.paste("x = 3, y = 1, rule = B36/S23\n3o!")
    life.button("Place").dblclick()
    life.says("The board now runs HighLife (B36/S23). It ran Life (B3/S23).")
    expect(life.page.locator("#rule-now")).to_have_text("HighLife B36/S23")
    expect(life.population).to_have_text("3")
    life.click("Undo that")
    expect(life.page.locator("#rule-now")).to_have_text("Life B3/S23")
    life.shows()


def test_a_named_rule_leaves_edges_that_were_only_typed(life):
    life.click("Rule")
    life.field("Edges").select_option("torus")
    life.field("Named rules").select_option("B2/S")
    expect(life.page.locator("#rule-now")).to_have_text("Seeds B2/S")


def test_a_ghost_stays_where_it_was_put_while_the_pointer_goes_to_its_button(life):
    life.page.mouse.move(*life.point(10, 5))
    life.paste("2o$2o!")
    box = life.button("Place").wait_for() or life.button("Place").bounding_box()
    life.page.clock.install()
    life.page.clock.pause_at(life.page.evaluate("Date.now() / 1000 + 1"))
    life.page.mouse.move(box["x"] + 9, box["y"] + 9, steps=12)
    life.page.clock.resume()
    life.click("Place")
    life.shows((9, 4), (10, 4), (9, 5), (10, 5))


def test_a_double_click_that_places_a_ghost_draws_nothing(life):
    life.paste("2o$2o!")
    expect(life.button("Place")).to_be_visible()
    life.page.mouse.dblclick(*life.point(1, 1))
    life.shows(*BLOCK)
    life.click("Undo")
    life.shows()


def test_dragging_a_fields_text_opens_nothing(life):
    life.tap(*BLOCK)
    field = life.generation
    field.fill("101010101")
    field.select_text()
    box = field.bounding_box()
    life.page.mouse.move(box["x"] + 30, box["y"] + box["height"] / 2)
    life.page.mouse.down()
    life.page.mouse.move(*life.point(8, 8), steps=8)
    life.page.mouse.up()
    life.click("Step")
    expect(life.generation).to_have_text("1")
    life.shows(*BLOCK)


def test_the_mirror_of_a_bounded_board_runs_through_its_middle(life):
    set_rule(life, "B3/S23:P20,21")
    expect(life.page.locator("#rule-now")).to_contain_text("box")
    life.click("Mirror")
    life.field("Mirror mode").select_option("HORIZONTAL_AND_VERTICAL")
    life.click("Close")
    life.press("ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    expect(life.population).to_have_text("4")
    assert set(life.board) == {(-1 - x, -y) for x, y in life.board}


def test_identify_follows_a_step_and_heeds_a_dead_edge(life):
    life.tap((0, 0), (1, 0), (0, 1))
    life.click("Identify")
    life.says("After 1 generation it settles into a still life.")
    life.click("Step")
    life.says("It is a still life.")
    edge = Board((-1, -3), (0, -3), (1, -3), rule="B3/S23:P7,7")
    life.read(lambda world: world.edit("it", edge, lambda _: None))
    life.press("Control+y")
    life.says("7 box")
    life.press("Control+a")
    life.says(re.compile("It dies after 2 generations. With no edges.*oscillator"))


def test_identify_can_be_cancelled(life, monkeypatch):
    stopped = []

    def endless(board, on_progress):
        try:
            until(lambda: on_progress(0.5))
        finally:
            stopped.append(True)

    monkeypatch.setattr("webapp.worlds.life.cards.identify", endless)
    life.tap(*BLOCK)
    life.shows(*BLOCK)
    with life.page.expect_request(re.compile("identity")):
        life.click("Identify")
    life.click("Cancel")
    life.says("Cancelled.")
    until(lambda: stopped)


def test_clear_comes_close_enough_to_draw(life):
    life.click(*["Zoom out"] * 9, "Clear")
    life.tap((3, 3))
    life.shows((3, 3))


def test_a_watcher_comes_back_with_a_restored_world(life, server):
    world_id = life.page.url.rpartition("/")[2]
    watcher = LifePage(life.page, server, f"/watch/{world_id}")
    with watcher.page.expect_response(lambda response: response.status == 404):
        watcher.page.request.post(f"{server.url}/api/items/{world_id}/delete")
    watcher.says("This world has been deleted.")
    watcher.page.request.post(f"{server.url}/api/items/{world_id}/restore")
    expect(watcher.page.get_by_text("This world has been deleted.")).to_be_hidden()
