from concurrent.futures import Future

import pytest

from webapp.live.worker import autosave


@pytest.mark.parametrize(("crowding", "wait"), [(0, 1.75), (0.5, 5), (1, 10)])
def test_a_crowded_worker_saves_less_often(monkeypatch, crowding, wait):
    monkeypatch.setattr(autosave, "perf_counter", lambda: 100)
    (saved := Future()).set_result(None)
    saver = autosave.Autosave(lambda: saved, lambda: None, lambda: crowding)
    saver.begin()
    saver.request(autosave.AFTER_AN_EDIT)
    assert saver.due_at == 100 + wait
