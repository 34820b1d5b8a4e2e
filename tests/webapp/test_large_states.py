"""A large state holds up nobody, is saved whole or not at all, and leaves nothing behind."""

import errno
import os
import random
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.serving import PATIENCE, ROOT, until
from tests.webapp.test_drafts import wait  # noqa: F401
from tests.webapp.test_stored_samples import install, rows_of
from webapp.limits import MB, Limits, Refused
from webapp.storage import FILE_NAME, Content, Storage, StorageError, state_files
from webapp.storage.quota import UNDELETE_SECONDS

OLD, NEW = (Content(False, 5, b"png", random.Random(seed).randbytes(5 * MB)) for seed in (1, 2))
SMALL = Content(state=b"cells")


@pytest.fixture
def storage(data_dir, monkeypatch):
    monkeypatch.setattr(state_files, "CLEANING_SECONDS", 0.01)
    with closing(Storage(data_dir, Limits(stored_mb_each=12))) as storage:
        yield storage


@pytest.fixture
def large(storage):
    return storage.create("ocean", "ann", "Large", OLD)


@pytest.fixture
def held(monkeypatch):
    """Within the block, the first call of a function is stuck, and `action` has led to it."""

    @contextmanager
    def holding(owner, name, action):
        real, reached, released = getattr(owner, name), threading.Event(), threading.Event()

        def stuck(*arguments, **options):
            if not reached.is_set():
                reached.set()
                assert released.wait(PATIENCE), "the others waited"
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, stuck)
        with ThreadPoolExecutor(1) as thread:
            outcome = thread.submit(action)
            assert reached.wait(PATIENCE)
            try:
                yield outcome
            finally:
                released.set()
        outcome.result()

    return holding


def files(storage):
    return list(storage.path.parent.glob("states/*"))


def do_small_things(storage):
    item = storage.save(storage.create("life", "bob", "Small", Content()), SMALL)
    storage.rename(item, "Renamed")
    assert ([each.name for each in storage.items("bob")], storage.content(item)) == (
        ["Renamed"],
        SMALL,
    )


def test_others_go_on_during_a_save_and_see_the_old_state(storage, large, held):
    with held(os, "fsync", lambda: storage.save(large, NEW)):
        do_small_things(storage)
        assert storage.content(large) == OLD
    assert storage.content(large) == NEW
    until(lambda: len(files(storage)) == 1)


def test_others_go_on_during_a_load_and_a_save_may_overtake_it(storage, large, held):
    [old_file] = files(storage)
    with held(Path, "read_bytes", lambda: storage.content(large)) as loading:
        do_small_things(storage)
        storage.save(large, NEW)
        until(lambda: not old_file.exists())
    assert loading.result() == NEW


def test_not_even_the_write_that_causes_a_purge_waits_for_it(storage, large, held, wait):  # noqa: F811
    storage.delete(large)
    wait(UNDELETE_SECONDS + 1)
    with held(Path, "unlink", lambda: storage.create("life", "cy", "New", SMALL)) as creating:
        assert creating.result(PATIENCE).name == "New"
        do_small_things(storage)
    until(lambda: not files(storage))


def test_reads_do_not_wait_for_a_write(storage, large, held):
    with held(storage._quota, "make_room_for", lambda: storage.save(large, SMALL)):
        assert (storage.items("ann"), storage.content(large)) == ([large], OLD)
    assert storage.content(large) == SMALL
    until(lambda: not files(storage))


def test_of_two_saves_at_once_the_later_is_refused_and_leaves_nothing(storage, large, held):
    saving = held(os, "fsync", lambda: storage.save(large, NEW))
    with pytest.raises(StorageError, match="Another Tidelife"), saving:
        storage.save(large, SMALL)
    assert storage.content(large) == SMALL
    until(lambda: not files(storage))


def test_another_servers_start_leaves_a_save_alone(storage, large, held, data_dir):
    with held(os, "fsync", lambda: storage.save(large, NEW)):
        Storage(data_dir, Limits()).close()
    assert storage.content(large) == NEW


def test_a_save_that_outlasts_its_reservation_keeps_the_old_state(storage, large, held, wait):  # noqa: F811
    def sleep_through_it():
        with held(os, "fsync", lambda: storage.save(large, NEW)):
            wait(state_files.RESERVED_SECONDS + 1)
            until(lambda: len(rows_of(storage.path.parent, "SELECT * FROM state_files")) == 1)

    with pytest.raises(StorageError, match="too long"):
        sleep_through_it()
    assert storage.content(large) == OLD


KILLED_SAVE = """
import os, sys, pathlib
from webapp.limits import Limits
from webapp.storage import Content
from webapp.storage import Storage
from webapp.storage import state_files
storage = Storage(pathlib.Path(sys.argv[1]), Limits())
{} = lambda *_, **__: os._exit(9)
storage.save(storage.items(None)[0], Content(state=b"new" * 2**21))
storage.close()
"""


@pytest.mark.parametrize(
    ("killed_in", "is_saved"),
    [
        ("state_files._write_to_disk", False),
        ("os.fsync", False),
        ("state_files.StateFiles.attach", False),
        ("pathlib.Path.unlink", True),
    ],
)
def test_a_kill_leaves_one_whole_state_and_in_time_no_more(data_dir, wait, killed_in, is_saved):  # noqa: F811
    with closing(Storage(data_dir, Limits())) as storage:
        item = storage.create("ocean", "ann", "Large", OLD)
    command = [sys.executable, "-c", KILLED_SAVE.format(killed_in), data_dir]
    assert subprocess.run(command, cwd=ROOT).returncode == 9
    wait(state_files.RESERVED_SECONDS + 1)
    Storage(data_dir, Limits()).close()
    with closing(Storage(data_dir, Limits())) as storage:
        assert storage.content(item) == (Content(state=b"new" * 2**21) if is_saved else OLD)
    assert len(files(storage)) == len(rows_of(data_dir, "SELECT * FROM state_files")) == 1


def test_a_full_disk_is_named_and_the_part_written_goes_at_once(storage, large, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space left"):
        storage.save(large, NEW)
    assert (len(files(storage)), storage.content(large)) == (1, OLD)


def test_a_state_past_the_quota_is_refused_before_it_is_written(storage, large, monkeypatch):
    monkeypatch.setattr(state_files, "_write_to_disk", lambda *_: pytest.fail("it was written"))
    with pytest.raises(Refused, match="12 MB"):
        storage.create("ocean", "ann", "Too large", Content(state=bytes(8 * MB)))
    assert storage.items(None) == [large]


def test_sqlites_limit_on_a_blob_is_none_on_a_state_and_is_no_damage(storage, large):
    storage._database._writer.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2 * MB)
    item = storage.save(large, NEW)
    with pytest.raises(StorageError, match="cannot be used: string or blob too big"):
        storage.save(item, Content(thumbnail=bytes(3 * MB)))
    assert storage.content(item) == NEW


def test_a_cut_or_missing_file_is_named(storage, large):
    [file] = files(storage)
    os.truncate(file, MB)
    with pytest.raises(StorageError, match=f"{file.name} is damaged"):
        storage.content(large)
    file.unlink()
    with pytest.raises(StorageError, match=f"{file.name} cannot be read"):
        storage.content(large)


def test_the_files_of_a_database_that_was_moved_away_are_kept(storage, large, data_dir):
    storage.close()
    storage.path.rename(data_dir / "backup")
    Storage(data_dir, Limits()).close()
    assert [file.read_bytes() for file in files(storage)] == [OLD.state]


def test_a_large_state_of_version_2_moves_to_a_file(data_dir):
    install("database-2.sqlite3", data_dir)
    [(item_id,)] = rows_of(data_dir, "SELECT id FROM items WHERE handout")
    with closing(sqlite3.connect(data_dir / FILE_NAME)) as database, database:
        database.execute("UPDATE contents SET state = ? WHERE id = ?", [OLD.state, item_id])
        database.execute("UPDATE items SET size = ? WHERE id = ?", [OLD.size, item_id])
    with closing(Storage(data_dir, Limits())) as storage:
        assert storage.content(storage.item(item_id)).state == OLD.state
    assert [file.read_bytes() for file in files(storage)] == [OLD.state]
    assert rows_of(data_dir, "SELECT max(length(state)) FROM contents")[0][0] < MB
