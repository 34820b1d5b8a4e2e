import io
import json

import pytest

from domain.game_of_life import load
from webapp.cli import main


@pytest.fixture
def glider(tmp_path):
    path = tmp_path / "glider.rle"
    path.write_text("#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3\nbo$2bo$3o!")
    return str(path)


def test_a_far_run_is_reported_exactly(glider, capsys):
    assert main(["life", "run", glider, "--generations", str(4 * 10**20), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "generation": 4 * 10**20 + 4,
        "population": 5,
        "rule": "B3/S23",
        "bounds": {"x": 10**20, "y": 10**20, "width": 3, "height": 3},
    }


@pytest.mark.parametrize(
    ("spelling", "count"), [("1e30", 10**30), ("2^40", 2**40), ("10**6", 10**6), ("5,000", 5000)]
)
def test_generations_are_spelt_as_on_the_page(glider, capsys, spelling, count):
    assert main(["life", "run", glider, "--generations", spelling, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["generation"] == count + 4


def test_the_suffix_chooses_the_format_and_the_packing(glider, tmp_path):
    output = tmp_path / "out.mc.gz"
    assert main(["life", "run", glider, "--output", str(output)]) == 0
    assert output.read_bytes().startswith(b"\x1f\x8b")
    assert load(output) == load(glider)


def test_a_dash_is_standard_input_and_output(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"OOO")))
    assert main(["life", "run", "-", "--rule", "23/36", "--output", "-"]) == 0
    assert capsys.readouterr().out == "x = 3, y = 1, rule = B36/S23\n3o!\n"


def test_identify_names_a_glider(glider, capsys):
    assert main(["life", "identify", glider, "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["kind"], facts["displacement"], facts["name"]) == ("spaceship", [1, 1], "Glider")


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--rule", "B9/S", "B9"),
        ("--generations", "-1", "-1"),
        ("--output", "a.jpg", ".jpg"),
        ("--generations", "1,5.0", "1e9"),
        ("--format", "cells", "--output"),
    ],
)
def test_bad_input_gets_one_line(glider, capsys, option, value, cause):
    assert main(["life", "run", glider, option, value]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
