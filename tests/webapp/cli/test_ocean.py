import csv
import io
import json
import signal

import pytest

from domain.ocean import PRESETS, Simulation
from tests.webapp.experiments.scenarios import HERRING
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
    told = json.loads(ocean("run classroom --seed 2 --set prey.lifespan=40 --json"))
    others = {"extinct_at": {}, "absent": [], "plankton": 0, "means": {}, "measures": {}}
    assert list(told.items()) == [*(expected | others).items()]


def test_a_species_that_dies_is_named_though_its_group_lives(ocean, tmp_path):
    (tmp_path / "herring.toml").write_text(HERRING)
    options = "herring.toml --seed 7 --steps 30"
    assert "\nHerring died out at step 15.\n" in ocean(f"run {options}")
    assert json.loads(ocean(f"run {options} --json"))["extinct_at"] == {"herring": 15}
    table = ocean(f"sweep {options} --runs 1 --vary herring.count=0,200").splitlines()
    ends = {row["herring.count"]: row["herring_extinct_at"] for row in csv.DictReader(table)}
    assert ends == {"0": "", "200": "15"}


def test_both_groups_are_named_when_both_are_dead(ocean):
    line = "run prey-die --seed 1 --keep-going"
    text, died = ocean(line), json.loads(ocean(f"{line} --json"))["extinct_at"]
    assert list(died) == ["prey", "predator"]
    for name, step in died.items():
        assert f"The last {name} died at step {step}." in text
        assert f"{name.capitalize()} died out at step {step}." in text


@pytest.mark.parametrize(
    ("absent", "outcome", "headline", "sentence"),
    [
        (["predator"], "steady", "only prey", "There are no predators."),
        (["prey", "predator"], "empty", "empty", "There are no creatures."),
    ],
)
def test_the_absent_are_not_called_alive(ocean, absent, outcome, headline, sentence):
    line = "run classroom --seed 1 " + " ".join(f"--set {name}.count=0" for name in absent)
    assert ocean(line).splitlines()[:2] == [f"{headline} after 1,000 steps (seed 1)", sentence]
    told = json.loads(ocean(f"{line} --json"))
    assert (told["outcome"], told["absent"], told["extinct_at"]) == (outcome, absent, {})


def test_a_sweep_of_a_recorded_run_has_its_species_and_its_seed(ocean, tmp_path):
    run = Simulation(PRESETS["classroom"].scenario, 41)
    run.advance(20)
    run.apply({"type": "add_species", "name": "cod", "settings": {"based_on": "prey", "count": 9}})
    (tmp_path / "run.toml").write_text(run.to_toml())
    text = ocean(
        "sweep run.toml --set cod.breed_every=10000 --vary cod.lifespan=1 --runs 1 --steps 5"
    )
    (row,) = csv.DictReader(text.splitlines())
    assert (row["seed"], row["cod_extinct_at"]) == ("41", "2")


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
    assert header == (
        "prey.lifespan,seed,steps,outcome,period,lag,prey_extinct_at,predator_extinct_at,"
        "prey_final,prey_mean,prey_min,prey_max,prey_cv,"
        "predator_final,predator_mean,predator_min,predator_max,predator_cv,"
        "prey_eaten_total,predator_eaten_total,prey_starved_total,predator_starved_total,"
        "prey_aged_total,predator_aged_total"
    )
    starts = [f"{n},{seed},9,undecided,,,,," for n in (40, 41, 42) for seed in (5, 6)]
    assert [row[: len(starts[0])] for row in sorted(rows)] == starts


def test_plankton_and_means_are_in_json_in_a_runs_csv_and_in_every_step_of_a_sweep(ocean, tmp_path):
    options = "natural-selection --seed 1 --steps 9"
    told = json.loads(ocean(f"run {options} --json --csv run.csv"))
    *_, last = rows = list(csv.DictReader((tmp_path / "run.csv").read_text().splitlines()))
    assert list(last)[-2:] == ["plankton", "prey_dodge_mean"]
    assert (told["plankton"], told["means"]) == (
        int(last["plankton"]),
        {"prey": {"dodge": float(last["prey_dodge_mean"])}},
    )
    assert len(ocean(f"sweep {options} --runs 1 --every-step all.csv").splitlines()) == 2
    steps = list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))
    assert steps == [{"seed": "1"} | row for row in rows]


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
