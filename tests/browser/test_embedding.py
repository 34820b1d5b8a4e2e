"""A course page on a second loopback origin, which is another site to the browser."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from tests.browser.life_page import LifePage
from tests.browser.ocean_page import OceanPage
from tests.serving import until

NO_STORAGE = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("Third-party cookies are blocked", "SecurityError"); },
});"""


@contextmanager
def course_site():
    def application(environ, start_response):
        return Response(site.html, mimetype="text/html")(environ, start_response)

    site = make_server("127.0.0.1", 0, application, threaded=True)
    site.url = f"http://localhost:{site.port}"
    threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
    yield site
    site.shutdown()


@pytest.fixture
def course():
    with course_site() as site:
        yield site


@pytest.fixture
def server(serve, course):
    return serve(allow_frame=[course.url])


def test_a_reader_plays_with_a_copy_and_needs_no_cookie(page, server, course, new_context, axe):
    ocean = OceanPage(page, server).seeded()
    ocean.field("Name of this world").fill('Our "sea" <b>')
    ocean.click("Share", "Copy embed code")
    ocean.says("Copied the embed code")
    course.html = page.evaluate("navigator.clipboard.readText()")
    (context := new_context()).add_init_script(NO_STORAGE)
    (reader := context.new_page()).on("pageerror", pytest.fail)
    reader.goto(course.url)
    frame = reader.get_by_title('Our "sea" <b>').content_frame
    slider, steps = (
        frame.get_by_label("Predator starve after"),
        frame.get_by_label("Steps", exact=True),
    )
    expect(steps).to_have_text("0")
    slider.fill("9")
    frame.get_by_role("button", name="Play").click()
    expect(steps).not_to_have_text("0")
    expect(slider).to_have_value("9")
    expect(ocean.steps).to_have_text("0")
    expect(ocean.field("Predator starve after")).to_have_value("5")
    frame.get_by_role("button", name="Restart").click()
    expect(slider).to_have_value("5")
    assert context.cookies() == []
    until(lambda: len(server.services.runs) == 2)
    reader.goto(reader.frames[1].url)
    expect(reader.get_by_label("Steps", exact=True)).to_have_text("0")
    assert axe(reader) == []


def test_a_copy_that_loses_its_connection_says_that_it_starts_again(page, server):
    world = LifePage(page, server).page.url.rpartition("/")[2]
    sockets = []
    page.route_web_socket("**/socket.io/**", lambda it: sockets.append(it.connect_to_server()))
    copy = LifePage(page, server, f"/embed/{world}")
    sockets[0].close()
    copy.says("this copy has started again")


def test_no_other_site_may_frame_it_and_no_other_page_can_be_framed(
    page, server, course, new_context, axe
):
    life = LifePage(page, server).blank()
    life.click("Share", "Make handout link")
    life.says("as that handout link has it")
    snippet, reader = life.field("Embed code").input_value(), new_context().new_page()
    assert life.field("Handout link").input_value().rpartition("/")[2] in snippet

    def frames_that_load(site):
        site.html = (
            f'{snippet}<iframe src="{page.url}"></iframe><iframe src="{server.url}"></iframe>'
        )
        reader.goto(site.url)
        until(
            lambda: (
                reader.evaluate("1")
                and all(it.url.strip() not in ("", "about:blank") for it in reader.frames)
            )
        )
        return [frame.locator("main").count() for frame in reader.frames[1:]]

    with course_site() as stranger:
        assert frames_that_load(stranger) == [0, 0, 0]
    course.html = snippet
    reader.goto(course.url)
    frame = reader.frame_locator("iframe")
    expect(frame.get_by_label("Population", exact=True)).to_have_text("0")
    frame.get_by_label("Life board").click()
    expect(frame.get_by_label("Population", exact=True)).to_have_text("1")
    assert sum(frames_that_load(course)[1:]) == 0
    reader.goto(f"{server.url}/embed/{page.url.rpartition('/')[2]}")
    expect(reader.get_by_label("Population", exact=True)).to_have_text("0")
    assert axe(reader) == []
