"""The Code panel."""

import pytest
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.browser.phone import Phone
from tests.browser.slow_server import SlowServer
from tests.serving import until
from webapp.worlds.ocean.examples import examples
from webapp.worlds.ocean.own_code import FIRST_CODE

COD = "from tidelife import Prey\n\n\nclass Cod(Prey):\n    lifespan = 50\n"
LIVE = "    def live(self):\n        print('<b>hi</b>')\n"
DRAFT, OWN = "Changed, and not run yet.", "This code is in the ocean."


class CodePage(OceanPage):
    def __init__(self, page, server, path="/ocean"):
        super().__init__(page, server, path)
        self.editor, self.error = self.field("Species code"), page.locator("#code-error")
        self.marked = page.locator(".at-fault")

    def runs(self, code):
        self.editor.fill(code)
        self.editor.press("Control+Enter")

    def holds(self, code, state):
        expect(self.editor).to_have_value(code)
        expect(self.page.locator("#code-state")).to_have_text(state)


@pytest.fixture
def ocean(page, server):
    ocean = CodePage(page, server)
    ocean.click("Pause", "Code")
    return ocean


def test_a_newcomer_changes_a_line_of_a_preset(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    ocean, epidemic = CodePage(page, server), examples()["epidemic"].code
    assert not [url for url in asked if "prism" in url or url.endswith("/sandbox")]
    ocean.click("Presets", "Open Epidemic")
    expect(ocean.legend).to_contain_text("Cod")
    ocean.click("Code")
    ocean.holds(epidemic, OWN)
    ocean.editor.fill(changed := epidemic.replace("0.35", "0.9"))
    ocean.button("Run code").dblclick()
    ocean.holds(changed, OWN)
    assert ocean.read(lambda world: world.simulation.scenario.value_of("cod.contagion")) == 0.9
    ocean.click("Undo")
    ocean.holds(epidemic, OWN)


def test_errors_mark_their_lines_and_a_mended_ocean_plays_on(page, ocean, axe):
    ocean.runs(COD.replace("):", ")"))
    expect(ocean.marked).to_have_text("class Cod(Prey)")
    expect(ocean.error).to_contain_text("Line 4: This line needs a colon")
    ocean.editor.fill(COD)
    expect(ocean.marked).to_have_count(0)
    ocean.click("Play")
    ocean.runs(COD + LIVE + "        self.agee\n")
    expect(ocean.marked).to_have_text("self.agee")
    ocean.is_paused()
    expect(ocean.field("Printed")).to_have_text("<b>hi</b>")
    expect(page.locator(".toast")).to_have_count(0)
    assert axe(page) == []
    ocean.click("Code", "Show me")
    expect(page.locator("#code-news")).to_be_hidden()
    ocean.runs(COD)
    ocean.is_playing()
    expect(ocean.error).to_be_empty()


def test_a_draft_outlasts_a_reload_a_lost_request_and_a_preset(page, ocean):
    ocean.editor.fill(COD)
    page.route("**/code?*", lambda route: route.abort(), times=1)
    ocean.click("Run code")
    expect(ocean.error).to_contain_text("Your text is kept")
    page.reload()
    ocean.click("Presets", "Open Seasons")
    expect(page.locator("#about-title")).to_contain_text("Seasons")
    ocean.click("Code")
    ocean.holds(COD, DRAFT)
    page.get_by_role("button", name="Back to the ocean").click()
    ocean.holds(examples()["seasons"].code, OWN)
    ocean.click("Bring them back")
    ocean.holds(COD, DRAFT)


def test_an_old_refusal_does_not_hide_why_the_ocean_has_stopped(page, ocean):
    ocean.runs(code := COD + LIVE + "        self.agee\n")
    ocean.holds(code, OWN)
    page.route("**/code?*", lambda route: route.abort(), times=1)
    ocean.click("Run code")
    expect(ocean.error).to_contain_text("Your text is kept")
    ocean.click("Step")
    expect(ocean.marked).to_have_text("self.agee")


def test_a_watcher_sees_a_refused_text_until_its_owner_gives_it_up(ocean):
    ocean.runs("x = = 1")
    until(lambda: ocean.read(lambda world: world.code_error))
    ocean.click("Back to the example")
    until(lambda: ocean.read(lambda world: world.setup()["refusedCode"] is None))


def test_typing_and_undo_wait_their_turn_on_a_slow_server(page, server):
    slow, ocean = SlowServer(page), CodePage(page, server)
    ocean.click("Pause", "Code")
    with slow.waiting():
        ocean.runs(COD)
        ocean.editor.fill(COD + "# more")
    expect(ocean.legend).to_contain_text("Cod")
    ocean.holds(COD + "# more", DRAFT)
    with slow.waiting():
        ocean.click("Run code", "Undo")
    expect(ocean.button("Redo")).to_be_enabled()
    assert ocean.read(lambda world: world.simulation.scenario.code) == COD


def test_the_keyboard_indents_passes_through_and_sets_off_no_shortcut(page, ocean):
    expect(ocean.editor).to_have_value(FIRST_CODE)
    ocean.editor.focus()
    page.keyboard.press("Tab")
    expect(ocean.button("Run code")).to_be_focused()
    ocean.editor.fill("")
    steps = ocean.steps.inner_text()
    page.keyboard.type("if g.d:\ne, f\n")
    page.keyboard.press("Tab")
    page.keyboard.type("x")
    expect(ocean.editor).to_have_value("if g.d:\n    e, f\n        x")
    page.keyboard.press("Escape")
    expect(ocean.button("Run code")).to_be_focused()
    expect(ocean.steps).to_have_text(steps)


def test_a_file_comes_and_goes_and_a_watcher_reads_it(page, server, ocean):
    content = COD.replace("\n", "\r\n").encode()
    ocean.click("Code")
    ocean.field("Scenario file").set_input_files(
        {"name": "cod.py", "mimeType": "text/plain", "buffer": content}
    )
    ocean.holds(COD, OWN)
    ocean.field("Name of this world").fill("My cod")
    file = ocean.download("Download as a Python file")
    assert (file.suggested_filename, file.path().read_text()) == ("My-cod.py", COD)
    for _ in (phone := Phone(ocean)).turn_through([(390, 760), (780, 360)]):
        expect(ocean.button("Run code")).to_be_in_viewport(ratio=1)
        assert phone.world_share >= 1 / 3
    watcher = CodePage(page, server, f"/watch/{page.url.rpartition('/')[2]}")
    watcher.click("Code")
    watcher.holds(COD, OWN)
    expect(watcher.editor).not_to_be_editable()
    expect(watcher.button("Run code")).to_be_hidden()
