import json
import subprocess
import sys

import pytest
from distributed import LocalCluster

from domain.game_of_life import load, search_soups, soup_of
from tests.serving import ROOT, until
from webapp.cli import main

SEARCH = ["life", "soups", "--root", "k_tide", "--json"]


def answer(capsys, *words):
    assert main([str(word) for word in words]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_soup_is_written_and_its_census_is_its_row_of_the_search(tmp_path, capsys):
    file, table = tmp_path / "soup.rle", tmp_path / "soups.csv"
    assert main(["life", "soup", "k_tide3", "--output", str(file)]) == 0
    assert load(file).board == soup_of("k_tide3")
    census = answer(capsys, "life", "census", file, "--json")
    assert answer(capsys, "life", "identify", file, "--json")["objects"] == census["objects"]
    assert (census["settles_at"], len(census["places"]["xs6_696"])) == (323, 4)
    found = answer(capsys, *SEARCH, "--count", 4, "--csv", table)
    heading, *_, last = table.read_text().splitlines()
    assert heading == "seed,objects"
    assert last == "k_tide3,xs4_33:5 xp2_7:5 xs6_696:4 xs7_2596:1 xs5_253:1 xq4_153:1"
    assert (found["soups"], found["samples"]["xq4_153"]) == (4, ["k_tide2", "k_tide3"])


def test_a_root_stays_text_in_the_table_and_the_csv(tmp_path, capsys):
    table = tmp_path / "soups.csv"
    assert main(["life", "soups", "--root", "=[b],", "--count", "1", "--csv", str(table)]) == 0
    assert "=[b],0\n" in capsys.readouterr().out.replace(" ", "")
    assert table.read_text().splitlines()[1].startswith('"\'=[b],0",')


def test_a_killed_search_resumes_with_nothing_counted_twice(tmp_path, data_dir, capsys):
    killed, whole = tmp_path / "killed.csv", tmp_path / "whole.csv"
    expected = answer(capsys, *SEARCH, "--count", 20000, "--csv", whole)
    words = [*SEARCH, "--count", "20000", "--csv", str(killed)]
    with subprocess.Popen([sys.executable, "-m", "webapp", *words], cwd=ROOT) as process:
        try:
            until(lambda: list(data_dir.glob("soups/*.json")))
        finally:
            process.kill()
    with killed.open("a") as file:
        file.write("k_tide, half a row that was written after the last save")
    assert main(words) == 0
    out, err = capsys.readouterr()
    assert "resuming after" in err
    assert (json.loads(out), killed.read_bytes()) == (expected, whole.read_bytes())
    assert not list(data_dir.glob("soups/*.json"))


def test_the_csv_cannot_be_standard_output(capsys):
    assert main([*SEARCH, "--count", "1", "--csv", "-"]) != 0
    assert "needs a file's name" in capsys.readouterr().err


def test_a_soup_that_does_not_settle_is_no_object(capsys):
    assert main(["life", "soups", "--root", "k_tide", "--count", "1", "--rule", "B2/S"]) == 0
    assert "1 soup left 0 objects of 0 kinds" in capsys.readouterr().out


def test_a_cluster_finds_the_same(capsys):
    options = {"n_workers": 1, "processes": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        found = answer(capsys, *SEARCH, "--count", 2100, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    expected = search_soups("k_tide", 2100)
    assert (found["objects"], found["samples"]) == (expected.objects, expected.samples)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--count", "0"], "from 1 to"),
        (["--count", "many"], "not a whole number"),
        (["--count", "1", "--symmetry", "C3"], "no symmetry"),
        (["--count", "1", "--rule", "B9/S"], "B9"),
        (["--count", "30", "--rule", "B2/S"], "explode"),
    ],
)
def test_bad_input_gets_one_line_and_spares_the_csv(words, cause, tmp_path, capsys):
    (table := tmp_path / "kept.csv").write_text("kept")
    assert main([*SEARCH, *words, "--csv", str(table)]) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), table.read_text()) == ("", 1, "kept")
    assert cause in err
