import json
from operator import attrgetter

import pytest
from distributed import Client, LocalCluster

from domain.errors import Cancelled, InputError
from domain.ocean import PRESETS, Simulation, Sweep
from domain.progress import Progress

CLASSROOM = PRESETS["classroom"].scenario
AXES = {"predator.starve_after": "3:23:20", "edges": ["walls", "wrap"]}
SWEEP = Sweep(CLASSROOM, AXES, runs=2, steps=800, seed=10)


def in_order(rows):
    return sorted(rows, key=attrgetter("index"))


def test_every_setting_runs_with_each_seed_and_each_row_replays():
    rows = in_order(SWEEP.rows())
    assert {(*row.settings.values(), row.seed) for row in rows} == {
        (starve, edges, seed) for starve in (3, 23) for edges in AXES["edges"] for seed in (10, 11)
    }
    for row in rows:
        run = Simulation(SWEEP.scenario_of(row.index))
        run.advance(800)
        assert (run.step, *vars(run.verdict).values()) == tuple(row.to_dict().values())[3:7]
        assert (row.extinct_at, row.absent) == (run.extinct_at, run.absent)


def test_a_saved_sweep_resumes_by_skipping_its_finished_rows():
    resumed = Sweep.from_dict(json.loads(json.dumps(SWEEP.to_dict(), sort_keys=True)))
    assert in_order(resumed.rows(skip=range(5))) == in_order(SWEEP.rows())[5:]


def test_a_dask_cluster_gives_the_same_rows():
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster, Client(cluster) as c:
        assert in_order(SWEEP.rows(c.get_executor(pure=False))) == in_order(SWEEP.rows())


def test_cancelling_stops_runs_half_way_and_the_csv_keeps_its_rows(tmp_path):
    axes = {"predator.breed_every": [9999, 12]}
    sweep = Sweep(PRESETS["oscillation"].scenario, axes, runs=1, steps=1_000_000, seed=1)
    progress, path, on_disk = Progress(), tmp_path / "rows.csv", []

    def cancel_after_one():
        for row in sweep.rows(progress=progress):
            yield row
            on_disk.extend(path.read_text().splitlines())
            progress.cancel.set()

    with path.open("w") as file, pytest.raises(Cancelled):
        sweep.write_csv(cancel_after_one(), file)
    assert on_disk[0].startswith("predator.breed_every,seed,steps,outcome,period,lag,")
    steps = on_disk[1].split(",")[2]
    assert f"predators-extinct,,,,{steps}," in on_disk[1]


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        (dict.fromkeys(["width", "height", "edges", "prey.count", "prey.gain"], "4"), "at most 4"),
        ({"prey.lifespan": "1", "Prey.Lifespan": "2"}, "same parameter twice"),
        ({"prey.lifspan": "1:3"}, "did you mean lifespan"),
        ({"prey.lifespan": "0:3"}, "must be from 1"),
        ({"prey.lifespan": "9:3"}, "from low to high"),
        ({"prey.lifespan": "1:9:0"}, "stride"),
        ({"prey.lifespan": ""}, "give 1 to"),
        ({"prey.symbol": "a,b"}, "only numbers and choices"),
        ({"prey.count": "100,1000"}, "with prey.count=1000: count: 1,100 objects do not fit"),
        ({"prey.lifespan": "1:100", "prey.breed_every": "1:100"}, "at most 10,000 runs"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run(axes, cause):
    with pytest.raises(InputError, match=cause):
        Sweep(CLASSROOM, axes)


def test_a_row_has_the_statistics_of_its_runs_second_half():
    scenario = PRESETS["natural-selection"].scenario
    [row] = Sweep(scenario, runs=1, steps=400, seed=3).rows(every_step=True)
    history = (run := Simulation(scenario, 3)).advance(400)
    for name, counts in (history.populations | {"plankton": history.plankton}).items():
        late = counts[199:]  # steps 200 to 400
        expected = [late[-1], late.mean(), late.min(), late.max(), late.std() / late.mean()]
        found = [row.measures[f"{name}_{it}"] for it in ("final", "mean", "min", "max", "cv")]
        assert found == pytest.approx(expected, rel=1e-3)
    assert row.measures["prey_dodge_mean"] == run.means["prey"]["dodge"]
    assert row.history.to_frame()[1:].equals(history.to_frame())


def test_four_axes_of_any_kind_give_the_same_columns_in_every_row():
    axes = {
        "plankton.regrow_after": "0,9",
        "prey.evolves": "none,Sight+dodge",
        "prey.attention": "0:0.5:0.5",
        "edges": ["wrap"],
    }
    sweep = Sweep(CLASSROOM, axes, runs=1, steps=2, seed=1)
    frame, steps = sweep.to_frame(), sweep.to_frame(every_step=True)
    assert frame["prey.evolves"].tolist() == ["none", "none", "dodge+sight", "dodge+sight"] * 2
    assert frame["prey_sight_mean"].isna().tolist() == [True, True, False, False] * 2
    assert (frame["plankton_max"] > 0).tolist() == [False] * 4 + [True] * 4
    assert steps[steps["step"] == 2]["prey"].tolist() == frame["prey_final"].tolist()
    assert len(steps) == 8 * 3


def test_an_axis_with_no_effect_is_warned_of():
    chain, idle = PRESETS["food-chain"].scenario, {"predator.starve_after": "2,9"}
    assert Sweep(chain, idle).warnings() == [
        ("predator.starve_after", "Predator starve after has no effect with a gain.")
    ]
    assert (
        Sweep(chain, idle | {"predator.gain": "0,4"}).warnings()
        == Sweep(CLASSROOM, idle).warnings()
        == []
    )
