"""A double click does one thing once, except where each click is meant to count."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import until
from webapp.storage import Content

GAP = 0.15  # seconds between the clicks


def centre_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def click_twice(page, first, second=None, between=lambda: None, gap=GAP):
    """The clicks are stamped `gap` apart, however long a busy machine takes over `between`."""
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000

    def click(point, timestamp):
        for type in "mousePressed", "mouseReleased":
            event = {"type": type, "button": "left", "clickCount": 1, "timestamp": timestamp}
            session.send("Input.dispatchMouseEvent", event | point)

    click(first, start)
    between()
    click(second or first, start + gap)


@pytest.fixture(params=["at once", "after the first click has taken effect"])
def double_click(request):
    def act(control, has_happened):
        if request.param == "at once":
            control.dblclick()
        else:
            click_twice(control.page, centre_of(control), between=has_happened)
        has_happened()

    return act


@pytest.fixture
def home(page, server):
    for name in "abc":
        server.services.storage.create("life", "someone", name, Content())
    page.goto(server.url)
    return page


@pytest.fixture
def posts(page):
    """The last word of each POST so far. Asking for them makes a round trip, so none is late."""
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))

    def so_far():
        page.evaluate("fetch('/static/logo.svg').then(() => {})")
        return [url.partition("?")[0].rpartition("/")[2] for url in sent]

    return so_far


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def is_ready(page):
    expect(page.get_by_label("Generation", exact=True)).to_have_text(re.compile(r"\d"))


def cards(page, count):
    return lambda: expect(page.locator(".item")).to_have_count(count)


@pytest.mark.parametrize(
    ("name", "post", "left"), [("Delete", "delete", 2), ("Duplicate", "copy", 4)]
)
def test_a_card_is_deleted_or_duplicated_once(home, double_click, posts, name, post, left):
    double_click(button(home, name), cards(home, left))
    assert posts() == [post]


def test_one_world_is_restored(home, server, double_click, posts):
    home.set_viewport_size({"width": 1440, "height": 1400})  # so that nothing scrolls
    for item in server.services.storage.items(None)[1:]:
        server.services.storage.delete(item)
    home.reload()
    home.get_by_text("Recently deleted").click()
    double_click(button(home, "Restore"), cards(home, 2))
    assert posts() == ["restore"]


def test_a_double_tap_with_an_unsteady_finger_deletes_one_world(home, server, new_context):
    phone = new_context(has_touch=True).new_page()
    phone.goto(server.url)
    session, start = phone.context.new_cdp_session(phone), phone.evaluate("Date.now()") / 1000
    point = centre_of(button(phone, "Delete"))
    for delay, slip in (0, 0), (GAP, 9):
        for type, touches in ("touchStart", [point | {"x": point["x"] + slip}]), ("touchEnd", []):
            event = {"type": type, "touchPoints": touches, "timestamp": start + delay}
            session.send("Input.dispatchTouchEvent", event)
        cards(phone, 2)()
    button(phone, "Undo").press("Enter")
    cards(phone, 3)()
    assert server.services.storage.items(None, deleted=True) == []


def test_a_later_click_at_the_same_place_deletes_the_next_card(home):
    click_twice(home, centre_of(button(home, "Delete")), between=cards(home, 2), gap=0.6)
    cards(home, 1)()


def test_a_control_rests_until_a_slow_server_has_answered(home, posts):
    held = []
    home.route("**/copy", lambda route: held.append(route))
    for _ in range(3):
        button(home, "Duplicate").press("Enter")
    assert posts() == ["copy"]
    held[0].abort()
    expect(home.get_by_role("alert")).to_contain_text("cannot be reached")
    home.unroute("**/copy")
    button(home, "Duplicate").press("Enter")
    cards(home, 4)()


def test_a_door_makes_one_world(page, server, double_click):
    page.goto(server.url)
    double_click(page.get_by_role("link", name="Conway's Life"), lambda: is_ready(page))
    assert len(server.services.storage.items(None)) == 1


def test_the_second_click_does_not_draw_on_the_page_that_the_first_opened(page, server):
    page.goto(f"{server.url}/still-lifes?cells=4&text=block")
    click_twice(page, centre_of(page.locator(".tile")), between=lambda: is_ready(page))
    page.mouse.click(100, 300)
    expect(page.get_by_label("Population", exact=True)).not_to_have_text("4")
    button(page, "Undo").click()
    expect(page.get_by_label("Population", exact=True)).to_have_text("4")


def test_place_draws_no_stray_cell(life, double_click):
    life.paste("2o$2o!")
    expect(life.button("Place")).to_be_visible()
    double_click(life.button("Place"), lambda: expect(life.population).to_have_text("4"))
    life.tap((-9, -9))
    until(lambda: life.board[-9, -9] and life.board.count() > 4)
    assert life.board.count() == 5


def test_one_handout_is_made(life, double_click, posts):
    life.click("Share")
    double_click(life.button("Make handout link"), lambda: life.says("Copied the link"))
    assert posts() == ["handout"]


def test_a_watcher_makes_one_copy(life, server, double_click, posts):
    life.page.goto(life.page.url.replace("/life/", "/watch/"))
    is_ready(life.page)
    double_click(life.button("Make my own copy"), lambda: life.page.wait_for_url("**/life/*"))
    assert posts() == ["copy"]


def test_step_counts_every_click(life):
    life.button("Step").dblclick()
    click_twice(life.page, centre_of(life.button("Step")))
    expect(life.generation).to_have_text("4")


def test_zoom_counts_every_click(life):
    life.button("Zoom in").dblclick()
    life.click("Zoom out")
    life.press("-")
    life.tap((9, 9))
    life.shows((9, 9))


def test_fast_clicks_on_the_board_and_on_another_control_all_count(life):
    cell = dict(zip("xy", life.point(0, 0), strict=True))
    click_twice(life.page, cell, between=lambda: life.shows((0, 0)))
    life.shows()
    click_twice(life.page, centre_of(life.button("Step")), cell)
    life.shows((0, 0))


def test_the_atlas_steps_two_sizes_even_through_one_that_is_unsearched(page, server):
    page.goto(f"{server.url}/still-lifes?cells=17")
    expect(button(page, "Start the search")).to_be_visible()
    button(page, "Larger").dblclick()
    expect(page.get_by_label("Live cells")).to_have_value("19")
