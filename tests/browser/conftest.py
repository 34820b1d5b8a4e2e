import pytest
from playwright.sync_api import expect

from tests import programs
from tests.browser.life_page import LifePage
from tests.serving import PATIENCE, ROOT

expect.set_options(timeout=PATIENCE * 1000)

VIOLATIONS = "async (options) => (await axe.run(options)).violations"


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": programs.chromium()}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    permissions = ["clipboard-read", "clipboard-write"]
    size = {"width": 1440, "height": 900}
    return browser_context_args | {"viewport": size, "permissions": permissions}


@pytest.fixture
def page(server, page):
    """A page where an uncaught error, or a breach of the security policy, fails the test."""
    faults = []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def axe():
    """Every accessibility fault of a page as it stands, in light and in dark."""
    source = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
    rules = {
        "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
        "light": {},
    }  # only the colours differ

    def faults_of(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        faults = []
        for scheme, options in rules.items():
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(VIOLATIONS, options | {"resultTypes": ["violations"]})
            faults += [(scheme, f["id"], node["target"]) for f in found for node in f["nodes"]]
        return faults

    return faults_of


@pytest.fixture
def life(page, server):
    """The Life page, paused and empty."""
    return LifePage(page, server).blank()
