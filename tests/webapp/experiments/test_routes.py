import csv
import io
import json
import random
from contextlib import closing

import pytest
from PIL import Image, ImageColor

from domain.ocean import PRESETS, Paint, SetParameter, Sweep
from tests.held_executor import HeldExecutor
from tests.serving import ROOT, Visitor, server_process, until
from webapp.limits import Limits
from webapp.storage import Content
from webapp.web.pages.experiments.outcomes import LOOKS

API = "/api/experiments"
PLAN = {
    "base": "preset:classroom",
    "across": "predator.starve_after",
    "across_values": "3,30",
    "down": "prey.breed_every",
    "down_values": "2,40",
    "runs": 2,
    "steps": 400,
    "seed": 7,
}
SAMPLE = ROOT / "tests" / "webapp" / "stored" / "experiment-1.json"


def create(visitor, file=None, **changes):
    return visitor.post(API, file, params=PLAN | changes)


def begun(visitor, file=None, **changes):
    return create(visitor, file, **changes).json()["address"].rpartition("/")[2]


def state(visitor, item_id):
    return visitor.get(f"{API}/{item_id}").json()


def rows_at_the_end(visitor, item_id):
    until(lambda: not state(visitor, item_id)["job"]["running"])
    return sorted(state(visitor, item_id)["rows"], key=lambda row: row["index"])


def plan_of(server, item_id):
    storage = server.services.storage
    return json.loads(storage.content(storage.item(item_id)).state)["sweep"]


def direct_sweep():
    axes = {PLAN[side]: PLAN[f"{side}_values"] for side in ("across", "down")}
    sweep = Sweep(PRESETS["classroom"].scenario, axes, PLAN["runs"], PLAN["steps"], PLAN["seed"])
    return sweep, sorted(sweep.rows(), key=lambda row: row.index)


def test_the_csv_is_that_of_the_command_line(server):
    visitor, expected = server.visitor(), io.StringIO()
    rows_at_the_end(visitor, item_id := begun(visitor))
    sweep, rows = direct_sweep()
    sweep.write_csv(rows, expected)
    table = visitor.get(f"{API}/{item_id}/runs.csv").text.splitlines()
    assert table == expected.getvalue().splitlines()
    assert len({row["outcome"] for row in csv.DictReader(table)}) > 1


def test_the_home_page_lists_it_with_its_map(server):
    visitor = server.visitor()
    rows = rows_at_the_end(visitor, item_id := begun(visitor, runs=1))
    assert "Predator starvation time and prey breeding interval" in visitor.get("/").text
    picture = Image.open(io.BytesIO(visitor.get(f"/items/{item_id}/thumbnail.png").content))
    for row, corner in zip(rows, [(9, 140), (9, 9), (230, 140), (230, 9)], strict=True):
        assert picture.getpixel(corner)[:3] == ImageColor.getrgb(LOOKS[row["outcome"]].colour)


def test_a_watched_run_ends_as_its_row_says(server):
    owner, watcher = server.visitor(), server.visitor()
    for row in rows_at_the_end(owner, item_id := begun(owner)):
        page = watcher.get(f"/experiments/{item_id}/runs/{row['index']}")

        def play(world, steps=PLAN["steps"]):
            world.simulation.advance(steps)
            run = world.simulation
            return {"seed": run.seed, "steps": run.step, **vars(run.verdict)}

        assert server.read(page.url.rpartition("/")[2], play).items() <= row.items()


def test_only_the_owner_cancels_and_resumes_and_finished_rows_are_kept(serve):
    executor = HeldExecutor()
    server = serve(shared=True, executor=executor)
    owner, stranger = server.visitor(), server.visitor()
    item_id = begun(owner)
    executor.let_through(3)
    until(lambda: len(state(stranger, item_id)["rows"]) == 3)
    assert stranger.get(f"/experiments/{item_id}").ok
    assert stranger.post(f"{API}/{item_id}/cancel").status_code == 403
    owner.post(f"{API}/{item_id}/cancel")
    assert len(rows_at_the_end(owner, item_id)) == 3
    assert stranger.post(f"{API}/{item_id}/resume").status_code == 403
    executor.let_through()
    owner.post(f"{API}/{item_id}/resume")
    for row, direct in zip(rows_at_the_end(owner, item_id), direct_sweep()[1], strict=True):
        assert row.items() >= vars(direct).items()
    assert len(owner.get(f"{API}/{item_id}?since=5").json()["rows"]) == 3


def test_a_killed_server_keeps_the_rows_that_it_showed(data_dir):
    with server_process(data_dir) as first, closing(Visitor(first.url)) as visitor:
        item_id = begun(visitor, runs=2500)
        shown = until(lambda: state(visitor, item_id)["rows"])
    with server_process(data_dir) as second, closing(visitor):
        visitor.url = second.url
        kept = state(visitor, item_id)
        assert (kept["job"], kept["rows"][: len(shown)]) == (None, shown)
        visitor.post(f"{API}/{item_id}/resume")
        more = until(lambda: state(visitor, item_id)["rows"][len(kept["rows"]) :])
        assert {row["index"] for row in more}.isdisjoint(row["index"] for row in kept["rows"])


def test_a_failure_to_save_stops_the_job_and_is_told(serve):
    executor = HeldExecutor()
    server = serve(executor=executor)
    visitor, storage = server.visitor(), server.services.storage
    item = storage.item(begun(visitor))
    until(lambda: state(visitor, item.id)["job"]["total"])
    storage.save(item, storage.content(item))
    executor.let_through(1)
    assert rows_at_the_end(visitor, item.id) == []
    assert "Another Tidelife server" in state(visitor, item.id)["job"]["problem"]


def test_it_can_start_from_ones_own_ocean_with_its_rules_and_walls(serve):
    server = serve(shared=True)
    owner = server.visitor()
    world_id = owner.get("/ocean").url.rpartition("/")[2]
    wall = Paint(species="stone", cells=tuple((x, 1) for x in range(120)))
    slider = SetParameter(key="prey.lifespan", value=33)
    server.read(world_id, lambda world: (world.change(wall), world.change(slider)))
    assert f"ocean:{world_id}" in owner.get("/experiments").text
    scenario = plan_of(server, begun(owner, base=f"ocean:{world_id}", steps=1))["scenario"]
    assert scenario["map"].split()[:2] == ["." * 120, "#" * 120]
    assert scenario["species"]["prey"].items() >= {"lifespan": 33, "count": 2400}.items()
    assert create(server.visitor(), base=f"ocean:{world_id}").status_code == 403


def test_it_can_start_from_a_file_or_from_another_experiment(server):
    visitor = server.visitor()
    first = begun(visitor, "width = 33\n[species.prey]\n[species.predator]", base="file", steps=1)
    second = begun(visitor, base=f"experiments:{first}", steps=1)
    assert plan_of(server, second)["scenario"]["width"] == 33


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"base": "preset:clasroom"}, "did you mean classroom?"),
        ({"base": "file", "file": "[species.prey]\nlifspan = 3"}, "did you mean lifespan?"),
        ({"base": "file", "file": b"\xff\xfe"}, "not UTF-8"),
        ({"down": "predator.starve_after"}, "two different parameters"),
        ({"across": "prey.colour"}, "only numbers and choices"),
        ({"across_values": "0,1"}, "must be from 1 to 10,000"),
        ({"across_values": ",".join(map(str, range(1, 52)))}, "room for 50 values"),
        ({"across": "prey.count", "across_values": "5000"}, "do not fit"),
        ({"runs": 5000}, "at most 10,000 runs"),
        ({"steps": "many"}, "Steps must be a whole number"),
        ({"across": "width", "across_values": "50,4096"}, "4,096 by 20 ocean may need"),
    ],
)
def test_a_bad_plan_is_refused_in_words_and_saves_nothing(serve, changes, words):
    server = serve(limits=Limits(world_memory_mb=32))
    assert words in create(server.visitor(), **changes).json()["message"]
    assert server.services.storage.items(None) == []


def test_malformed_requests_get_words(serve):
    many = dict.fromkeys(["messages_each", "jobs_each", "jobs"], 10_000)
    visitor, chance = serve(limits=Limits(**many)).visitor(), random.Random(6)
    item_id = begun(visitor, steps=1)
    junk = [
        None,
        "",
        "\0",
        "é☃",
        "-1",
        "1e3",
        "2.5",
        "nan",
        "1:9",
        ",",
        "9" * 5000,
        "edges",
        "wrap",
    ]
    junk += ["file", "preset:", "ocean:", f"ocean:{item_id}", "experiments:0", "seed", "prey."]
    statuses = set()
    for _ in range(200):
        fields = PLAN | {"steps": 1, chance.choice([*PLAN, "other"]): chance.choice(junk)}
        base, body = {"base": chance.choice(junk)}, chance.randbytes(chance.randrange(9))
        for answer in (
            visitor.post(API, body, params=fields),
            visitor.post(f"{API}/parameters", body, params=base),
            visitor.get(f"{API}/{item_id}", params={"since": chance.choice(junk)}),
        ):
            assert answer.ok or answer.json()["message"]
            statuses.add(answer.status_code)
    assert statuses == {200, 400, 404}
    assert visitor.get(f"/experiments/{item_id}/runs/8").status_code == 400


def stored(server, visitor, state):
    """An experiment of the visitor's own that holds this state."""
    item = server.services.storage.create("experiments", "someone", "Old", Content(state=state))
    return visitor.post(f"/api/items/{item.id}/copy").json()["address"].rpartition("/")[2]


def test_format_1_opens_and_resumes(server):
    visitor = server.visitor()
    item_id = stored(server, visitor, SAMPLE.read_bytes())
    assert visitor.get(f"/experiments/{item_id}").ok
    assert len(state(visitor, item_id)["rows"]) == 3
    visitor.post(f"{API}/{item_id}/resume")
    assert [row["index"] for row in rows_at_the_end(visitor, item_id)] == [*range(8)]


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"version": 5}, "newer"), ({"rows": [{}]}, "damaged"), ({"model": 2}, "newer")],
)
def test_what_cannot_be_continued_says_why(server, changes, words):
    visitor = server.visitor()
    item_id = stored(
        server, visitor, json.dumps(json.loads(SAMPLE.read_bytes()) | changes).encode()
    )
    assert words in visitor.post(f"{API}/{item_id}/resume").json()["message"]
