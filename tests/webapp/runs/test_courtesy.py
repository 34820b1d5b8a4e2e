import threading
from types import SimpleNamespace

import pytest

from webapp.runs import courtesy
from webapp.runs.courtesy import Crowd, Manners


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, cpu=0.0)
    fake = SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: clock.cpu)
    monkeypatch.setattr(courtesy, "time", fake)
    monkeypatch.setattr(courtesy, "keep_to", lambda cores: None)
    return clock


def test_long_work_rests_only_while_others_are_late(clock):
    crowd = Crowd()
    manners = Manners(crowd)

    def rest():
        clock.cpu += 0.005
        return max(manners.rest_from_long_work() - clock.now, 0)

    def another_wakes(late):
        other = threading.Thread(target=crowd.note_waking, args=[clock.now - late])
        other.start()
        other.join()

    crowd.note_waking(wanted_at=clock.now - 0.02)
    another_wakes(late=0.001)
    assert rest() == 0
    another_wakes(late=0.02)
    assert rest() == pytest.approx(0.045)
    clock.now += 2
    assert rest() == 0


@pytest.mark.parametrize("held_for", [0, 1])
def test_a_turn_that_does_not_end_holds_nobody_up_for_good(clock, held_for):
    crowd, done = Crowd(), threading.Event()

    def take_a_turn():
        with Manners(crowd).turn():
            done.set()

    with crowd.floor():
        clock.now += held_for
        threading.Thread(target=take_a_turn).start()
        assert done.wait(30)
