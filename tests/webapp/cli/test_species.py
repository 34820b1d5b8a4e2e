import json

import pytest
from distributed import LocalCluster

from domain.ocean import Ocean, Simulation, load_species
from tests.species_files import SPRINTER, forget_species, written
from webapp.cli import main

TIRING = f"{SPRINTER}        print('hello')\n        if self.turns > self.stamina: self.die()\n"


@pytest.fixture
def ocean(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, TIRING)

    def ocean(arguments, status=0):
        assert main(["ocean", *arguments.split()]) == status
        return capsys.readouterr()

    return ocean


def test_a_class_joins_by_a_key_or_by_a_table(ocean, tmp_path):
    usual = "--species fish.py --seed 1 --steps 3 --json"
    by_key = ocean(f"run {usual} --set Sprinter.count=90 --set sprinter.stamina=0").out
    tables = "".join(f"[species.{name}]\n" for name in ("stone", "coral", "prey", "predator"))
    written(tmp_path, f"{tables}[species.Sprinter]\ncount = 90\nstamina = 0", "own.toml")
    assert ocean(f"run own.toml {usual}").out == by_key
    assert json.loads(by_key)["populations"]["sprinter"] < 30
    unnamed = ocean(f"run {usual}")
    assert "sprinter" not in unnamed.out
    assert "add --set sprinter.count=100" in unnamed.err
    assert "from 0 to 10" in ocean(f"run {usual} --set sprinter.stamina=11", 1).err


def test_a_class_called_prey_takes_the_stock_ones_place(ocean, tmp_path):
    stock = ocean("run classroom --seed 1 --steps 20 --json").out
    same = "import tidelife\nclass Prey(tidelife.Prey):\n    def move(self, c): super().move(c)\n"
    written(tmp_path, same)
    assert ocean("run classroom --seed 1 --steps 20 --json --species fish.py").out == stock
    written(tmp_path, same.replace("super().move(c)", "pass"))
    assert ocean("run classroom --seed 1 --steps 20 --json --species fish.py").out != stock


def test_hunters_with_nothing_to_eat_are_warned_of(ocean):
    settings = "--set prey.count=0 --set sprinter.count=900"
    assert "any prey" in ocean(f"run --species fish.py --steps 1 {settings}").err
    assert (
        "warning"
        not in ocean(f"run --species fish.py --steps 1 {settings} --set predator.eats=any_prey").err
    )


def test_a_sweep_gives_the_same_rows_on_all_cores_and_on_dask(ocean):
    sweep = (
        "sweep classroom --species fish.py --vary sprinter.stamina=0,9 --runs 2 --steps 9 --seed 1"
    )
    rows = sorted(ocean(sweep).out.splitlines())
    assert [
        bool(row.split(",")[rows[-1].split(",").index("sprinter_extinct_at")]) for row in rows[:4]
    ] == [True, True, False, False]
    with LocalCluster(
        n_workers=1, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"
    ) as cluster:
        assert (
            sorted(ocean(f"{sweep} --scheduler {cluster.scheduler_address}").out.splitlines())
            == rows
        )


def test_an_error_shows_the_students_frames_and_no_others(ocean, tmp_path):
    written(tmp_path, f"{SPRINTER}        1 / self.stamina\n")
    assert ocean("run --species fish.py --set sprinter.stamina=0", 1).err == (
        '  File "fish.py", line 11, in live\n    1 / self.stamina\n'
        "tidelife: fish.py, line 11: ZeroDivisionError: division by zero\n"
    )
    sweep = "sweep --species fish.py --vary sprinter.stamina=0 --runs 1 --seed 4"
    assert "(with sprinter.stamina=0, seed 4)" in ocean(sweep, 1).err


def test_a_run_says_that_its_file_is_missing_or_has_changed(ocean, tmp_path):
    written(tmp_path, f"{SPRINTER}        self.turns += 1\n")
    (start := Ocean(9, 9, seed=1)).add(load_species("fish.py")["sprinter"], 20)
    (run := Simulation(start.to_scenario())).advance(2)
    written(tmp_path, run.to_toml(), "run.toml")
    same = ocean("run run.toml --species fish.py --json")
    assert (json.loads(same.out)["populations"], "warning" in same.err) == (run.populations, False)
    assert "--species fish.py" in ocean("run run.toml", 1).err
    written(tmp_path, SPRINTER)
    forget_species()
    assert "another fish.py" in ocean("run run.toml --species fish.py").err
