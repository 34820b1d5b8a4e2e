"""A running experiment works on its new rows only."""

import io

from PIL import Image

from tests.held_executor import HeldExecutor
from tests.serving import until
from tests.webapp.experiments.test_routes import begun, direct_sweep, state
from webapp.web.pages.experiments.experiment import Encoder, Experiment


def pixels(content):
    return Image.open(io.BytesIO(content.thumbnail)).tobytes()


def test_saving_row_by_row_gives_the_same_as_all_at_once():
    sweep, rows = direct_sweep()
    encoder = Encoder(Experiment(sweep.to_dict()))
    for count in range(len(rows) + 1):
        whole, content = Experiment(sweep.to_dict(), rows[:count]), encoder.content(rows[:count])
        assert Experiment.from_bytes(content.state) == whole
        assert pixels(content) == pixels(whole.content())


def test_polling_shows_what_is_saved_without_reading_it_back(serve, monkeypatch):
    executor = HeldExecutor()
    server = serve(executor=executor)
    visitor, storage = server.visitor(), server.services.storage
    item_id = begun(visitor)
    until(lambda: state(visitor, item_id)["job"]["total"])
    with monkeypatch.context() as patch:
        patch.delattr(server.services.stored_jobs, "_read")
        executor.let_through(3)
        until(lambda: len(state(visitor, item_id)["rows"]) == 3)
    assert len(Experiment.from_bytes(storage.content(storage.item(item_id)).state).rows) == 3
