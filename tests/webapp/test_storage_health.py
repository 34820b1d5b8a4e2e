"""Databases that must not be opened, and the running totals of one that may be."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.serving import ROOT
from tests.webapp.test_stored_samples import install, rows_of
from webapp.limits import Limits, Refused
from webapp.storage import FILE_NAME, Content, Storage, StorageError

NOBODY = 65534
START = f"""
import os, pathlib, sys
from webapp.limits import Limits
from webapp.storage import Content, Storage, StorageError
if os.getuid() == 0:  # whom no permission binds
    os.setuid({NOBODY})
try:
    storage = Storage(pathlib.Path(sys.argv[1]), Limits())
    storage.create("life", "ann", "Mine", Content())
    print(len(storage.items(None)), "items")
    if sys.argv[2:]:
        sys.stdout.flush()
        os._exit(0)
    storage.close()
except StorageError as error:
    print(error)
"""


def start_as_a_user(folder, *then_die):
    command = [sys.executable, "-c", START, folder, *then_die]
    return subprocess.check_output(command, cwd=ROOT, text=True).strip()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def users_folder():
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o777)
        yield Path(parent) / "data"


@pytest.fixture
def killed(data_dir, tmp_path):
    """A data folder as a killed server leaves it, with the latest save in the log."""
    with closing(Storage(data_dir, Limits())) as storage:
        storage.create("life", "ann", "Mine", Content(state=b"cells"))
        return shutil.copytree(data_dir, tmp_path / "killed")


@pytest.mark.parametrize(
    ("name", "how"), [(FILE_NAME, []), ("", []), (f"{FILE_NAME}-shm", ["then die"])]
)
def test_what_is_read_only_is_named_and_allowing_writes_is_enough(users_folder, name, how):
    assert start_as_a_user(users_folder, *how) == "1 items"
    before, path = files_in(users_folder), users_folder / name
    path.chmod(0o500)
    assert f"read-only {path}. " in start_as_a_user(users_folder)
    assert files_in(users_folder) == before
    path.chmod(0o700)
    assert start_as_a_user(users_folder) == "2 items"


@pytest.mark.parametrize(("size", "cause"), [(0, "empty"), (1, "cut to 1 byte"), (None, "missing")])
def test_an_emptied_database_is_named_and_its_log_kept(killed, size, cause):
    path = killed / FILE_NAME
    whole = path.read_bytes()
    path.unlink() if size is None else os.truncate(path, size)
    before = files_in(killed)
    with pytest.raises(StorageError, match=f"(is |\\(){cause}"):
        Storage(killed, Limits())
    assert files_in(killed) == before
    path.write_bytes(whole)
    with closing(Storage(killed, Limits())) as storage:
        assert [item.name for item in storage.items(None)] == ["Mine"]


def test_the_running_totals_are_those_of_the_items(data_dir):
    install("database-1.sqlite3", data_dir)
    chance = random.Random(1)
    recount = (
        "SELECT owner, count(*), sum(size) FROM items GROUP BY owner"
        " UNION SELECT '*', count(*), sum(size) FROM items ORDER BY 1"
    )
    with closing(Storage(data_dir, Limits(saved_each=4))) as storage:
        for _ in range(200):
            with suppress(Refused):
                do_something(storage, chance)
            assert rows_of(data_dir, "SELECT * FROM usage ORDER BY 1") == rows_of(data_dir, recount)


def do_something(storage, chance):
    item, owner = chance.choice(storage.items(None)), chance.choice("abc")
    content = Content(state=bytes(chance.randrange(3)))
    storage.create("life", owner, "New", content, draft=chance.random() < 0.3)
    match chance.randrange(3):
        case 0:
            storage.save(item, content)
        case 1:
            storage.hand_over(item, owner)
        case 2:
            storage.delete(item)
