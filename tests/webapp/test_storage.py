import sqlite3
from contextlib import closing

import pytest

from tests.serving import Visitor, server_process, until
from webapp.limits import MB, Limits, Refused
from webapp.storage import FILE_NAME, Content, NotFound, Storage, StorageError
from webapp.storage.migrations import MIGRATIONS


@pytest.fixture
def storage(data_dir):
    with closing(Storage(data_dir, Limits(saved_each=2, stored_mb_each=1))) as storage:
        yield storage


def test_a_killed_server_comes_back_with_the_same_world(data_dir):
    with server_process(data_dir) as first, closing(Visitor(first.url)) as visitor:
        tab = visitor.open()
        tab.do("clear")
        tab.do("paint", cells=[[0, 0], [1, 0], [2, 0]], alive=True, stroke=1)
        tab.do("step")
        with closing(Storage(data_dir, Limits())) as disk:
            until(lambda: b"[[0,3],[1,3]]" in disk.content(disk.item(tab.id)).state)
        first.kill()
        with server_process(data_dir) as second:
            visitor.url = second.url
            again = visitor.open(f"/life/{tab.id}")
            again.do("pause")
            assert (again.cells, again.rows) == ({(1, -1), (1, 0), (1, 1)}, [[0, 3], [1, 3]])
            visitor.close()


def test_a_damaged_database_is_named_and_left_alone(data_dir):
    data_dir.mkdir()
    (data_dir / FILE_NAME).write_bytes(rubbish := b"not a database" * 500)
    with pytest.raises(StorageError, match="damaged"):
        Storage(data_dir, Limits())
    assert (data_dir / FILE_NAME).read_bytes() == rubbish


def test_damage_deep_in_a_database_is_found_before_anything_is_written(data_dir):
    with closing(Storage(data_dir, Limits())) as storage:
        storage.create("life", "ann", "Mine", Content(state=b"cells" * 20_000))
    damaged = bytearray(storage.path.read_bytes())
    damaged[-5 * 4096 : -4 * 4096] = b"\xff" * 4096
    storage.path.write_bytes(damaged)
    with pytest.raises(StorageError, match="damaged"):
        Storage(data_dir, Limits())
    assert storage.path.read_bytes() == damaged


def test_a_damaged_world_is_told_of_and_not_overwritten(server):
    visitor = server.visitor()
    storage = server.services.storage
    item = storage.create("life", "someone", "Broken", Content(state=b"rubbish"))
    assert "damaged" in visitor.open(f"/life/{item.id}").problem()
    assert storage.content(item).state == b"rubbish"


def test_a_full_disk_shows_on_the_page_until_saving_works_again(server):
    tab, database = server.visitor().open(), server.services.storage._database._writer
    database.execute("PRAGMA max_page_count = 1")
    tab.do("fill", area={"x": 0, "y": 0, "width": 900, "height": 900}, density=0.5, seed=1)
    assert "disk is full" in tab.wait(lambda frame: frame["unsaved"])["unsaved"]
    database.execute("PRAGMA max_page_count = 1000000")
    tab.wait(lambda frame: not frame["unsaved"])


def test_a_newer_database_is_refused(storage, data_dir):
    with closing(sqlite3.connect(storage.path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer"):
        Storage(data_dir, Limits())


def test_a_migration_runs_once_and_keeps_the_data(storage, data_dir, monkeypatch):
    item = storage.create("life", "ann", "Mine", Content(state=b"cells"))
    later = [*MIGRATIONS, "CREATE TABLE later (x)"]
    monkeypatch.setattr("webapp.storage.database.MIGRATIONS", later)
    for _ in range(2):
        with closing(Storage(data_dir, Limits())) as upgraded:
            assert upgraded.content(item).state == b"cells"
            assert upgraded.secret() == storage.secret()


def test_one_server_does_not_overwrite_anothers_save(storage):
    item = storage.create("life", "ann", "Mine", Content())
    storage.save(item, Content(state=b"first"))
    with pytest.raises(StorageError, match="Another Tidelife"):
        storage.save(item, Content(state=b"second"))
    assert storage.content(item).state == b"first"


def test_a_save_past_the_limit_keeps_the_one_before(storage):
    item = storage.create("life", "ann", "Mine", Content(state=b"small"))
    with pytest.raises(Refused, match="1 MB"):
        storage.save(item, Content(state=bytes(2 * MB)))
    assert storage.save(item, storage.content(item)).revision == 1
    assert storage.content(item).state == b"small"


def test_a_deleted_item_can_be_restored_until_its_room_is_needed(storage):
    first, _ = (storage.create("life", "ann", name, Content()) for name in "ab")
    with pytest.raises(Refused, match="limit of 2"):
        storage.create("life", "ann", "c", Content())
    storage.create("life", "bob", "d", Content())
    storage.delete(first)
    assert storage.item(first.id, deleted=True) == first
    storage.create("life", "ann", "c", Content())
    assert {item.name for item in storage.items("ann")} == {"b", "c"}
    with pytest.raises(NotFound):
        storage.item(first.id, deleted=True)


def test_only_the_oldest_deleted_item_goes_when_one_place_is_needed(storage):
    older, newer = (storage.create("life", "ann", name, Content()) for name in "ab")
    storage.delete(older), storage.delete(newer)
    storage.create("life", "ann", "c", Content())
    assert storage.item(newer.id, deleted=True) == newer
    with pytest.raises(NotFound):
        storage.item(older.id, deleted=True)


def test_a_run_that_fails_as_it_loads_tells_its_page(server):
    item = server.services.storage.create("life", "someone", "Broken", Content(state=b"rubbish"))
    assert "damaged" in server.visitor().open(f"/life/{item.id}").problem()


def test_a_last_save_that_fails_is_told_in_the_terminal_and_on_the_page(server, caplog):
    tab = server.visitor().open()
    server.services.storage._database._writer.execute("PRAGMA max_page_count = 1")
    tab.do("fill", area={"x": 0, "y": 0, "width": 900, "height": 900}, density=0.5, seed=1)
    server.services.runs.close()
    for told in tab.problem(), caplog.text:
        assert "latest changes to 'Life 1' were not saved" in told
        assert "disk is full" in told


def test_worlds_are_saved_before_a_stopping_server_waits_for_its_jobs(server):
    tab = server.visitor().open()
    tab.do("clear")
    run, seen = server.handle(tab.id), []

    def slow_to_stop(executor, progress):
        until(lambda: progress.cancel.raised[0])
        seen.append(run.ended.is_set())

    job = server.services.jobs.start("compiling", "ann", slow_to_stop)
    until(lambda: job.started_at)
    server.services.close()
    assert seen == [True]


def test_a_lowered_limit_on_items_still_lets_those_that_exist_be_saved(storage, data_dir):
    item, _ = (storage.create("life", "ann", name, Content()) for name in "ab")
    with closing(Storage(data_dir, Limits(saved_each=1))) as stricter:
        stricter.save(item, Content(state=b"edited"))
    assert storage.content(item).state == b"edited"
