import json

import pytest
from distributed import LocalCluster

from domain.still_lifes import cached_census, census
from webapp.cli import main


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["still-lifes", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_count_as_json(run, data_dir):
    status, out, _ = run("count", 6, "--json")
    symmetry = {"C2_2": 1, "C2_4": 1, "D4_+2": 1, "D4_x1": 1, "D4_x4": 1}
    assert status == 0
    assert json.loads(out) == {"cells": 6, "strict": 5, "pseudo": 0, "symmetry": symmetry}
    assert len(cached_census(6, data_dir)) == 5


def test_count_as_a_table(run, tmp_path):
    lines = run("count", 5, "--data-dir", tmp_path / "other")[1].splitlines()
    assert lines[0] == "1 strict and 0 pseudo still lifes"
    assert lines[2].split() == ["D2_x", "1", "0", "one", "diagonal", "mirror"]
    assert len(cached_census(5, tmp_path / "other")) == 1


@pytest.mark.parametrize(
    ("options", "filters"),
    [
        ([], {}),
        (["--kind", "Pseudo"], {"kind": "pseudo"}),
        (["--symmetry", "d2_X", "--kind", "strict"], {"symmetry": "D2_x", "kind": "strict"}),
        (["--symmetry", "rotation only"], {"family": "rotation only"}),
    ],
)
def test_list(run, options, filters):
    expected = census(10).where(**filters)
    assert len(expected) > 0
    assert run("list", 10, *options)[:2] == (0, expected.csv())


def test_list_on_a_cluster(run):
    options = {"n_workers": 1, "processes": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        status, out, _ = run("list", 9, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    assert (status, out) == (0, census(9).csv())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["count", 99], "from 1 to 22 cells, and the mirrored ones to 36, not 99"),
        (["list", 0], "from 1 to 22 cells, and the mirrored ones to 36, not 0"),
        (["count", "many"], "not a valid integer"),
        (["list", 8, "--symmetry", "C3"], "'C3' is not one of"),
    ],
)
def test_bad_input_gets_one_line(run, words, cause):
    status, out, err = run(*words)
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
