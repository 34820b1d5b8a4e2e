import re

from playwright.sync_api import expect

from domain.game_of_life import Board, identify
from domain.game_of_life.library import CLASSICS
from tests.serving import until

BLOCK = Board((0, 0), (1, 0), (0, 1), (1, 1))
GLIDER = Board((6, 3), (7, 4), (5, 5), (6, 5), (7, 5))
MARKED = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const xs = [];
    for (let n = 0; n < data.length; n += 4) {
        if (data[n] === 0xb5 && data[n + 1] === 0x30) xs.push((n / 4) % canvas.width);
    }
    return xs.length ? Math.min(...xs) : null;
}"""


def put(life, board):
    life.read(lambda world: world.edit("it", board, lambda _: None))
    life.press("Control+y")  # any command brings a frame
    expect(life.population).to_have_text(str(board.count()))


def row(life, name):
    return life.page.get_by_role("button", name=re.compile(f"^{name}"))


def left_of_marks(life):
    return life.canvas.evaluate(MARKED)


def test_a_row_marks_its_objects_as_they_move_and_pointing_names_them(life, axe):
    put(life, BLOCK | GLIDER)
    life.click("Identify", "Census")
    life.says("It has settled, into 2 objects.")
    row(life, "Glider").dblclick()
    until(lambda: left_of_marks(life))
    before = left_of_marks(life)
    life.page.mouse.move(*life.point(1, 1))
    life.says(re.compile("^Block · x 1, y 1"))
    life.click(*["Step"] * 4)
    until(lambda: left_of_marks(life) == before + 16)
    life.click(*["Undo"] * 4)
    until(lambda: left_of_marks(life) == before)
    assert axe(life.page) == []
    life.page.get_by_role("region", name="Census").get_by_label("Close").click()
    until(lambda: left_of_marks(life) is None)


def test_what_is_yet_to_come_is_not_marked_until_the_board_is_there(life):
    put(life, Board((1, 0), (2, 0), (0, 1), (1, 1), (1, 2)))
    life.click("Identify", "Census")
    life.says("After 1,103 generations it has settled, into 25 objects.")
    row(life, "Block").click()
    life.says("They can be marked once")
    assert left_of_marks(life) is None
    row(life, "Go to generation 1,10").dblclick()
    life.says("It has settled, into 25 objects.")
    until(lambda: left_of_marks(life))
    life.click("Restart")
    life.says("After 1,103 generations")
    until(lambda: left_of_marks(life) is None)


def test_a_row_brings_objects_that_are_out_of_sight_into_it(life):
    put(life, BLOCK | GLIDER.shifted(400, 300))
    life.click("Identify", "Census")
    row(life, "Glider").click()
    until(lambda: left_of_marks(life))


def test_the_notice_fires_while_a_glider_leaves_and_offers_the_census(life):
    put(life, BLOCK | GLIDER)
    life.click("Play")
    life.says("The board has settled, and a spaceship is leaving.")
    life.click("Take a census")
    expect(row(life, "Glider")).to_be_visible()
    life.click("Clear")
    life.says("There is nothing alive here.")
    expect(life.button("Take a census")).to_be_hidden()


def test_a_census_shows_its_progress_and_can_be_cancelled(life, monkeypatch):
    stopped = []

    def endless(board, on_progress):
        try:
            until(lambda: on_progress(0.5))
        finally:
            stopped.append(True)

    monkeypatch.setattr("webapp.worlds.life.cards.object_census", endless)
    life.click("Identify", "Census")
    expect(life.page.locator("#census-progress")).to_have_attribute("value", "0.5")
    life.click("Cancel")
    life.says("Cancelled.")
    until(lambda: stopped)


def test_a_guns_census_lists_what_it_emits(life):
    put(life, CLASSICS["gosper-glider-gun"].pattern().board)
    life.button("Identify").dblclick()
    expect(life.page.get_by_role("heading", name="Gosper glider gun")).to_be_visible()
    life.click("Census")
    expect(life.page.locator("#census-objects")).to_have_text(re.compile("Glider.*1every 30"))


def test_identify_folds_its_numbers_and_copies_a_long_code(life, axe):
    put(life, CLASSICS["pulsar"].pattern().board | BLOCK.shifted(30, 30))
    life.click("Identify")
    life.page.get_by_text("Its numbers").click()
    life.says("Stator, always alive: 28")
    assert axe(life.page) == []
    life.click("Step")
    life.says("the board, at generation 1")
    expect(life.page.get_by_role("img", name="The rotor and the stator")).to_be_visible()
    life.page.get_by_title("Copy the apgcode").click()
    code = identify(life.board).apgcode
    until(lambda: life.page.evaluate("navigator.clipboard.readText()") == code)
    link = life.page.get_by_role("link", name="Catagolue")
    expect(link).to_have_attribute("href", re.compile(f"/object/{code}/b3s23$"))
