import pytest
from playwright.sync_api import expect

from domain.game_of_life import Rect, loads
from domain.game_of_life.library import CLASSICS
from tests.browser.life_page import LifePage
from tests.serving import until

ELL = [(0, 0), (0, 1), (0, 2), (1, 2)]


def select(life, start, end):
    life.click("Select")
    life.drag(start, end)


def test_a_click_toggles_and_a_fast_drag_leaves_no_gaps(life):
    life.tap((0, 0), (3, 3), (0, 0))
    life.shows((3, 3))
    life.drag((3, 3), (-9, 3))
    life.shows(*((x, 3) for x in range(-9, 4)))
    life.click("Erase")
    life.drag((-20, 3), (1, 3))
    life.shows((2, 3), (3, 3))
    life.press("Control+z")
    expect(life.population).to_have_text("13")
    life.click("Undo")
    life.shows((3, 3))
    life.press("Control+y")
    life.click("Redo")
    life.shows((2, 3), (3, 3))


def test_drawing_works_while_it_runs(life):
    life.click("Rule")
    life.field("Rule").fill("B/S012345678")
    life.click("Apply", "Close", "Play")
    life.drag((0, 0), (5, 5))
    life.shows(*((n, n) for n in range(6)))
    life.is_playing()


def test_panning_and_zooming_keep_the_cell_under_the_pointer(life):
    life.drag((0, 0), (4, 0), button="right")
    life.click("Pan")
    life.drag((0, 0), (0, 3))
    life.click("Draw")
    life.page.mouse.move(*life.point(10, 10))
    life.page.mouse.wheel(0, 500)
    life.tap((10, 10))
    life.shows((6, 7))
    life.tap((11, 10))
    life.shows((6, 7), (9, 7))


def test_a_selection_is_moved_turned_flipped_and_deleted(life):
    life.tap(*ELL, (9, 9))
    select(life, (0, 0), (2, 2))
    life.drag((1, 1), (-4, 1))
    life.shows((-5, 0), (-5, 1), (-5, 2), (-4, 2), (9, 9))
    life.click("Rotate")
    life.shows((-5, 0), (-4, 0), (-3, 0), (-5, 1), (9, 9))
    life.click("Flip left to right", "Flip top to bottom")
    life.shows((-5, 2), (-4, 2), (-3, 2), (-3, 1), (9, 9))
    life.click("Delete")
    life.shows((9, 9))


def test_a_cut_goes_to_the_system_clipboard_and_comes_back_as_a_ghost(life):
    life.tap(*ELL)
    select(life, (-1, -1), (3, 3))
    life.press("Control+x")
    life.shows()
    assert set(loads(life.page.evaluate("navigator.clipboard.readText()")).board) == set(ELL)
    life.press("Control+v")
    expect(life.button("Place")).to_be_visible()
    life.press("r")
    assert not life.board
    life.tap((10, 5))
    life.shows((9, 4), (10, 4), (11, 4), (9, 5))


def test_copying_works_without_the_clipboard_api_as_over_plain_http(life):
    life.tap(*ELL)
    life.shows(*ELL)
    life.page.evaluate("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard")
    life.click("File", "Copy as RLE")
    expect(life.page.get_by_text("Copied the board")).to_be_visible()
    assert set(loads(life.page.evaluate("kept.readText()")).board) == set(ELL)


def test_a_fill_is_seeded_and_keeps_to_the_selection(life):
    select(life, (-10, -10), (9, 9))
    life.click("Random")
    life.field("Seed").fill("5")
    life.field("Density").fill("50")
    life.click("Fill the selection")
    first = until(lambda: life.board)
    assert (first.bounds, first.count()) == (Rect(-10, -10, 20, 20), pytest.approx(200, abs=30))
    life.click("Delete")
    life.shows()
    life.click("Fill selection at random")
    life.shows(*first)


@pytest.mark.parametrize(
    ("mode", "between", "images"),
    [
        ("Vertical", False, [(-5, 2)]),
        ("Horizontal", True, [(5, -3)]),
        ("Diagonal", False, [(2, 5)]),
        ("Quarter turns", True, [(-3, 5), (-6, -3), (2, -6)]),
    ],
)
def test_the_pencil_and_the_fill_are_mirrored(life, mode, between, images):
    life.click("Mirror")
    life.field("Mirror mode").select_option(label=mode)
    life.field("Axes run between cells").set_checked(between)
    life.tap((5, 2))
    life.shows((5, 2), *images)
    life.click("Clear", "Random")
    life.field("Density").fill("100")
    select(life, (5, 2), (6, 2))
    life.click("Fill the selection")
    expect(life.population).to_have_text(str(2 + 2 * len(images)))
    assert set(images) < set(life.board)


def test_cells_are_edited_with_the_keyboard_alone(life):
    life.canvas.focus()
    life.press("Enter", "ArrowRight", "Enter", "ArrowDown", "Enter")
    life.shows((0, 0), (1, 0), (1, 1))
    life.press("Shift+ArrowUp", "Alt+ArrowRight")
    life.shows((0, 0), (2, 0), (2, 1))
    life.press("Delete", "Escape", "?")
    life.shows((0, 0))
    expect(life.page.get_by_role("dialog", name="Keys")).to_contain_text("Ctrl+Z")


@pytest.mark.browser_context_args(
    has_touch=True, viewport={"width": 390, "height": 800}, device_scale_factor=3
)
def test_one_finger_draws_and_two_pan_and_pinch(life):
    session = life.page.context.new_cdp_session(life.page)

    def gesture(*moments):
        for kind, cells in zip(
            ["touchStart", "touchMove", "touchEnd"], [*moments, []], strict=True
        ):
            points = [dict(zip("xy", life.point(*cell), strict=True)) for cell in cells]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    gesture([(0, 0)], [(3, 0)])
    life.shows((0, 0), (1, 0), (2, 0), (3, 0))
    gesture([(-2, 0), (2, 0)], [(-4, 5), (4, 5)])
    life.page.touchscreen.tap(*life.point(0, 9))
    life.shows((0, 0), (1, 0), (2, 0), (3, 0), (0, 2))
    assert life.canvas.evaluate("canvas => canvas.width") == 3 * 390


def test_a_figure_is_identified_while_the_board_runs(page, server):
    life = LifePage(page, server, "/life/apgcode/xq4_153")
    life.click("Play", "Identify")
    card = page.get_by_role("region", name="What is this?")
    expect(card).to_contain_text("c/4 diagonal")
    expect(card).to_contain_text("xq4_153")
    life.blank().tap((0, 0), (1, 0), (0, 1), (1, 1), (5, 5))
    select(life, (-1, -1), (2, 2))
    expect(card).to_contain_text("D8_4")


def test_the_identity_keeps_up_with_edits(life):
    life.tap((0, 0), (1, 0), (0, 1), (1, 1))
    life.click("Identify")
    life.says("It is a still life")
    life.click("Clear")
    life.says("There is nothing alive here")


def test_an_opened_classic_ends_the_selection_and_keeps_its_note_whole(life):
    select(life, (0, 0), (3, 3))
    life.click("Patterns", "Open Pulsar", "File")
    expect(life.population).to_have_text("48")
    expect(life.button("Deselect")).to_be_hidden()
    assert life.page.locator("#pattern-comments").text_content() == CLASSICS["pulsar"].note


def test_a_message_leaves_the_selections_buttons_free(life):
    life.tap((1, 1))
    select(life, (0, 0), (3, 3))
    life.click("Copy")
    message = life.page.get_by_text("Copied the selection").bounding_box()
    bar = life.field("Selection").bounding_box()
    assert message["y"] >= bar["y"] + bar["height"]
    life.click("Paste cells")
    expect(life.button("Place")).to_be_visible()
    assert life.page.get_by_text("Copied the selection").count() == 0
