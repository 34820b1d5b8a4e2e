"""The page in the other families: the gallery, the palette, hexagons, edges and rule files."""

from playwright.sync_api import expect

from tests.browser.life_page import CELL
from tests.domain.game_of_life.formats.test_other_rules import HEAP, SAND, zipped
from tests.serving import until

WIRE, HEAD = "c4781e", "ffffff"


def use_rule(life, spelling):
    life.click("Rule")
    life.field("Rule").fill(spelling)
    life.click("Apply")
    life.says("The board now runs")
    life.click("Rule")


def upload(life, button, content):
    with life.page.expect_file_chooser() as chooser:
        life.click(button)
    chooser.value.set_files({"name": "any", "mimeType": "text/plain", "buffer": content})


def test_a_rule_of_the_gallery_opens_with_its_pattern_and_undo_takes_both_back(life):
    life.blank().tap((0, 0))
    life.shows((0, 0))
    life.click("Rule", "Gallery")
    life.button("Try it: Wireworld").dblclick()
    expect(life.population).to_have_text("66")
    expect(life.field("Rule")).to_have_value("WireWorld")
    expect(life.button("State 3: wire")).to_be_visible()
    life.click("Undo")
    life.shows((0, 0))
    expect(life.field("States to draw with")).to_be_hidden()


def test_the_palette_draws_states_in_the_rules_colours_and_they_survive_a_reload(life):
    use_rule(life.blank(), "Wireworld")
    life.click("State 3: wire")
    life.drag((0, 2), (3, 2))
    life.press("]")
    life.tap((0, 2))
    until(lambda: life.board.states().tolist() == [1, 3, 3, 3])
    life.page.mouse.move(*life.point(1, 2))
    life.says("becomes electron head")
    life.page.reload()
    until(lambda: (life.colour_at(0, 2), life.colour_at(3, 2)) == (HEAD, WIRE))
    life.press("]", "[")  # without a key between them, two quick taps would be a double click
    life.tap((0, 2))
    life.shows((1, 2), (2, 2), (3, 2))


def test_many_states_are_a_list(life):
    use_rule(life.blank(), "345/2/40")
    life.field("State").select_option("37")
    life.tap((0, 2))
    until(lambda: life.board.state(0, 2) == 37)


def test_a_click_falls_on_the_hexagon_under_it(life):
    use_rule(life.blank(), "B2/S34H")
    for x, y in [(0.5, 3.5), (3.5 + 0.55, 4.5 + 0.3), (-3.5 - 0.45, 2.5 + 0.45)]:
        life.page.mouse.click(*life.off_centre((x - y / 2) * CELL, y * 3**0.5 / 2 * CELL))
    until(lambda: life.board.count() == 3)
    assert {(0, 3), (3, 4)} < set(life.board)
    assert (-4, 2) not in life.board
    life.click("Mirror")
    expect(life.page.get_by_role("option", name="Quarter turns")).to_be_disabled()


def test_edges_are_chosen_in_the_panel_and_outlast_a_change_of_rule(life):
    life.blank().click("Rule")
    life.field("Edges").select_option("sphere")
    life.field("Width").fill("24")
    life.click("Apply")
    life.says("now a sphere of 24")
    life.field("Rule").fill("Life:K30,20*")
    life.click("Apply")
    expect(life.field("Edges")).to_have_value("klein-bottle")
    life.field("Rule").fill("tlife")
    life.field("Width").fill("32")
    life.click("Apply")
    until(lambda: str(life.board.rule) == "B3/S2-i34q:K32,20*")
    life.field("Named rules").select_option(label="Bosco's Rule")
    life.says("only on a plane or an unshifted torus")
    expect(life.field("Named rules")).to_have_value("B3/S2-i34q")


def test_a_rule_file_keeps_the_cells_and_lets_its_patterns_be_pasted(life):
    life.blank().tap((5, 5))
    life.click("Rule")
    upload(life, "Open a rule file…", SAND.encode())
    life.says("Grains fall.")
    life.shows((5, 5))
    assert life.download("Download this one").path().read_text() == SAND
    life.canvas.focus()
    life.paste(HEAP)
    life.click("Place")
    until(lambda: sorted(life.board.states()) == [1, 1, 2])


def test_a_zip_offers_its_other_patterns(life):
    life.click("Pause", "File")
    upload(life, "Open a file…", zipped({"a.rle": "3o!", "heap.rle": HEAP, "Sand.rule": SAND}))
    expect(life.population).to_have_text("3")
    life.click("heap.rle")
    life.shows((0, 0), (0, 2))
