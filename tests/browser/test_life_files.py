import gzip

from PIL import Image
from playwright.sync_api import expect

from domain.game_of_life import load, loads
from tests.domain.game_of_life.formats.test_other_rules import HEAP, SAND

GLIDER = "#N <b>Glider</b>\n#O Richard Guy\n#C It <i>glides</i>.\nx = 3, y = 3\nbo$2bo$3o!"
CELLS = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def test_a_file_opens_with_its_credits_as_text_and_downloads(life):
    life.click("File")
    file = {
        "name": "g.gz",
        "mimeType": "application/gzip",
        "buffer": gzip.compress(GLIDER.encode()),
    }
    with life.page.expect_file_chooser() as chooser:
        life.click("Open a file…")
    chooser.value.set_files(file)
    life.shows(*CELLS)
    expect(life.page.get_by_role("heading", name="<b>Glider</b>")).to_be_visible()
    expect(life.page.get_by_text("It <i>glides</i>.")).to_be_visible()
    life.field("Format").select_option(label="Macrocell")
    macrocell = life.download("Download")
    assert (macrocell.suggested_filename, load(macrocell.path()).board) == ("Life-1.mc", life.board)
    assert Image.open(life.download("Picture as PNG").path()).width > 500
    assert life.download("Chart as CSV").path().read_text() == "generation,population\n0,5\n"


def test_a_dropped_file_opens_and_a_bad_one_leaves_the_board(life):
    def drop(text):
        carry = """text => {
            const carried = new DataTransfer();
            carried.items.add(new File([text], "pattern.rle"));
            return carried;
        }"""
        life.canvas.dispatch_event("drop", {"dataTransfer": life.page.evaluate_handle(carry, text)})

    drop(GLIDER)
    life.shows(*CELLS)
    drop("x = 3, y = 3\nbo$2b?$3o!")
    expect(life.page.get_by_role("alert").filter(has_text="line 2")).to_be_visible()
    life.shows(*CELLS)


def test_a_paste_can_open_alone_or_be_discarded(life):
    life.tap((9, 9))
    life.paste(GLIDER)
    life.click("Discard", "File", "Paste")
    life.shows((9, 9))
    life.field("Pattern text").fill(GLIDER)
    life.click("Use this pattern", "Open it alone")
    life.shows(*CELLS)


def test_a_classic_is_found_then_opened_or_stamped(life):
    life.click("Patterns")
    life.field("Search patterns").fill("gosper gun")
    expect(life.button("Open Glider")).to_be_hidden()
    life.click("Open Gosper glider gun")
    expect(life.population).to_have_text("36")
    life.field("Search patterns").fill("")
    life.click("Stamp Glider")
    expect(life.button("Place")).to_be_visible()
    life.tap((0, 12))
    expect(life.population).to_have_text("41")


def test_every_panel_is_accessible(life, axe):
    life.tap((0, 0))
    life.press("Control+a")
    for panel in "Patterns", "Random", "Mirror", "Rule", "Identify", "File", "Learn":
        life.click(panel)
        assert axe(life.page) == []
    life.click("Share")
    assert axe(life.page) == []


def test_a_pattern_and_its_rule_file_open_together(life):
    texts = {"heap.rle": HEAP, "Sand.rule": SAND}
    files = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in texts.items()]
    life.field("Pattern file").set_input_files(files)
    life.shows(*loads(HEAP + SAND).board)
