"""Each lesson, done in a browser as its words say: on a laptop by mouse, on a phone by touch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.life_page import CELL
from tests.browser.reader import Reader
from webapp.lessons.built_in import built_in

STOPPED = r"died at step {}\."
PHONE = pytest.mark.browser_context_args(has_touch=True, viewport={"width": 390, "height": 780})


@pytest.fixture(params=["mouse", pytest.param("touch", marks=PHONE)])
def follow(request, page, server):
    return lambda slug: Reader(page, server, slug, by_touch=request.param == "touch")


def click_cells(reader, *cells):
    """They are counted from the middle of the canvas."""
    canvas = reader.page.get_by_label("Life board")
    box = canvas.bounding_box()
    for x, y in cells:
        place = {"x": box["width"] / 2 + (x + 0.5) * CELL, "y": box["height"] / 2 + y * CELL + 2}
        reader.press(canvas, position=place)


def at_full_speed(reader):
    reader.page.get_by_label("Speed", exact=True).press("End")


def test_the_tour(page, follow):
    reader = follow("tour")
    reader.sees("Undo")
    reader.presses("Step", "Pan")
    click_cells(reader, (0, 0))
    expect(page.locator("#pointer-line")).to_contain_text("neighbours")
    expect(page.get_by_label("Population", exact=True)).to_have_text("3")
    reader.presses("Draw")
    click_cells(reader, (2, 1))
    reader.presses("Play", "Pause", "Restart")
    reader.opens("Glider")
    reader.presses("Identify", "Follow", "Play")
    reader.sees("Patterns")
    reader.finds_on_screen("period {}")
    reader.presses("File", "GIF, video or web page…")
    with page.expect_download():
        reader.presses("Download a GIF")
    page.keyboard.press("Escape")
    reader.shows("Lesson")
    reader.press(page.get_by_role("link", name="Go on in the Ocean"))
    reader.presses("Play")
    expect(page.get_by_text("2/s", exact=True)).to_be_visible()
    reader.presses("Fit")
    reader.sees("Speed")
    reader.opens_again("The ocean")
    slider = reader.beside("Starves after").get_by_role("slider")
    reader.press(slider, position={"x": slider.bounding_box()["width"] - 3, "y": 12})
    at_full_speed(reader)
    reader.presses("Play", "Continue")
    expect(page.get_by_text("The last predator died").first).to_be_visible()
    reader.sees("Species", "Presets")
    assert reader.has_finished()


def test_lifes_rules(page, follow):
    reader = follow("life-rules")
    reader.presses("Pan")
    reader.press(reader.control("Step"))
    reader.finds_on_screen(r"Population\s+{}\b")
    reader.presses("Step")
    reader.answers(2)
    reader.presses("Clear", "Draw", "Step")
    reader.answers(2)
    reader.answers(5)
    reader.sees("Still lifes")
    for name in "Clear", "Fit":
        reader.press(reader.control(name))
    click_cells(reader, *[(x, 0) for x in range(5)])
    reader.presses("Make it stable", "Place")
    expect(page.get_by_label("Population", exact=True)).not_to_have_text("5")
    reader.press(reader.control("Clear"))
    click_cells(reader, (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
    reader.press(reader.control("Make it stable"))
    expect(page.get_by_text("A cell marked ! has more than 3 neighbours")).to_be_visible()
    reader.opens("Five in a row")
    reader.presses("Identify")
    reader.finds_on_screen("period {}")
    reader.opens("Ten in a row")
    reader.shows("Identify")
    reader.finds_on_screen("period {}")
    reader.opens("Glider")
    reader.answers(25)
    reader.sees("Generation")
    reader.goes_to(100)
    reader.opens("R-pentomino")
    reader.presses("Play")
    reader.sees("Speed", "Fit")
    reader.opens_again("R-pentomino")
    reader.opens_panel("Identify")
    reader.finds_on_screen("After {} generations")
    reader.shows("Identify")
    reader.finds_on_screen("{} gliders")
    reader.presses("Clear")
    assert reader.has_finished()


def test_predator_and_prey(page, follow):
    reader = follow("predator-and-prey")
    reader.presses("Fit", "Step")
    reader.goes_to(16)
    reader.sees("Play")
    reader.finds_on_screen(r"Prey\s+{}\b")
    reader.opens("Prey and predators")
    reader.sees("Play", "Steps")
    reader.goes_to(1000)
    reader.finds_on_screen("Period {} steps")
    reader.opens_panel("Charts")
    reader.finds_on_screen(r"\b{} steps")
    reader.opens_again("Prey and predators")
    reader.sets("Starves after", 30)
    at_full_speed(reader)
    reader.presses("Play")
    reader.finds_on_screen(STOPPED)
    reader.sees("Continue")
    reader.opens("A reef")
    reader.sets("Coral count", 0)
    reader.presses("Restart")
    reader.press(reader.control("Play"))
    reader.finds_on_screen(STOPPED)
    reader.press(reader.beside("Restart, new seed").get_by_role("button"))
    assert reader.has_finished()


def test_natural_selection(page, follow):
    reader = follow("natural-selection")
    mean = r"[Mm]ean\D{{0,20}}{}"
    reader.sees("Play", "Step", "Steps")
    reader.goes_to(500)
    reader.opens_panel("Charts")
    reader.finds_on_screen(mean)
    reader.opens_again("Dodging prey")
    reader.sets("Predator count", 0)
    reader.presses("Restart")
    reader.goes_to(500)
    reader.finds_on_screen(mean)
    for trait, value in ("prey's mutation", 0), ("prey's dodge cost", 1):
        reader.opens_again("Dodging prey")
        reader.sets(trait, value)
        reader.goes_to(500)
        reader.finds_on_screen(mean)
    reader.opens_again("Dodging prey")
    reader.sets("prey's dodge cost", 0)
    reader.sees("Play")
    reader.opens_again("Dodging prey")
    reader.press(reader.beside("Restart, new seed").get_by_role("button", name="Restart"))
    reader.press(reader.control("Presets"))
    reader.sees("Arms race", "Presets")
    assert reader.has_finished()


def test_writing_a_species(page, follow):
    source = built_in("writing-a-species").source
    first, second = re.findall(r"```python\n(.*?)```", source, re.DOTALL)
    reader, editor = follow("writing-a-species"), page.get_by_label("Species code")
    reader.presses("Step", "Code")
    editor.fill(first)
    reader.presses("Run code")
    expect(page.locator("#code-state")).not_to_contain_text("example")
    reader.shows("Lesson")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Sardine")
    reader.opens("Sardines")
    reader.sees("Steps")
    reader.goes_to(200)
    reader.finds_on_screen(r"Sardine\s+{}\b")
    reader.opens_panel("Code")
    editor.fill(second)
    reader.presses("Run and restart")
    expect(reader.clock).to_have_text("0")
    reader.shows("Lesson")
    reader.goes_to(200)
    reader.finds_on_screen("died out at step {}")
    reader.sets("Caution", 1)
    reader.presses("Restart")
    reader.goes_to(200)
    reader.finds_on_screen(r"Predator\s+{}\b")
    reader.opens_panel("Code")
    editor.fill(second.replace("neighbours", "neigbours"))
    reader.presses("Run code", "Step")
    expect(page.locator(".at-fault")).to_contain_text("neigbours")
    editor.fill(second)
    reader.presses("Run code")
    expect(page.locator("#code-error")).to_be_empty()
    reader.presses("Experiments")
    reader.chooses("Start from", "Writing a species")
    reader.chooses("Vary", "Sardine caution")
    reader.chooses("And also", "Nothing else")
    expect(page.locator("#size")).to_have_text(re.compile(r"= \d\d runs"))
    page.get_by_label("Steps a run").fill("5")
    reader.presses("Run the experiment", "Numbers")
    reader.chooses("Show", "Sardine: mean number")
    assert reader.has_finished()
