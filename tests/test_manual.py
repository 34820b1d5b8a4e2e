"""The manual's examples run, and its links lead somewhere."""

import doctest
import io
import re
import shlex

import pytest

from domain.game_of_life.library import CLASSICS
from tests.serving import ROOT
from webapp.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", ["python.md", "rules.md", "find.md"])
def test_the_python_examples_give_what_they_show(page):
    outcome = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert outcome.attempted > 3
    assert not outcome.failed


def test_the_command_line_examples_succeed(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    examples = re.findall(r"^(?:echo '(.*)' \| )?tidelife (.*)$", manual, re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    assert len(examples) > 5
    for piped, arguments in examples:
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        assert main(shlex.split(arguments)) == 0


def test_the_examples_of_clips_succeed(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "export.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gun.rle").write_text(CLASSICS["gosper-glider-gun"].rle)
    for line in re.search("```console\n(.*?)```", manual, re.DOTALL)[1].splitlines():
        assert main(shlex.split(line)[1:]) == 0
    assert {"gun.gif", "gun.png", "run.gif", "end.png"} < {it.name for it in tmp_path.iterdir()}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_to_headings(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", path.read_text("utf-8")):
        text = (path.parent / (file or path.name)).read_text("utf-8").lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
