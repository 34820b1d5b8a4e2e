import re
import ssl
from types import SimpleNamespace

import pytest
import requests
import websocket
from playwright.sync_api import expect

from tests.browser.life_page import LifePage
from tests.browser.world_page import WorldPage
from tests.hosting.manual import BLOCK, BY_ITSELF, CONFIGURED, NAME, app_server, proxy
from tests.serving import PATIENCE
from webapp.limits import MB, Limits

SETUPS = {
    "gunicorn": (CONFIGURED, BLOCK),
    "by itself, with no port in Host": (BY_ITSELF, BLOCK.replace("$http_host", "$host")),
}


@pytest.fixture(scope="module", params=SETUPS)
def site(request, tmp_path_factory):
    """`url` is for the browser, and `address` for clients that cannot look its name up."""
    line, block = SETUPS[request.param]
    folder = tmp_path_factory.mktemp("site")
    with app_server(line, folder) as app, proxy(block, folder, app.port) as nginx:
        origin, address = (f"https://{host}:{nginx.port}" for host in (NAME, "127.0.0.1"))
        yield SimpleNamespace(
            url=f"{origin}/tidelife",
            address=f"{address}/tidelife",
            origin=address,
            certificate=str(folder / "certificate.pem"),
        )


@pytest.fixture
def tab(site, school_browser):
    """A page where an error, a failed request, or an address outside the prefix fails the test."""
    faults = []
    with school_browser.new_context(ignore_https_errors=True, permissions=["clipboard-read"]) as it:
        it.set_default_timeout(PATIENCE * 1000)
        it.on("response", lambda answer: answer.status >= 400 and faults.append(answer.url))
        page = it.new_page()
        page.on("pageerror", faults.append)
        yield page
    assert not faults


def check_addresses(page, site):
    """Those of links, icons and pictures, whether they have been fetched or not."""
    addresses = page.evaluate("""[...document.querySelectorAll("[href], [src]")].map((each) =>
        new URL(each.getAttribute("href") ?? each.getAttribute("src"), location.href).href)""")
    assert addresses
    homes = f"{site.url}/", "https://catagolue.hatsya.com/object/"
    assert [each for each in addresses if not each.startswith(homes)] == []


def test_a_world_is_played_downloaded_and_identified(site, tab):
    life = LifePage(tab, site).blank()
    life.tap((0, 0), (1, 0), (0, 1), (1, 1))
    expect(life.population).to_have_text("4")
    life.click("File")
    assert "2o$2o!" in life.download("Download").path().read_text()
    life.click("Identify")
    expect(tab.get_by_role("link", name="See it in the atlas")).to_be_visible()
    check_addresses(tab, site)
    assert tab.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]


def test_shared_links_lead_back_in(site, tab):
    life = LifePage(tab, site)
    life.click("Share", "Make handout link")
    expect(life.field("Handout link")).to_have_value(re.compile(f"^{site.url}/handout/"))
    watch, handout = (life.field(f"{kind} link").input_value() for kind in ("Watch", "Handout"))
    tab.goto(watch)
    life.click("Make my own copy")
    expect(tab).to_have_url(re.compile(f"^{site.url}/life/"))
    for _ in "first", "resumed":
        tab.goto(handout)
        expect(life.generation).to_have_text(re.compile(r"\d"))
        check_addresses(tab, site)


def test_the_home_page_lists_and_changes_worlds(site, tab):
    ocean = WorldPage(tab, site, "/ocean", "Ocean map", "Steps")
    check_addresses(tab, site)
    tab.goto(site.url)
    ocean.click("Duplicate")
    ocean.says("Ocean 1 (copy)")
    check_addresses(tab, site)
    assert [(each["path"], each["secure"]) for each in tab.context.cookies()] == [
        ("/tidelife", True)
    ]


def test_the_atlas_opens_a_figure(site, tab):
    tab.goto(f"{site.url}/still-lifes?cells=6")
    expect(tab.locator("a.tile").first).to_be_visible()
    check_addresses(tab, site)
    tab.locator("a.tile").first.click()
    expect(tab.get_by_label("Population", exact=True)).to_have_text("6")


def test_an_experiment_runs_and_is_watched(site, tab):
    tab.goto(f"{site.url}/experiments")
    check_addresses(tab, site)
    tab.get_by_label("Start from").select_option(label="Classroom 50x20")
    tab.get_by_label("Runs each", exact=True).fill("1")
    tab.get_by_role("button", name="Run the experiment").click()
    expect(tab).to_have_url(re.compile(f"^{site.url}/experiments/"))
    tab.get_by_role("button", name="Predator starvation time").first.click()
    expect(tab.get_by_role("link", name="Watch seed").first).to_be_visible()
    check_addresses(tab, site)
    tab.get_by_role("link", name="Watch seed").first.click()
    expect(tab.get_by_label("Steps", exact=True)).to_have_text(re.compile(r"\d"))


def pasted(site, text, **headers):
    with requests.Session() as browser:
        world = browser.get(f"{site.address}/life", verify=site.certificate).url.rpartition("/")[2]
        ghost = f"{site.address}/api/life/{world}/ghost"
        return browser.post(ghost, text, headers=headers, verify=site.certificate)


def test_the_largest_pattern_gets_in(site):
    glider = b"x = 3, y = 3\nbo$2bo$3o!\n"
    largest = glider.ljust(Limits().upload_mb * MB)
    answer = pasted(site, largest)
    assert answer.json()["bounds"]["width"] == "3"


def test_other_sites_pages_are_still_refused(site):
    def statuses(origin):
        return pasted(site, "o!", Origin=origin).status_code, handshake_status(site, origin)

    assert statuses(site.origin) == (200, 101)
    assert statuses("https://elsewhere.example") == statuses("null") == (403, 403)


def handshake_status(site, origin):
    address = site.address.replace("https", "wss") + "/socket.io/?EIO=4&transport=websocket"
    trust = {"context": ssl.create_default_context(cafile=site.certificate)}
    try:
        socket = websocket.create_connection(address, PATIENCE, origin=origin, sslopt=trust)
    except websocket.WebSocketBadStatusException as refusal:
        return refusal.status_code
    socket.shutdown()
    return socket.status
