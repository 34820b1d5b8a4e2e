import csv
import random

import pytest

from domain.game_of_life import loads
from domain.still_lifes import cached_census, census
from tests.held_executor import HeldExecutor
from tests.serving import until
from webapp.limits import Limits
from webapp.web.pages.atlas import census_cache

API = "/api/still-lifes"


@pytest.fixture
def reader(server, data_dir):
    """A visitor, after the command line has searched a few sizes."""
    for cells in 6, 7, 8, 12:
        census(cells, data_dir)
    return server.visitor()


def search(visitor, cells):
    return visitor.get(f"{API}/{cells}/search").json()


def test_one_search_finds_every_small_size_and_leaves_it_for_the_command_line(server, data_dir):
    visitor = server.visitor()
    assert "not been searched" in visitor.get(f"{API}/9/figures/0").json()["message"]
    visitor.post(f"{API}/9/search")
    until(lambda: search(visitor, 16)["ready"])
    counts = visitor.get(f"{API}/counts").json()
    strict = [sum(counts[str(cells)]["strict"].values()) for cells in range(3, 13)]
    assert strict == [0, 2, 1, 5, 4, 9, 10, 25, 46, 121]
    assert len(cached_census(14, data_dir)) == 619 + 279


def test_a_small_size_shows_while_the_larger_ones_are_still_searched(serve, data_dir):
    census(12, data_dir)
    answer = serve(executor=HeldExecutor()).visitor().post(f"{API}/12/search").json()
    assert (answer["ready"], answer["job"]["running"]) == (True, True)


def test_a_search_is_shared_and_only_its_starter_cancels_it(serve):
    executor = HeldExecutor()
    server = serve(shared=True, executor=executor)
    starter, other = server.visitor(), server.visitor()
    assert starter.post(f"{API}/17/search").json()["yours"]
    assert not other.post(f"{API}/17/search").json()["yours"]
    executor.let_through(1)
    until(lambda: search(other, 17)["job"]["secondsLeft"])
    refusal = other.post(f"{API}/17/cancel")
    assert (refusal.status_code, search(other, 17)["job"]["running"]) == (403, True)
    assert "Only whoever started" in refusal.json()["message"]
    starter.post(f"{API}/17/cancel")
    until(lambda: not search(other, 17)["job"]["running"])
    assert not search(other, 17)["ready"]
    assert other.post(f"{API}/17/search").json()["yours"]
    executor.let_through()
    until(lambda: search(starter, 17)["ready"])
    assert starter.get(f"{API}/17/selection?kind=strict").json()["total"] == 7773


def test_only_a_few_large_censuses_stay_in_memory(data_dir, monkeypatch):
    monkeypatch.setattr(census_cache, "SMALL_SIZES", range(1, 5))
    for cells in range(4, 9):
        census(cells, data_dir)
    books = census_cache.CensusCache(data_dir, jobs=None)
    assert list(books.counts()) == [4, 5, 6, 7, 8]
    for file in data_dir.iterdir():
        file.unlink()
    assert [cells for cells in range(4, 9) if books.census(cells)] == [4, 7, 8]


def test_pages_hold_each_figure_once(reader):
    pages = [reader.get(f"{API}/12/figures/{page}").json()["figures"] for page in range(3)]
    codes = [figure["apgcode"] for page in pages for figure in page]
    assert len(set(codes)) == len(codes) == 121 + 55
    found = reader.get(f"{API}/12/selection", params={"figure": codes[150]}).json()
    assert found == {"total": 176, "position": 150}


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"family": "rotation only"}, {"Snake", "Aircraft carrier"}),
        ({"symmetry": "D4_+2"}, {"Beehive"}),
        ({"text": " HIVE"}, {"Beehive"}),
        ({"text": "xs6_356"}, {"Ship"}),
        ({"kind": "pseudo"}, set()),
    ],
)
def test_filters(reader, filters, names):
    figures = reader.get(f"{API}/6/figures/0", params=filters).json()["figures"]
    assert {figure["name"] for figure in figures} == names


@pytest.mark.parametrize(
    ("text", "cells"),
    [("Loaf ", 7), ("boat", 5), ("XS14_", 14), ("xs40_1", None), ("loa", None), ("glider", None)],
)
def test_a_name_or_an_apgcode_tells_its_size(reader, text, cells):
    assert reader.get(f"{API}/lookup", params={"text": text}).json()["cells"] == cells


def test_downloads_hold_the_filtered_set(reader):
    rows = list(csv.DictReader(reader.get(f"{API}/12/figures.csv?kind=pseudo").text.splitlines()))
    assert [row["kind"] for row in rows] == ["pseudo"] * 55
    sheet = loads(reader.get(f"{API}/12/figures.rle?kind=pseudo").text).board
    assert sheet.count() == 55 * 12
    assert sheet.next_generation() == sheet


def test_a_sheet_too_large_for_rle_is_refused(reader, monkeypatch):
    monkeypatch.setattr("webapp.web.pages.atlas.routes.MAX_CELLS_WRITTEN", 1200)
    assert "up to 100 figures" in reader.get(f"{API}/12/figures.rle").json()["message"]


@pytest.mark.parametrize(
    ("pattern", "address"),
    [
        ("xs7_2596", "/still-lifes?cells=7&figure=xs7_2596"),
        ("3o!", None),
        ("x = 2, y = 2, rule = B36/S23\n2o$2o!", None),
        ("$".join(["2o3b" * 10] * 2) + "!", None),
    ],
)
def test_life_links_to_the_entry_of_a_still_life(reader, pattern, address):
    tab = reader.open("/life/apgcode/xs4_33")
    assert reader.post(f"/api/life/{tab.id}/open", pattern).ok
    assert reader.get(f"/api/life/{tab.id}/identity").json()["atlas"] == address


def test_malformed_requests_get_words(serve, data_dir):
    census(8, data_dir)
    visitor, chance = serve(limits=Limits(messages_each=10_000)).visitor(), random.Random(5)
    sizes = [8, 8, 8, 8, 0, 37, -1, 10**30, "x"]
    paths = ["search", "selection", "figures/0", f"figures/{10**30}", "figures.csv", "figures.rle"]
    junk = ["", "\0", "é☃", "%", "\\", "strict", "C1", "none", "xs8_", "-1", "x" * 5000]
    statuses = set()
    for _ in range(200):
        names = chance.sample(["kind", "family", "symmetry", "text", "figure", "other"], 2)
        fields = {name: chance.choice(junk) for name in names}
        answer = visitor.get(f"{API}/{chance.choice(sizes)}/{chance.choice(paths)}", params=fields)
        assert answer.ok or answer.json()["message"]
        statuses |= {answer.status_code, visitor.get(f"{API}/lookup", params=fields).status_code}
    assert statuses == {200, 400, 404}
    for cells in 0, 37, 10**30:
        assert "mirrored ones to 36" in visitor.post(f"{API}/{cells}/search").json()["message"]
