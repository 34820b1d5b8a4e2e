from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.test_experiments import button, fill
from tests.webapp.experiments.scenarios import COUNTS, HERRING
from tests.webapp.experiments.test_routes import SAMPLE, begun, stored
from tests.webapp.experiments.test_species import SAMPLE_2, as_format_1

FILE = {"name": "herring.toml", "mimeType": "text/plain", "buffer": HERRING.encode()}
BOXES = """labels => labels.map(label => {
  const text = new Range();
  text.selectNodeContents(label);
  return text.getBoundingClientRect().toJSON();
})"""


def test_the_absent_and_the_dead_are_not_counted_alive(page, server, axe):
    page.goto(f"{server.url}/experiments/{begun(server.visitor(), HERRING, **COUNTS)}")
    expect(page.get_by_text("stayed alive in every run at 1 of 4 settings")).to_be_visible()
    legend = page.locator("#legend")
    expect(legend).to_contain_text("No predators")
    expect(legend).not_to_contain_text("No creatures")
    button(page, "count 50, herring count 200: a species died out in 1 run").click()
    expect(page.locator("#setting-runs")).to_contain_text("Herring died out at step 15")
    button(page, "count 0, herring count 0: no predators").click()
    expect(page.locator("#setting-runs")).not_to_contain_text("alive")
    assert axe(page) == []
    page.get_by_label("Survival time").check()
    expect(button(page, "no run had both groups")).to_have_count(2)


def test_old_rows_claim_nothing_of_species(page, server):
    page.goto(f"{server.url}/experiments/{stored(server, server.visitor(), as_format_1(SAMPLE_2))}")
    button(page, "count 50, herring count 200").click()
    expect(page.locator("#setting-runs")).to_contain_text("not recorded: Prey, Herring")
    expect(page.get_by_role("main")).not_to_contain_text("alive", ignore_case=True)


def test_an_unfinished_experiment_says_so_and_its_map_fits_a_laptop(page, server):
    page.set_viewport_size({"width": 1366, "height": 657})
    page.goto(f"{server.url}/experiments/{stored(server, server.visitor(), SAMPLE.read_bytes())}")
    expect(page.locator("#finding")).to_contain_text("settings so far.")
    page.goto(f"{server.url}/experiments/{begun(server.visitor(), down_values='2,3,4,5', steps=1)}")
    expect(page.locator("#finding")).to_contain_text("settings.")
    expect(page.locator("#legend")).to_be_in_viewport(ratio=1)


def test_a_double_click_runs_once_and_back_finds_the_form(page, server):
    page.goto(f"{server.url}/experiments")
    page.get_by_label("Start from").select_option("file")
    page.get_by_label("Scenario file", exact=True).set_input_files(FILE)
    page.get_by_label("Vary", exact=True).select_option(label="Herring lifespan")
    page.get_by_label("And also", exact=True).select_option(label="Nothing else")
    typed = {"Vary: from": 11, "Vary: to": 12, "Runs each": 1, "Steps a run": 5}
    fill(page, typed)
    button(page, "Run the experiment").dblclick()
    expect(page.get_by_text("of 1 setting.")).to_be_visible()
    seed = page.evaluate("JSON.parse(facts.textContent).plan.seed")
    expect(page.get_by_label("First seed")).to_have_value(str(seed))
    for come_again in page.go_back, page.reload:
        come_again()
        expect(page.get_by_label("Vary", exact=True)).to_have_value("herring.lifespan")
        for label, value in typed.items():
            expect(page.get_by_label(label, exact=True)).to_have_value(str(value))
    assert len(server.services.storage.items(None)) == 1
    button(page, "Run the experiment").click()
    expect(button(page, "Herring lifespan 11:")).to_be_visible()


@pytest.mark.parametrize("size", [(667, 331), (844, 390), (375, 553), (320, 568)], ids=str)
def test_a_crowded_map_can_be_read_and_picked_on_a_phone(new_context, server, size):
    page = new_context(has_touch=True).new_page()
    page.set_viewport_size({"width": size[0], "height": size[1]})
    values = ",".join(map(str, range(1000, 1050)))
    item_id = begun(server.visitor(), across_values=values, runs=1, steps=1)
    page.goto(f"{server.url}/experiments/{item_id}")
    expect(page.get_by_text("of 100 settings")).to_be_visible()
    page.locator("#setting-menus").get_by_label("Predator starvation time").select_option("1037")
    expect(page.locator("#setting-title")).to_contain_text("time 1037, prey breeding interval 2")
    boxes = page.locator(".value.below:not(.crowded)").evaluate_all(BOXES)
    assert len(boxes) >= 4
    assert all(first["right"] + 4 <= second["left"] for first, second in pairwise(boxes))
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    page.get_by_role("link", name="Watch").tap()
    page.wait_for_url("**/ocean/*")
