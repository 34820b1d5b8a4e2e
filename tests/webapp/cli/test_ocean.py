import csv
import io
import json
import signal

import pytest

from domain.ocean import PRESETS, Simulation
from webapp.cli import main
from webapp.cli.ocean_view import frame


@pytest.fixture
def ocean(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line):
        assert main(["ocean", *line.split()]) == 0
        return capsys.readouterr().out

    return call


def test_json_gives_the_numbers_of_a_simulation(ocean):
    run = Simulation(PRESETS["classroom"].scenario.with_setting("prey.lifespan", 40), 2)
    run.advance(1000)
    expected = {"steps": 1000, "seed": 2, **vars(run.verdict), "populations": run.populations}
    assert json.loads(ocean("run classroom --seed 2 --set prey.lifespan=40 --json")) == expected


def test_a_run_stops_at_an_extinction_unless_told_to_keep_going(ocean):
    assert "The last prey died at step" in ocean("run prey-die --seed 1")
    stopped = json.loads(ocean("run prey-die --seed 1 --json"))
    emptied = json.loads(ocean("run prey-die --seed 1 --json --keep-going"))
    assert stopped["steps"] < emptied["steps"] == 1000
    assert (emptied["outcome"], emptied["populations"]["predator"]) == ("prey-extinct", 0)


def test_a_recorded_run_replays_past_an_extinction_with_its_changes(ocean, tmp_path):
    run = Simulation(PRESETS["predators-die"].scenario, 1)
    run.advance(200, keep_going=True)
    run.apply({"type": "add_species", "name": "cod", "settings": {"based_on": "prey", "count": 9}})
    history = run.advance(20)
    (tmp_path / "run.toml").write_text(run.to_toml())
    assert json.loads(ocean("run run.toml --json --csv out.csv"))["populations"] == run.populations
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [int(row["step"]) for row in rows] == list(range(221))
    assert [int(row["cod.aged"]) for row in rows[201:]] == history.deaths["age"]["cod"].tolist()


def test_scenery_added_in_a_recorded_run_has_no_columns(ocean, tmp_path):
    run = Simulation(PRESETS["classroom"].scenario, 1)
    run.advance(1)
    run.apply({"type": "add_species", "name": "kelp", "settings": {"based_on": "coral"}})
    run.apply({"type": "edit_species", "name": "kelp", "rename": "weed"})
    run.apply({"type": "add_species", "name": "super_predator"})
    (tmp_path / "run.toml").write_text(run.to_toml())
    assert ocean("run run.toml --csv -").startswith("step,prey,predator,super_predator,prey.born,")


def test_a_scenario_comes_from_standard_input(ocean, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"[species.prey]\ncount = 7")))
    assert json.loads(ocean("run - --steps 0 --json"))["populations"] == {"prey": 7}


def test_a_frame_fits_the_terminal():
    run = Simulation(PRESETS["oscillation"].scenario, 1)
    *rows, counts, status = frame(run, columns=80, lines=23).plain.splitlines()
    assert rows == [row[:80] for row in str(run).splitlines()[:21]]
    assert counts.split() == ["f", "prey", "2,400", "S", "predator", "400"]
    assert "showing 80x21 of 120x80" in status


def test_ctrl_c_ends_a_watched_run_with_its_outcome(ocean, monkeypatch):
    def interrupting(simulation, *size):
        if simulation.step == 3:
            signal.raise_signal(signal.SIGINT)
        return frame(simulation, *size)

    monkeypatch.setattr("webapp.cli.ocean_view.frame", interrupting)
    assert "\nundecided after 3 steps (seed 1)" in ocean("run classroom --watch --seed 1")


def test_a_sweep_prints_a_row_a_run(ocean):
    text = ocean("sweep classroom --vary prey.lifespan=40:42 --runs 2 --steps 9 --seed 5")
    header, *rows = text.splitlines()
    assert header == "prey.lifespan,seed,steps,outcome,period,lag"
    assert sorted(rows) == [f"{n},{seed},9,undecided,," for n in (40, 41, 42) for seed in (5, 6)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run clasroom", "did you mean classroom?"),
        ("run missing.toml", "missing.toml: No such file"),
        ("run --set prey.lifspan=3", "prey.lifspan: did you mean lifespan?"),
        ("run --set width", "--set takes KEY=VALUE"),
        ("run --steps -1", "steps: must be from 0"),
        ("run --seed -1", "seed: must be from 0"),
        ("sweep --vary width=1:2", "do not fit"),
        ("sweep --vary edges=wrap --vary edges=walls", "twice"),
    ],
)
def test_bad_input_gets_one_line_and_spares_the_csv(line, cause, capsys, tmp_path):
    (table := tmp_path / "kept.csv").write_text("kept")
    assert main(["ocean", *line.split(), "--csv", str(table)]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), table.read_text()) == ("", 1, "kept")
    assert cause in err
