"""A command's output takes the place of a file only once it is whole."""

import errno
import os

import pytest
from PIL import Image, ImageSequence

from webapp.cli import main

GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "mine.rle").write_text(GLIDER)
    return path


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("life run mine.rle --output", "mine.rle"),
        ("life run mine.rle --output", "old.png"),
        ("ocean run classroom --steps 2 --csv", "old.csv"),
        ("ocean run classroom --steps 2 --gif", "old.gif"),
    ],
)
def test_a_full_disk_spares_the_old_file(command, name, tmp_path, monkeypatch, capsys):
    def full(_file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / name).write_text(GLIDER)
    monkeypatch.setattr(os, "fsync", full)
    assert main([*command.split(), name]) == 1
    assert f"{name}: No space left" in capsys.readouterr().err
    assert {path.read_text() for path in tmp_path.iterdir()} == {GLIDER}


def test_a_link_stays_a_link_and_a_file_keeps_its_mode(mine, tmp_path):
    mine.chmod(0o600)
    (link := tmp_path / "link.rle").symlink_to(mine)
    assert main(["life", "run", "mine.rle", "--generations", "4", "--output", "link.rle"]) == 0
    assert (link.is_symlink(), mine.stat().st_mode & 0o777) == (True, 0o600)
    assert "Gen=4" in mine.read_text()


def test_a_picture_is_not_written_under_the_name_of_another_kind(capsys):
    assert main(["ocean", "run", "--png", "x.svg"]) == 2
    assert "end its name with .png" in capsys.readouterr().err


@pytest.mark.parametrize("fps", [7, 30, 40])
def test_a_gif_plays_at_the_speed_that_was_asked_for(fps):
    options = ["--generations", str(fps - 1), "--no-loop", "--fps", str(fps)]
    assert main(["life", "run", "mine.rle", *options, "--output", "a.gif"]) == 0
    with Image.open("a.gif") as gif:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 1000


@pytest.mark.parametrize(("typed", "status"), [("1,5", 2), ("1 5", 2), ("1,500", 0), ("2**4", 0)])
def test_digits_may_be_grouped_but_a_fraction_is_refused(typed, status):
    assert main(["life", "run", "mine.rle", "--generations", typed]) == status
