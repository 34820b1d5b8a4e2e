import re

from playwright.sync_api import expect

from tests.browser.ocean_page import POND, OceanPage
from tests.serving import until


def test_the_folds_open_with_their_presets_and_show_what_evolves(page, server, axe):
    ocean = OceanPage(page, server)
    expect(ocean.field("Prey gain")).to_be_hidden()
    ocean.click("Presets", "Open Food chain")
    expect(ocean.field("Plankton regrow after")).to_be_visible()
    expect(ocean.field("Prey dodge")).to_be_hidden()
    expect(ocean.legend).to_contain_text(re.compile(r"Plankton \d"))
    expect(page.locator(".trait.idle", has_text="Starves after")).to_have_count(1)

    ocean.click("Presets", "Open Arms race", "Pause")
    expect(ocean.field("Prey evolves dodge")).to_be_checked()
    expect(page.locator("#shade-key")).to_contain_text("Prey dodge: mean 0.0")
    ocean.click("Charts")
    ocean.field("Whose trait").select_option("Predator speed")
    expect(page.locator("#histogram")).to_contain_text("Predator speed: mean 1.0")
    assert not axe(page)
    ocean.field("Colour the fish by it").uncheck()
    expect(page.locator("#shade-key")).to_be_hidden()
    ocean.click("Species")
    ocean.field("Prey evolves dodge").dblclick()
    expect(ocean.field("Prey evolves dodge")).not_to_be_checked()
    ocean.says("Every prey has the same dodge again.")
    ocean.field("Predator evolves speed").uncheck()
    assert not axe(page)
    ocean.click("Charts")
    expect(ocean.field("Whose trait")).to_be_hidden()
    ocean.click("Undo")
    expect(page.locator("#histogram")).to_contain_text("Predator speed")
    ocean.click("Presets", "Open Oscillation")
    expect(ocean.field("Prey gain")).to_be_hidden()
    expect(ocean.legend).not_to_contain_text("Plankton")


def test_plankton_is_painted_and_tints_the_water(page, server):
    ocean = OceanPage(page, server).pond()
    page.get_by_text("Food", exact=True).first.click()
    ocean.field("Exact regrow after of the plankton").fill("9")
    page.keyboard.press("Enter")
    ocean.says("Nothing grazes the plankton")

    def is_green():
        red, green, blue = bytes.fromhex(ocean.colour_at(4, 3))
        return green > max(red, blue) + 20

    for paint, expected in (
        ("Paint plankton", True),
        ("Paint bare water", False),
        ("Paint plankton", True),
    ):
        ocean.click("Paint", paint)
        page.mouse.click(*ocean.point(4, 3))
        until(
            lambda expected=expected: (
                is_green() == expected == ocean.read(lambda it: it.simulation.plankton_map[3, 4])
            )
        )
    ocean.click("Undo")
    until(lambda: not is_green())


def test_the_inspector_tells_of_energy_traits_and_what_is_seen(page, server):
    ocean = OceanPage(page, server).pond()
    ocean.open(POND.replace("eats = []", "gain = 5\nsight = 4\nspeed = 1.5"))
    expect(ocean.field("Predator sight")).to_have_value("4")
    page.mouse.click(*ocean.point(6, 2))
    expect(ocean.field("Followed")).to_contain_text(
        re.compile(r"Energy[\d.]+Sight4Speed1.5Seesprey, 4 away")
    )


def test_the_equations_are_fitted_and_a_poor_fit_says_so(page, server):
    ocean, facts = OceanPage(page, server).seeded(), page.locator("#equations")
    ocean.click("Charts")
    expect(facts).to_contain_text("A fit needs")
    for preset, words in (None, r"Predicted period8\d steps"), ("Open Food chain", "A poor fit"):
        if preset:
            ocean.click("Presets", preset, "Pause")
        ocean.go_to(1300)
        if not facts.is_visible():
            ocean.click("Charts")
        expect(facts).to_contain_text(re.compile(words))
        expect(facts).to_contain_text("steps 301 to 1,300")
    ocean.click("File")
    with_curves = ocean.download_chart().path().read_bytes()
    ocean.click("Charts")
    page.get_by_label("Draw the Lotka-Volterra").uncheck()
    ocean.click("File")
    assert ocean.download_chart().path().read_bytes() != with_curves
    ocean.click("Charts", "More about time", "Rewind to my last change")
    expect(facts).to_contain_text("A fit needs")


def test_a_sweep_of_one_parameter_is_a_line_and_a_map_shows_any_number(page, server, axe):
    page.goto(f"{server.url}/experiments")
    page.get_by_label("Start from").select_option("Natural selection")
    expect(page.get_by_label("Vary", exact=True)).to_have_value("plankton.regrow_after")
    page.get_by_label("Vary", exact=True).select_option("Prey evolves")
    page.get_by_label("And also", exact=True).select_option("Nothing else")
    page.get_by_label("Steps a run").fill("5")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.locator("#line .dots")).to_have_attribute("d", re.compile("^(M[^M]+){12}$"))
    page.get_by_label("Numbers", exact=True).check()
    page.locator("#number").select_option("Prey: final mean dodge")
    expect(page.locator("#line .dots")).to_have_attribute("d", re.compile("^(M[^M]+){3}$"))
    expect(page.get_by_role("button", name="Prey evolves dodge")).to_have_text(
        re.compile(r"^0\.\d+$")
    )
    assert not axe(page)
