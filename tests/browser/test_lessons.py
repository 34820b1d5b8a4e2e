from playwright.sync_api import expect

from tests.browser.life_page import LifePage
from tests.browser.ocean_page import OceanPage
from tests.browser.phone import Phone
from tests.browser.slow_server import SlowServer
from tests.serving import until


def test_the_tour_stays_beside_its_worlds_and_checks_an_answer(page, server, axe):
    page.goto(server.url)
    life = LifePage(page, server, page.get_by_role("link", name="tour").get_attribute("href"))
    expect(life.population).to_have_text("3")
    life.click("Play")
    life.button("Open “Glider”").dblclick()
    expect(life.population).to_have_text("5")
    life.is_paused()
    life.click("Identify")
    life.says("c/4 diagonal")
    field, answer = page.get_by_label("shape again?"), page.get_by_text("along the diagonal")
    for guess, verdict in ("four", "Give a number."), ("3", "Not yet."), (" 4 ", "Right."):
        expect(answer).to_be_hidden()
        field.fill(guess)
        field.press("Enter")
        expect(page.get_by_text(verdict, exact=True)).to_be_visible()
    expect(answer).to_be_visible()
    assert axe(page) == []

    panel = page.locator(".lesson")
    page.get_by_label("end up worse off?").fill("Half a thought")
    heading = page.get_by_role("heading", name="Ask what it is")
    heading.evaluate("heading => heading.scrollIntoView()")
    world = page.url.split("/")[-1]
    until(lambda: server.services.storage.progress.of(world).place == 5)
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(field).to_have_value("4")
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    expect(page.get_by_label("end up worse off?")).to_have_value("Half a thought")
    assert abs(heading.bounding_box()["y"] - panel.bounding_box()["y"]) < 2
    page.get_by_role("link", name="Go on in the Ocean").click()
    expect(life.button("Open “The ocean”").first).to_be_in_viewport()
    expect(page.get_by_role("slider", name="Predator starve after")).to_be_visible()
    page.get_by_role("link", name="the worksheet").click()
    expect(page.get_by_role("heading", name="Worksheet")).to_be_visible()
    assert axe(page) == []


def test_a_jump_waits_for_the_world_that_is_being_opened(page, server):
    slow, ocean = SlowServer(page), OceanPage(page, server, "/lessons/predator-and-prey")
    with slow.waiting():
        ocean.button("Open “Prey and predators”").first.click()
        ocean.type_time("30")
    expect(ocean.legend).to_contain_text("Predator")
    expect(ocean.clock).to_have_text("30")
    until(lambda: ocean.read(lambda world: world.time) == 30)


def test_on_a_phone_a_lesson_takes_turns_with_the_other_panels(page, server, axe):
    ocean = OceanPage(page, server, "/lessons/writing-a-species")
    lesson, species = page.locator(".lesson"), page.locator("#species-panel")
    ocean.click("Species")
    assert axe(page) == []
    for _ in (phone := Phone(ocean)).turn_through([(390, 720), (844, 390)]):
        assert lesson.is_visible() != species.is_visible()
        for name in "Presets", "Lesson":
            ocean.click(name)
            expect(page.locator(".panel:visible")).to_have_count(1)
        assert phone.world_share >= 1 / 4
        expect(page.locator("#chart")).to_be_in_viewport(ratio=0.99)
    ocean.click("Open “Sardines”")
    expect(ocean.legend).to_contain_text("Sardine")
    expect(lesson).to_be_visible()
