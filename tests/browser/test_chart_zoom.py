"""Zooming a live chart, by wheel, pinch and button, and folding it away."""

from playwright.sync_api import expect

from tests.browser.test_life_two_actions import go_to

LABELS = """async (ticks) => (await import("/static/js/world/chart-axes.js")).labelsOf(ticks)"""


def test_what_was_played_can_be_read_after_a_long_jump(page, life, axe):
    life.tap((0, 0), (1, 0), (2, 0))
    life.press(*"." * 20)
    expect(life.generation).to_have_text("20")
    go_to(life, str(10**9), "1,000,000,000")
    plot, tip = page.locator("#chart .u-over"), page.locator("#chart .chart-tip")
    life.click("Show 0 to 20")
    box = plot.bounding_box()
    middle = {"x": box["width"] / 2, "y": 5}
    plot.hover(position=middle)
    expect(tip).to_contain_text("Generation 10Population 3")
    assert axe(page) == []
    life.click("Show all")
    plot.hover(position={"x": 8, "y": 5})
    page.mouse.wheel(0, -100)  # near the squeezed stretch, one notch is enough
    expect(life.button("Show all")).to_be_visible()

    touch = page.context.new_cdp_session(page)
    for kind, shares in ("Start", (0.25, 0.5)), ("Move", (0.25, 0.75)), ("End", ()):
        fingers = [{"x": box["x"] + it * box["width"], "y": box["y"] + 5} for it in shares]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    plot.hover(position=middle | {"x": 0.75 * box["width"]})
    expect(tip).to_contain_text("Generation 10Population 3")
    assert life.read(lambda world: world.time) == 10**9  # a pinch goes nowhere
    plot.click(position=middle | {"x": 0.25 * box["width"]})
    expect(life.generation).to_have_text("5")

    for ticks, labels in [
        ([0, 6000], ["0", "6,000"]),
        ([0, 5e8, 1e9], ["0", "500 million", "1 billion"]),
        ([1e9, 1e9 + 50], ["1,000,000,000", "1,000,000,050"]),
        ([0, 1.5e20], ["0", "1.5\N{MULTIPLICATION SIGN}10²⁰"]),
    ]:
        assert page.evaluate(LABELS, ticks) == labels


def test_a_folded_chart_gives_its_room_to_the_world_until_it_is_unfolded(page, life):
    height = life.canvas.bounding_box()["height"]
    life.click("Fold the chart away")
    page.reload()
    expect(life.button("Fold the chart away")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#chart")).to_be_hidden()
    assert life.canvas.bounding_box()["height"] > height + 80
    life.click("Fold the chart away")
    expect(page.locator("#chart .u-over")).to_be_visible()
