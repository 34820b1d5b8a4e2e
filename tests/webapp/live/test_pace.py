import pytest

from webapp.live.worker.pace import Pace


def batches(speed, seconds, cost):
    pace, now, taken = Pace(speed), 0.0, []
    while now < seconds:
        now = max(pace.due_at, now) + 1e-4
        if steps := pace.take(now):
            now += steps * cost
            pace.record(steps, steps * cost)
            taken.append(steps)
    return taken


@pytest.mark.parametrize("speed", [1, 20, 60, 1000])
def test_the_speed_is_kept(speed):
    assert sum(batches(speed, 60, cost=1e-4)) == pytest.approx(60 * speed, rel=0.02)


def test_at_ordinary_speeds_each_step_stands_alone():
    assert set(batches(60, 5, cost=1e-3)) == {1}


def test_flat_out_a_batch_is_shorter_than_a_frame():
    assert 1 < max(batches(None, 1, cost=1e-4)) * 1e-4 * 1000 < 16


def test_a_pause_is_not_made_up_for():
    pace = Pace(1000)
    pace.take(0)
    assert pace.take(500) == 1
