import csv
import io
import json

import pytest
from PIL import Image, ImageColor

from domain.ocean import PRESETS, Paint, Row, Scenario, SetParameter, Sweep, parse_change
from tests.webapp.experiments.scenarios import COUNTS, HERRING
from tests.webapp.experiments.test_routes import (
    API,
    SAMPLE,
    begun,
    plan_of,
    rows_at_the_end,
    state,
    stored,
)
from webapp.web.pages.experiments.creatures import Creatures
from webapp.web.pages.experiments.outcomes import HATCHING, LOOKS, look_of

SAMPLE_2 = SAMPLE.with_name("experiment-2.json")
FOUR_LOOKS = ["no-predators", "no-predators", "undecided", "species-extinct"]
FIELDS_OF_FORMAT_1 = ("index", "settings", "seed", "steps", "outcome", "period", "lag")


def column(visitor, item_id, name):
    table = visitor.get(f"{API}/{item_id}/runs.csv").text.splitlines()
    return [row[name] for row in csv.DictReader(table)]


def test_the_absent_and_the_dead_have_looks_of_their_own(server):
    visitor = server.visitor()
    rows = rows_at_the_end(visitor, item_id := begun(visitor, HERRING, **COUNTS))
    assert [row["look"] for row in rows] == FOUR_LOOKS
    assert [row["absent"] for row in rows] == [
        ["predator", "herring"],
        ["predator"],
        ["herring"],
        [],
    ]
    assert column(visitor, item_id, "herring_extinct_at") == ["", "15", "", "15"]
    picture = Image.open(io.BytesIO(visitor.get(f"/items/{item_id}/thumbnail.png").content))
    assert picture.getpixel((230, 9))[:3] == ImageColor.getrgb(LOOKS["species-extinct"].colour)
    hatched = {ImageColor.getrgb(colour) for colour in (LOOKS["no-predators"].colour, HATCHING)}
    assert {picture.getpixel((x, 9))[:3] for x in range(20)} == hatched


def test_an_ocean_without_prey_or_without_anyone_is_not_alive():
    scenario = PRESETS["classroom"].scenario
    sweep = Sweep(scenario, {"prey.count": [0], "predator.count": [0, 40]}, 1, steps=1, seed=1)
    looks = {row.index: look_of(row, Creatures(scenario.to_dict())) for row in sweep.rows()}
    assert looks == {0: "empty", 1: "no-prey"}


def test_format_2_opens_and_resumes(server):
    visitor = server.visitor()
    item_id = stored(server, visitor, SAMPLE_2.read_bytes())
    assert state(visitor, item_id)["rows"][3]["extinct_at"] == {"herring": 15}
    visitor.post(f"{API}/{item_id}/resume")
    assert [row["look"] for row in rows_at_the_end(visitor, item_id)] == FOUR_LOOKS * 2


def test_formats_2_to_4_open_and_resume_and_older_rows_have_blanks_for_newer_numbers(server):
    visitor = server.visitor()
    for version in 2, 3, 4:
        sample, has_numbers = SAMPLE_2.with_name(f"experiment-{version}.json"), version > 2
        item_id = stored(server, visitor, sample.read_bytes())
        visitor.post(f"{API}/{item_id}/resume")
        first, *_, last = rows_at_the_end(visitor, item_id)
        assert ("prey_mean" in first["numbers"], "prey_mean" in last["numbers"]) == (
            has_numbers,
            True,
        )
        table = list(csv.DictReader(visitor.get(f"{API}/{item_id}/runs.csv").text.splitlines()))
        assert (table[0]["prey_final"] != "", table[-1]["prey_final"] != "") == (has_numbers, True)
        assert (table[0]["prey_aged_total"] != "") == (version > 3)


def as_format_1(sample):
    saved = json.loads(sample.read_bytes())
    rows = [{key: row[key] for key in FIELDS_OF_FORMAT_1} for row in saved["rows"]]
    return json.dumps(saved | {"version": 1, "rows": rows}).encode()


def test_rows_of_format_1_stay_unknown_beside_the_rows_that_resuming_adds(server):
    visitor = server.visitor()
    item_id = stored(server, visitor, as_format_1(SAMPLE_2))
    visitor.post(f"{API}/{item_id}/resume")
    rows = rows_at_the_end(visitor, item_id)
    assert [row["look"] for row in rows] == [*FOUR_LOOKS[:3], "undecided", *FOUR_LOOKS]
    ends = column(visitor, item_id, "herring_extinct_at")
    assert ends == ["", "unknown", "", "unknown", "", "15", "", "15"]


def test_what_is_inferred_of_format_1_is_what_really_happened():
    scenario = Scenario.from_toml(HERRING).with_settings({"predator.fed_for": 12})
    axes = {"prey.count": [0, 2, 300], "predator.count": [0, 1, 300]}
    outcomes = set()
    for herrings in 0, 5:
        sweep = Sweep(scenario.with_setting("herring.count", herrings), axes, 2, 100, seed=1)
        for row in sweep.rows():
            old = {key: getattr(row, key) for key in FIELDS_OF_FORMAT_1}
            old["outcome"] = row.outcome.replace("empty", "steady")
            told = Creatures(sweep.scenario.to_dict()).completed(Row(**old))
            known = {name: at for name, at in row.extinct_at.items() if name not in told.unrecorded}
            assert (told.outcome, told.absent, told.extinct_at) == (row.outcome, row.absent, known)
            outcomes |= {(row.outcome, bool(known))}
    assert outcomes >= {("empty", False), ("prey-extinct", True), ("predators-extinct", True)}


def test_a_painted_species_with_a_count_of_0_is_not_absent():
    painted = Scenario.from_toml('map = "f.."\n[species.prey]\n[species.predator]')
    row = Row(0, {}, seed=1, steps=9, outcome="undecided", period=None, lag=None)
    assert Creatures(painted.to_dict()).completed(row).absent == ["predator"]


def test_a_watched_run_is_as_long_as_its_row_or_else_as_the_plan(server):
    visitor = server.visitor()
    item_id = stored(server, visitor, SAMPLE.read_bytes())
    for index, steps in {0: 400, 1: 25, 2: 94, 5: 400}.items():
        world_id = visitor.get(f"/experiments/{item_id}/runs/{index}").url.rpartition("/")[2]
        run = server.read(world_id, lambda world: world.simulation)
        assert (run.step, run.furthest_step) == (0, steps)


def test_a_downloaded_run_gives_what_its_ocean_gives(server):
    visitor = server.visitor()
    world_id = visitor.get("/ocean").url.rpartition("/")[2]
    cod = {"type": "add_species", "name": "cod", "settings": {"based_on": "prey", "count": 9}}
    changes = [
        parse_change(cod),
        Paint(species="cod", cells=((0, 0),)),
        SetParameter(key="prey.lifespan", value=33),
    ]
    for change in changes:
        server.read(world_id, lambda world: world.simulation.advance(5))
        server.read(world_id, lambda world, change=change: world.simulation.apply(change))
    file = visitor.get(f"/api/ocean/{world_id}/run.toml").content
    of_file = plan_of(server, begun(visitor, file, base="file", steps=1))["scenario"]
    of_ocean = plan_of(server, begun(visitor, base=f"ocean:{world_id}", steps=1))["scenario"]
    assert of_file | {"title": ""} == of_ocean | {"title": ""}
    assert (of_file["map"][:2], of_file["species"]["cod"]["count"]) == ("c.", 9)
    assert of_file["species"]["prey"]["lifespan"] == 33


@pytest.mark.parametrize(("top", "sides"), [("", {"width", "height"}), ('map = "f."', set())])
def test_the_size_of_a_painted_ocean_is_not_offered(server, top, sides):
    file = f"{top}\n[species.prey]"
    answer = server.visitor().post(f"{API}/parameters", file, params={"base": "file"}).json()
    assert {each["key"] for each in answer["parameters"]} & {"width", "height"} == sides
