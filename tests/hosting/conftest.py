import pytest
from playwright.sync_api import expect

from tests import programs
from tests.hosting.manual import NAME
from tests.serving import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def school_browser(playwright):
    """A browser for which the manual's host name leads to loopback."""
    arguments = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]
    with playwright.chromium.launch(executable_path=programs.chromium(), args=arguments) as own:
        yield own
