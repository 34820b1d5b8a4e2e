"""Each lesson, done in a browser as its words say."""

import re

from playwright.sync_api import expect

from tests.browser.life_page import CELL
from tests.browser.reader import Reader
from webapp.lessons.built_in import built_in

STOPPED = r"died at step {}\."


def click_cells(page, *cells):
    """They are counted from the middle of the canvas."""
    canvas = page.get_by_label("Life board")
    box = canvas.bounding_box()
    for x, y in cells:
        place = {"x": box["width"] / 2 + (x + 0.5) * CELL, "y": box["height"] / 2 + y * CELL + 2}
        canvas.click(position=place)


def at_full_speed(reader):
    reader.page.get_by_label("Speed", exact=True).press("End")


def test_the_tour(page, server):
    reader = Reader(page, server, "tour")
    reader.sees("Undo")
    reader.presses("Step", "Pan")
    click_cells(page, (0, 0))
    expect(page.locator("#pointer-line")).to_contain_text("neighbours")
    expect(page.get_by_label("Population", exact=True)).to_have_text("3")
    reader.presses("Draw")
    click_cells(page, (2, 1))
    reader.presses("Play", "Pause")
    reader.opens("Glider")
    reader.presses("Identify", "Follow", "Play")
    reader.sees("Patterns")
    reader.finds_on_screen("period {}")
    reader.presses("File", "GIF, video or web page…")
    with page.expect_download():
        reader.presses("Download a GIF")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Go on in the Ocean").click()
    reader.presses("Play")
    reader.opens("The ocean")
    reader.opens_panel("Species")
    reader.sees("Starve after")
    page.get_by_label("Predator starve after").press("End")
    at_full_speed(reader)
    reader.presses("Play", "Continue")
    expect(page.get_by_text("The last predator died").first).to_be_visible()
    reader.sees("Presets")
    assert reader.has_finished()


def test_lifes_rules(page, server):
    reader = Reader(page, server, "life-rules")
    reader.presses("Pan")
    reader.control("Step").click()
    reader.finds_on_screen(r"Population\s+{}\b")
    reader.presses("Step")
    reader.answers(2)
    reader.presses("Clear", "Draw", "Step")
    reader.answers(2)
    reader.answers(5)
    reader.sees("Still lifes")
    for name in "Clear", "Fit":
        reader.control(name).click()
    click_cells(page, *[(x, 0) for x in range(5)])
    reader.presses("Make it stable", "Place")
    expect(page.get_by_label("Population", exact=True)).not_to_have_text("5")
    reader.control("Clear").click()
    click_cells(page, (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
    reader.control("Make it stable").click()
    expect(page.get_by_text("A cell marked ! has more than 3 neighbours")).to_be_visible()
    reader.opens("Five in a row")
    reader.presses("Identify")
    reader.finds_on_screen("period {}")
    reader.opens("Ten in a row")
    reader.finds_on_screen("period {}")
    reader.opens("Glider")
    reader.answers(25)
    reader.sees("Jump")
    reader.opens("R-pentomino")
    reader.presses("Play")
    reader.sees("Speed", "Fit")
    reader.opens("R-pentomino")
    reader.opens_panel("Identify")
    reader.finds_on_screen("After {} generations")
    reader.finds_on_screen("{} gliders")
    reader.presses("Clear")
    assert reader.has_finished()


def test_predator_and_prey(page, server):
    reader = Reader(page, server, "predator-and-prey")
    reader.presses("Fit", "Step")
    reader.goes_to(16)
    reader.sees("Play")
    reader.finds_on_screen(r"Prey\s+{}\b")
    reader.opens("Prey and predators")
    reader.sees("Play", "Jump")
    reader.goes_to(1000)
    reader.finds_on_screen("Period {} steps")
    reader.opens_panel("Charts")
    reader.finds_on_screen(r"\b{} steps")
    reader.opens("Prey and predators")
    reader.control("Species").click()
    reader.types("Starve after", "Exact starve after of predator", 30)
    at_full_speed(reader)
    reader.presses("Play")
    reader.finds_on_screen(STOPPED)
    reader.sees("Continue")
    reader.opens("A reef")
    reader.opens_panel("Species")
    reader.types("Coral", "Coral count", 0)
    reader.presses("Restart, same seed")
    reader.control("Play").click()
    reader.finds_on_screen(STOPPED)
    reader.presses("Restart, new seed")
    assert reader.has_finished()


def test_natural_selection(page, server):
    reader = Reader(page, server, "natural-selection")
    mean = r"[Mm]ean\D{{0,20}}{}"
    reader.sees("Play", "Step", "Jump")
    reader.goes_to(500)
    reader.sees("Charts")
    reader.finds_on_screen(mean)
    reader.opens("Dodging prey")
    reader.opens_panel("Species")
    reader.types("Predator", "Predator count", 0)
    reader.presses("Restart, same seed")
    reader.goes_to(500)
    reader.finds_on_screen(mean)
    for group, trait, value in ("Evolution", "Mutation", 0), ("Senses", "Dodge cost", 1):
        reader.opens("Dodging prey")
        reader.control("Species").click()
        reader.unfolds(group)
        reader.types(trait, f"Exact {trait.lower()} of prey", value)
        reader.goes_to(500)
        reader.finds_on_screen(mean)
    reader.control("Species").click()
    reader.sees("Play", "Restart, new seed")
    reader.control("Presets").click()
    reader.sees("Arms race", "Presets")
    assert reader.has_finished()


def test_writing_a_species(page, server):
    source = built_in("writing-a-species").source
    first, second = re.findall(r"```python\n(.*?)```", source, re.DOTALL)
    reader, editor = Reader(page, server, "writing-a-species"), page.get_by_label("Species code")
    reader.presses("Step", "Code")
    editor.fill(first)
    reader.presses("Run code")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Sardine")
    reader.opens("Sardines")
    reader.sees("Jump")
    reader.goes_to(200)
    reader.finds_on_screen(r"Sardine\s+{}\b")
    reader.opens_panel("Code")
    editor.fill(second)
    reader.presses("Run and restart")
    expect(reader.clock).to_have_text("0")
    reader.goes_to(200)
    reader.finds_on_screen("died out at step {}")
    reader.opens_panel("Species")
    reader.types("Caution", "Exact caution of sardine", 1)
    reader.presses("Restart, same seed")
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
