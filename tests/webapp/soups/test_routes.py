from contextlib import closing

import pytest

from domain.game_of_life import search_soups, soup_of
from tests.held_executor import HeldExecutor
from tests.serving import ROOT, Server, Visitor, server_process, until
from webapp.storage import Content

API = "/api/soups"
SAMPLE = ROOT / "tests" / "webapp" / "stored" / "soups-1.json"


def create(visitor, **changes):
    return visitor.post(API, params={"root": "k_tide", "count": 4100} | changes)


def begun(visitor, **changes):
    return create(visitor, **changes).json()["address"].rpartition("/")[2]


def state(visitor, item_id):
    return visitor.get(f"{API}/{item_id}").json()


def at_the_end(visitor, item_id):
    until(lambda: not state(visitor, item_id)["job"]["running"])
    return state(visitor, item_id)


def counts(told):
    return {find["apgcode"]: find["count"] for find in told["finds"]["commonest"]}


def test_a_cancelled_search_is_kept_and_resumes(serve):
    executor = HeldExecutor()
    server = serve(executor=executor)
    visitor, stranger = server.visitor(), server.visitor()
    item_id = begun(visitor)
    executor.let_through(1)
    until(lambda: state(visitor, item_id)["soups"] == 2000)
    assert not stranger.post(f"{API}/{item_id}/cancel").ok
    visitor.post(f"{API}/{item_id}/cancel")
    assert at_the_end(visitor, item_id)["soups"] == 2000
    assert not stranger.post(f"{API}/{item_id}/resume").ok
    executor.let_through()
    visitor.post(f"{API}/{item_id}/resume")
    told, expected = at_the_end(visitor, item_id), search_soups("k_tide", 4100)
    assert (told["soups"], counts(told)) == (4100, expected.objects)
    assert [
        (f"k_tide{n}", age) for n, age in told["finds"]["longestLived"]
    ] == expected.longest_lived
    assert told["finds"]["rarest"][0]["count"] == 1
    assert visitor.get(f"{API}/{item_id}?since=4100").json()["finds"] is None


def test_a_search_outlives_a_killed_server(data_dir):
    with server_process(data_dir) as first, closing(Visitor(first.url)) as visitor:
        item_id = begun(visitor, count=30000)
        until(lambda: state(visitor, item_id)["soups"])
    with server_process(data_dir) as second, closing(Visitor(second.url)) as visitor:
        assert state(visitor, item_id)["soups"] > 0
        visitor.get(f"/items/{item_id}/open")
        visitor.post(f"{API}/{item_id}/resume")
        assert counts(at_the_end(visitor, item_id)) == search_soups("k_tide", 30000).objects


def test_a_find_opens_as_its_soup_and_the_root_stays_text(server):
    visitor = server.visitor()
    item_id = begun(visitor, root="=<b>", count=3, rule="b36s125", symmetry="D2_x")
    assert at_the_end(visitor, item_id)["soups"] == 3
    tab = visitor.open(f"/soups/{item_id}/soup/2")
    tab.wait()
    assert server.read(tab.id, lambda world: world.board) == soup_of("=<b>2", "B36/S125", "D2_x")
    assert visitor.get(f"/soups/{item_id}/soup/3").status_code == 404
    assert "<b>" not in visitor.get(f"/soups/{item_id}").text
    assert ",'=<b>" in visitor.get(f"{API}/{item_id}/objects.csv").text


def test_a_rule_that_explodes_is_told_after_a_restart_too(data_dir):
    with closing(Server(data_dir)) as first:
        item_id = begun(visitor := first.visitor(), rule="Seeds")
        assert "explode in B2/S" in at_the_end(visitor, item_id)["refusal"]
    with closing(Server(data_dir)) as second:
        assert "explode in B2/S" in state(second.visitor(), item_id)["refusal"]


def copy_at_the_end(server, sample):
    content = Content(state=SAMPLE.with_name(sample).read_bytes())
    item, visitor = server.services.storage.create("soups", "ann", "Old", content), server.visitor()
    copy = visitor.post(f"/api/items/{item.id}/copy").json()["address"].rpartition("/")[2]
    visitor.post(f"{API}/{copy}/resume")
    return visitor, copy, at_the_end(visitor, copy)


def test_a_search_of_version_1_keeps_its_own_soups_with_two_diagonals(server):
    visitor, copy, told = copy_at_the_end(server, "soups-1-diagonals.json")
    assert (told["soups"], told["finds"]["objects"]) == (40, 706)
    assert visitor.open(f"/soups/{copy}/soup/1").wait()["status"]["population"] == "259"


def test_a_search_of_version_2_holds_its_rule_file(server):
    visitor, copy, told = copy_at_the_end(server, "soups-2.json")
    assert (told["soups"], told["job"]["problem"]) == (4, None)
    assert ">Calm</span>, with" in visitor.get(f"/soups/{copy}").text


@pytest.mark.parametrize(
    "changes",
    [{"count": 0}, {"count": "x"}, {"rule": "B9"}, {"symmetry": "C3"}, {"root": "a" * 99}],
)
def test_a_bad_plan_is_refused_and_nothing_is_saved(server, changes):
    assert create(server.visitor(), **changes).status_code == 400
    assert server.services.storage.items(None) == []


def test_a_search_of_version_1_opens_and_a_copy_of_it_goes_on(server):
    item = server.services.storage.create("soups", "ann", "Old", Content(state=SAMPLE.read_bytes()))
    visitor = server.visitor()
    assert counts(state(visitor, item.id)) == search_soups("k_tide", 20).objects
    copy = visitor.post(f"/api/items/{item.id}/copy").json()["address"].rpartition("/")[2]
    visitor.post(f"{API}/{copy}/resume")
    assert counts(at_the_end(visitor, copy)) == search_soups("k_tide", 50).objects


@pytest.mark.parametrize(("saved", "words"), [(b"[]", "damaged"), (b'{"version": 9}', "newer")])
def test_a_search_that_cannot_be_read_says_so(server, saved, words):
    item = server.services.storage.create("soups", "ann", "Odd", Content(state=saved))
    assert words in state(server.visitor(), item.id)["message"]
