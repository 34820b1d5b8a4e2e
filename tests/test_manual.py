"""The manual's examples run, and its links lead somewhere."""

import doctest
import io
import re
import shlex

import pytest

from tests.serving import ROOT
from webapp.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
