"""Worlds that were only opened for a look."""

import time
from contextlib import closing

import pytest

from tests.webapp.experiments.test_routes import begun
from webapp.limits import MB, Limits, Refused
from webapp.storage import Content, NotFound, Storage
from webapp.storage.quota import DRAFT_SECONDS, MOST_DRAFTS, UNDO_SECONDS

BLOCK = "/life/apgcode/xs4_33"


def id_behind(visitor, path):
    return visitor.get(path).url.rpartition("/")[2]


@pytest.fixture
def storage_with(data_dir, request):
    def make(**limits):
        storage = Storage(data_dir, Limits(**limits))
        request.addfinalizer(storage.close)
        return storage

    return make


@pytest.fixture
def wait(monkeypatch):
    """Put the clock forward."""

    def forward(seconds):
        later = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: later)

    return forward


def draft(storage, owner="ann", size=0):
    return storage.create("life", owner, "A look", Content(state=bytes(size)), draft=True)


def exists(storage, item, **how):
    try:
        return storage.item(item.id, **how).id == item.id
    except NotFound:
        return False


def test_a_figure_works_at_its_address_but_is_not_listed_and_no_tab_leads_there(server):
    visitor = server.visitor()
    own, figure = id_behind(visitor, "/life"), visitor.open(BLOCK)
    assert figure.do("step")["status"]["population"] == "4"
    assert visitor.get(f"/life/{figure.id}").ok
    home = visitor.get("/").text
    assert figure.id not in home
    assert f'href="/life/{own}"' in home


def test_a_watched_run_is_no_base_for_an_experiment_until_it_is_kept(server):
    visitor, storage = server.visitor(), server.services.storage
    watched = id_behind(visitor, f"/experiments/{begun(visitor, runs=1, steps=10)}/runs/0")
    assert watched not in visitor.get("/experiments").text
    storage.keep(storage.item(watched))
    assert f":{watched}" in visitor.get("/experiments").text


@pytest.mark.parametrize("action", ["rename", "handout"])
def test_renaming_or_handing_out_keeps_a_draft(server, action):
    visitor = server.visitor()
    figure = id_behind(visitor, BLOCK)
    visitor.post(f"/api/items/{figure}/{action}", json={"name": "Mine"})
    assert f'href="/life/{figure}"' in visitor.get("/").text


def test_the_copy_of_a_draft_is_listed(server):
    visitor = server.visitor()
    copy = visitor.post(f"/api/items/{id_behind(visitor, BLOCK)}/copy").json()["address"]
    assert [f"/life/{item.id}" for item in server.services.storage.items(None)] == [copy]


def test_the_drafts_saved_longest_ago_go_first_and_only_ones_own(storage_with, wait):
    storage = storage_with()
    others, kept, played, *rest = [draft(storage, "bob"), *(draft(storage) for _ in range(5))]
    storage.keep(kept)
    wait(1)
    storage.save(played, Content())
    newer = [draft(storage) for _ in range(MOST_DRAFTS - 2)]
    assert [exists(storage, item) for item in rest] == [False, False, True]
    assert all(exists(storage, item) for item in (others, kept, played, *newer))


def test_a_draft_expires_at_a_start_or_while_the_server_runs(storage_with, wait):
    storage = storage_with()
    old, kept = draft(storage), draft(storage)
    storage.keep(kept)
    wait(DRAFT_SECONDS - 60)
    young = draft(storage)
    assert exists(storage, old)
    wait(120)
    draft(storage, "bob")
    assert [exists(storage, item) for item in (old, kept, young)] == [False, True, True]
    wait(DRAFT_SECONDS)
    assert not exists(storage_with(), young)


def test_drafts_make_room_before_deleted_items_do(storage_with):
    storage = storage_with(saved_each=2)
    deleted, look = storage.create("life", "ann", "Old", Content()), draft(storage)
    storage.delete(deleted)
    storage.create("life", "ann", "New", Content())
    assert not exists(storage, look)
    assert exists(storage, deleted, deleted=True)


def test_a_draft_that_outgrows_the_limit_is_refused_and_nothing_goes(storage_with):
    storage = storage_with(stored_mb_each=1)
    growing, other = draft(storage), draft(storage, size=MB // 2)
    with pytest.raises(Refused):
        storage.save(growing, Content(state=bytes(2 * MB)))
    assert exists(storage, other)
    storage.save(growing, Content(state=bytes(MB)))
    assert (exists(storage, growing), exists(storage, other)) == (True, False)


def test_a_full_server_takes_the_drafts_of_others_once_they_rest(storage_with, wait):
    storage = storage_with(saved=1)
    look = draft(storage, "bob")
    with pytest.raises(Refused):
        storage.create("life", "ann", "Mine", Content())
    wait(UNDO_SECONDS + 1)
    storage.create("life", "ann", "Mine", Content())
    assert not exists(storage, look)


def test_an_edit_to_a_draft_that_went_while_its_page_was_open_is_not_lost(serve, data_dir):
    server = serve()
    visitor = server.visitor()
    tab = visitor.open(BLOCK)
    tab.wait()
    for _ in range(MOST_DRAFTS):
        visitor.get(BLOCK)
    assert visitor.get(f"/life/{tab.id}").status_code == 404
    tab.do("paint", cells=[[9, 9]], alive=True, stroke=1)
    server.services.runs.close()
    with closing(Storage(data_dir, Limits())) as disk:
        assert [item.id for item in disk.items(None)] == [tab.id]
    assert serve().read(tab.id, lambda world: world.board.count()) == 5


def test_a_draft_is_kept_at_its_first_real_edit(server):
    tab = server.visitor().open("/life/apgcode/xs4_33")
    tab.do("step")
    tab.do("paint", cells=[[9, 9]], alive=False, stroke=1)
    assert not server.services.storage.items(None)
    tab.do("paint", cells=[[9, 9]], alive=True, stroke=2)
    assert [item.id for item in server.services.storage.items(None)] == [tab.id]
