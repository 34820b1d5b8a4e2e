import re

from playwright.sync_api import expect

from tests.held_executor import HeldExecutor
from tests.serving import PATIENCE

FILE = b"""width = 40
height = 20
[species.prey]
[species.predator]
[species.herring]
based_on = "prey"
"""


def button(page, name):
    return page.get_by_role("button", name=name)


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(str(value))


def test_the_map_fills_stops_resumes_and_leads_to_a_run(page, serve, axe):
    executor = HeldExecutor()
    server = serve(executor=executor)
    page.goto(f"{server.url}/experiments")
    expect(page.get_by_text("= 210 runs")).to_be_visible()
    page.get_by_label("Start from").select_option(label="Classroom 50x20")
    ranges = {"Vary: from": 3, "Vary: in steps of": 17, "And also: from": 19, "And also: to": 23}
    fill(page, ranges | {"Runs each": 2, "First seed": 7})
    button(page, "Run the experiment").click()
    executor.let_through(4)
    expect(page.get_by_text("4 of 8 runs").first).to_be_visible(timeout=PATIENCE * 1000)
    expect(button(page, "no runs yet")).to_have_count(0)
    tile = button(page, "Predator starvation time 3, predator breeding interval 19")
    tile.click()
    assert axe(page) == []
    button(page, "Cancel").click()
    button(page, "Resume").click()
    executor.let_through()
    expect(page.get_by_role("link", name="Watch")).to_have_count(2)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    for measure, text in ("Survival time", "^2,000$"), ("Period", r"^\d+$"):
        page.get_by_label(measure, exact=True).check()
        expect(tile).to_have_text(re.compile(text))
    tile.press("ArrowUp")
    expect(button(page, "time 3, predator breeding interval 23")).to_be_focused()
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 1 + 8
    page.get_by_role("link", name="Watch seed 8").click()
    expect(page.get_by_label("Ocean map", exact=True)).to_be_visible()
    run = server.read(page.url.rpartition("/")[2], lambda world: world.simulation)
    assert (run.seed, run.origin.species["predator"].starve_after) == (8, 3)
    page.go_back()
    expect(page.get_by_role("link", name="Watch seed 7")).to_be_visible()
    expect(page.get_by_label("Period", exact=True)).to_be_checked()
    expect(tile).to_have_text(re.compile(r"^\d+$"))


def test_a_file_brings_its_own_parameters_and_mistakes_are_told(page, server, axe):
    page.goto(f"{server.url}/experiments")
    problem = page.get_by_role("form", name="Plan").get_by_role("alert")
    fill(page, {"Vary: to": 1})
    expect(problem).to_contain_text("from low to high")
    assert axe(page) == []
    page.get_by_label("Start from").select_option("file")
    file = {"name": "reef.toml", "mimeType": "text/plain"}
    page.get_by_label("Scenario file", exact=True).set_input_files(
        file | {"buffer": FILE + b"lifspan = 3"}
    )
    expect(problem).to_contain_text("did you mean lifespan?")
    page.get_by_label("Scenario file", exact=True).set_input_files(file | {"buffer": FILE})
    page.get_by_label("Vary", exact=True).select_option(label="Herring lifespan")
    page.get_by_label("And also", exact=True).select_option(label="Nothing else")
    fill(page, {"Steps a run": 20})
    button(page, "Run the experiment").click()
    expect(page.get_by_text("of 8 settings")).to_be_visible(timeout=PATIENCE * 1000)
    expect(button(page, "Herring lifespan 25:")).to_be_visible()
