from playwright.sync_api import expect

from tests.browser.life_page import LifePage


def test_worlds_are_renamed_duplicated_deleted_and_opened(life, axe):
    life.tap((0, 0))
    life.shows((0, 0))
    page = life.page
    page.get_by_role("link", name="Tidelife").click()
    life.click("Rename")
    life.field("Name").fill("<i>One</i> cell")
    life.click("Save", "Duplicate")
    cards = page.get_by_role("listitem")
    copy = cards.filter(has=page.get_by_role("heading", name="<i>One</i> cell (copy)"))
    copy.get_by_role("button", name="Delete").click()
    expect(cards).to_have_count(1)
    assert axe(page) == []
    life.click("Undo")
    expect(cards).to_have_count(2)

    page.context.clear_cookies()
    page.reload()
    cards.first.get_by_role("link", name="Open").click()
    expect(life.population).to_have_text("1")
    life.click("Step")
    expect(life.population).to_have_text("0")


def test_a_watcher_follows_along_and_makes_a_copy(life, server, new_context, axe):
    life.click("Share")
    link = life.field("Watch link").input_value()
    life.press("Escape")
    watcher = LifePage(new_context().new_page(), server, link.removeprefix(server.url))
    life.tap((0, 0))
    expect(watcher.population).to_have_text("1")
    expect(watcher.button("Clear")).to_be_hidden()
    assert axe(watcher.page) == []
    watcher.click("Make my own copy", "Clear")
    expect(watcher.population).to_have_text("0")
    life.shows((0, 0))


def test_a_handout_link_gives_a_fresh_copy(life, server, new_context):
    life.tap((0, 0))
    life.shows((0, 0))
    life.click("Share", "Make handout link")
    expect(life.page.get_by_text("Copied the link")).to_be_visible()
    link = life.page.evaluate("navigator.clipboard.readText()")
    pupil = LifePage(new_context().new_page(), server, link.removeprefix(server.url))
    expect(pupil.population).to_have_text("1")
    pupil.blank()
    life.shows((0, 0))


def test_a_handout_link_opened_again_offers_the_earlier_copy_or_a_fresh_one(life, server, axe):
    page = life.page
    life.click("Share", "Make handout link")
    life.says("Copied the link")
    link = life.field("Handout link").input_value().removeprefix(server.url)
    LifePage(page, server, link).blank().tap((0, 0))
    life.shows((0, 0))
    page.goto(server.url + link)
    assert axe(page) == []
    page.get_by_role("link", name="Continue").click()
    expect(page.get_by_text("your earlier copy")).to_have_count(0)
    expect(life.population).to_have_text("1")
    page.goto(server.url + link)
    page.get_by_role("link", name="Start a fresh copy").dblclick()
    expect(life.population).to_have_text("0")
    assert sum(bool(item.from_handout) for item in server.services.storage.items(None)) == 2


def test_a_deleted_world_shows_at_once_under_recently_deleted_and_is_restored(life, axe):
    page = life.page
    page.get_by_role("link", name="Tidelife").click()
    life.click("Delete")
    expect(page.get_by_role("link", name="Life", exact=True)).to_have_attribute("href", "/life")
    page.get_by_text("Recently deleted").click()
    assert axe(page) == []
    life.click("Restore")
    expect(page.get_by_role("link", name="Open")).to_have_count(1)
    expect(page.get_by_text("Recently deleted")).to_be_hidden()
