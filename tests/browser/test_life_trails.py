"""Trails, ages and shading, as the page draws them."""

from playwright.sync_api import expect

from tests.browser.life_page import LifePage
from tests.browser.slow_server import SlowServer
from tests.serving import until
from tests.webapp.clips.reading import colours_in, frames_of

GROUND, CELL, YOUNG, TRAIL, BOUNDARY = "fbfdfd", "0d5c5c", "f2600c", "c6ddfe", "7d8588"


def is_near(colour, other):
    return all(abs(a - b) <= 2 for a, b in zip(*map(bytes.fromhex, (colour, other)), strict=True))


def draws(life, colours):
    until(lambda: all(is_near(life.colour_at(*cell), each) for cell, each in colours.items()))


def test_trails_and_marks_are_drawn_copied_undone_and_reloaded(page, server):
    slow = SlowServer(page)
    life = LifePage(page, server).blank()
    life.tap((-1, 0), (0, 0), (1, 0))
    with slow.waiting():
        life.button("Trails").dblclick()
    expect(life.button("Trails")).to_have_attribute("aria-pressed", "true")
    life.click("Step", "State 6: boundary")
    life.tap((4, 0))
    draws(life, {(-1, 0): TRAIL, (0, 1): CELL, (4, 0): BOUNDARY, (2, 0): GROUND})
    life.press("Control+a", "Control+c")
    life.says("Copied the selection")
    assert "LifeHistory\n.A$BAB2.F$.A!" in page.evaluate("navigator.clipboard.readText()")
    life.press("Escape")
    with slow.waiting():  # Undo is of the switch, though that has yet to be sent
        life.tap((4, 2))
        life.press("l", "Control+z")
    draws(life, {(4, 2): BOUNDARY})
    life.click("Trails")
    life.says("The trails and marks are gone")
    draws(life, {(-1, 0): GROUND, (4, 0): GROUND})
    life.click("Undo")
    expect(life.button("Trails")).to_have_attribute("aria-pressed", "true")
    page.reload()
    draws(life, {(-1, 0): TRAIL, (4, 0): BOUNDARY})
    expect(life.population).to_have_text("3")
    life.click("Identify")
    life.says("This board has boundary cells")


def test_ages_show_on_the_page_and_in_its_clips(life, axe):
    life.tap((-1, 0), (0, 0), (1, 0))
    life.click("Learn")
    life.field("Colour cells by age").check()
    life.click("Trails", "Step")
    draws(life, {(0, 1): YOUNG, (0, 0): CELL, (1, 0): TRAIL})
    assert axe(life.page) == []
    life.page.reload()
    draws(life, {(0, 1): YOUNG})
    life.click("File", "GIF, video or web page…")
    life.field("From generation").fill("1")
    first, _ = frames_of(life.download("Download a GIF").path().read_bytes())
    assert [row[3] for row in colours_in(first)[2:5]] == [f"#{YOUNG}", f"#{CELL}", f"#{YOUNG}"]


def test_zoomed_out_a_crowded_pixel_is_darker(life):
    crowded, thin = "512o", "o3b" * 128
    rows = (crowded + (thin if y % 4 == 0 else "") for y in range(512))
    text = f"#CXRLE Pos=-512,-256\nx = 0, y = 0\n{'$'.join(rows)}!"
    file = {"name": "halves.rle", "mimeType": "text/plain", "buffer": text.encode()}
    life.page.locator("#file").set_input_files(file)
    expect(life.population).to_have_text(f"{512**2 + 128**2:,}")
    life.click("Zoom out", "Zoom out")
    draws(life, {(-2, 0): CELL})
    until(lambda: CELL < "50" < life.colour_at(2, 0) < "d0")
