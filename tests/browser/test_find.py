"""Find on the Life page: one click, the panel, marks, and what withdraws an answer."""

from playwright.sync_api import expect

from domain.game_of_life import Board, identify
from tests.domain.game_of_life.boards import R_PENTOMINO
from tests.serving import until

ROW = [(0, 0), (1, 0), (2, 0), (3, 0)]


def drawn(life, cells):
    life.blank().tap(*cells)
    life.shows(*cells)
    return life


def select(life, start, end):
    life.click("Select")
    life.drag(start, end)
    life.click("Find…")


def test_one_click_makes_a_drawing_stable_and_one_undo_takes_it_back(life):
    drawn(life, ROW).button("Make it stable").dblclick()
    life.says("keeps the 4 live cells given")
    life.click("Place")
    until(lambda: life.board.count() > 4)
    assert set(ROW) < set(life.board) == set(life.board.advance(1))
    life.click("Undo")
    life.shows(*ROW)


def test_another_goes_through_a_region_until_there_is_no_other(life):
    select(drawn(life, [(0, 0), (1, 0)]), (0, 0), (2, 2))
    life.field("Live cells").select_option("fewest")
    life.click("Find")
    life.says("It has 4 cells, proved best.")
    life.click("Another")
    life.says("It has 5 cells, proved best of the rest.")
    life.button("Another").click(position={"x": 5, "y": 10})  # elsewhere, so no double click
    life.says("It has 6 cells")
    life.click("Another")
    life.says("There is no other still life in B3/S23 within 3x3")
    life.click("Place")
    until(lambda: identify(life.board).name == "Ship")


def test_marks_keep_a_cell_dead_and_let_a_drawn_one_go(life):
    select(drawn(life, [(0, 0), (1, 0)]), (0, 0), (2, 2))
    life.click("Stays dead")
    life.sweep(*[life.point(0, 0)] * 2)
    life.click("Free")
    life.tap((1, 0))
    life.field("Symmetry, at least").select_option("D8_1")
    life.click("Find")
    life.says("that keeps the 1 dead cell given")
    life.click("Place")
    life.shows((1, 0), (0, 1), (2, 1), (1, 2))


def test_a_new_mark_withdraws_the_answer_and_make_it_stable_heeds_it(life):
    select(drawn(life, [(0, 0), (1, 0), (6, 0)]), (0, -1), (2, 1))
    life.click("Make it stable")
    life.says("keeps the 2 live cells given and stays clear of other cells. It has 4 cells")
    life.click("Stays dead")
    life.tap((0, 1), (0, -1))
    expect(life.button("Place")).to_be_hidden()
    life.click("Make it stable")
    life.says("keeps the 2 live cells and 2 dead cells given")
    life.click("Place")
    until(lambda: life.board.count() > 3)
    assert not {(0, 1), (0, -1)} & set(life.board)


def test_a_parent_takes_its_childs_place(life):
    drawn(life, R_PENTOMINO).click("Find…")
    life.field("Look for").select_option("parent")
    life.click("Find")
    life.click("Place")
    until(lambda: life.board.advance(1) == Board(*R_PENTOMINO))


def test_a_step_withdraws_an_answer_and_an_impossible_one_says_why(life):
    drawn(life, ROW).click("Make it stable")
    expect(life.button("Place")).to_be_visible()
    life.click("Step")
    expect(life.button("Place")).to_be_hidden()
    drawn(life, R_PENTOMINO).click("Make it stable")
    life.says("has more than 3 neighbours")


def test_a_long_search_can_be_cancelled(life):
    select(life.blank(), (-6, -6), (6, 6))
    life.field("Look for").select_option("oscillator")
    life.field("Period").fill("19")
    life.field("Give up after").select_option(label="10 minutes")
    life.click("Find")
    life.says("Searching")
    life.click("Cancel")
    expect(life.page.get_by_text("Searching")).to_be_hidden()


def test_cells_that_never_change_make_a_stator(life):
    select(drawn(life, [(1, 1), (2, 2)]), (0, 0), (3, 3))
    life.click("Never changes")
    for row in 0, 3:
        life.drag((0, row), (3, row))
    life.page.reload()
    life.click("Find…")
    life.field("Look for").select_option("oscillator")
    life.field("Period").fill("2")
    life.click("Find")
    life.says("never changes in 8 marked cells")
    life.click("Place")
    until(lambda: identify(life.board).period == 2)
    assert not {y for _, y in life.board ^ life.board.advance(1)} & {0, 3}


def test_a_template_lasts_through_a_reload_and_starts_at_the_selection(life):
    select(life, (2, 1), (3, 2))
    life.page.get_by_text("Use a template").click()
    life.field("Template").fill("====\n=o==\n==o=\n====\n\n====\n=.==\n==.=\n====")
    life.page.reload()
    life.click("Find…")
    life.field("Look for").select_option("oscillator")
    life.click("Find")
    life.says("fits the template's 2 generations")
    life.click("Place")
    until(lambda: identify(life.board).name == "Beacon")
    assert life.board.bounds == (2, 1, 4, 4)
    life.click("Undo")
    life.shows()
