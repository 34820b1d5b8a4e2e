import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

os.environ["TIDELIFE_COMPILE_AHEAD"] = "0"  # or every server would start a compiler of its own


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "data"
    monkeypatch.setenv("TIDELIFE_DATA_DIR", str(folder))
    return folder


@pytest.fixture
def serve(data_dir):
    """Start servers on the test's data folder, with the options of `create_app`."""
    from tests.serving import Server

    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Server(data_dir, **options)))


@pytest.fixture
def server(serve):
    return serve()
