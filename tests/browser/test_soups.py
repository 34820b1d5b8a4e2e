import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_census import MARKED
from tests.held_executor import HeldExecutor
from tests.serving import until


@pytest.fixture
def executor():
    return HeldExecutor()


@pytest.fixture
def server(serve, executor):
    return serve(executor=executor)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_search_grows_stops_resumes_and_opens_a_find(page, server, executor, axe):
    page.goto(f"{server.url}/soups")
    page.get_by_label("Root").fill("k_tide")
    page.get_by_label("Soups", exact=True).fill("2500")
    button(page, "Search").dblclick()
    executor.let_through(1)
    expect(page.get_by_text("2,000 of 2,500 soups").first).to_be_visible()
    assert len(server.services.storage.items(None)) == 1
    tally = page.get_by_role("region", name="Tally").get_by_role("link")
    expect(tally.first).to_have_text(re.compile("Block.*13,851.*6.93 a soup"))
    button(page, "Cancel").click()
    expect(page.get_by_text("Stopped after 2,000 of 2,500 soups")).to_be_visible()
    page.reload()
    executor.let_through()
    button(page, "Resume").dblclick()
    expect(page.get_by_text("2,500 soups left")).to_be_visible()
    expect(page.get_by_role("region", name="Longest-lived").get_by_role("link")).to_have_count(10)
    assert axe(page) == []
    page.get_by_role("region", name="Rarest finds").get_by_text("Bi-pond").click()
    expect(page).to_have_title(re.compile("Soup k_tide1641"))
    expect(page.get_by_text("Bi-pond: marked")).to_be_visible()
    assert page.locator(".soup-find").evaluate("bar => bar.scrollWidth <= bar.clientWidth")
    canvas = page.get_by_label("Life board", exact=True)
    until(lambda: canvas.evaluate(MARKED))
    button(page, "Go to the soup's start").dblclick()
    expect(page.get_by_label("Generation", exact=True)).to_have_text("0")
    page.reload()
    button(page, "Go to the find").click()
    until(lambda: canvas.evaluate(MARKED))
    button(page, "Clear").click()
    until(lambda: not canvas.evaluate(MARKED))
    button(page, "Undo").click()
    until(lambda: canvas.evaluate(MARKED))


def test_a_deleted_search_says_so_until_it_is_restored(page, server):
    page.clock.install()
    page.goto(f"{server.url}/soups")
    button(page, "Search").click()
    expect(button(page, "Cancel")).to_be_visible()
    item = f"{server.url}/api/items/{page.url.rpartition('/')[2]}"
    page.request.post(f"{item}/delete")
    expect(warning := page.get_by_text("It may have been deleted")).to_be_visible()
    page.clock.fast_forward("01:00")
    assert warning.is_visible()
    page.request.post(f"{item}/restore")
    page.clock.fast_forward("00:03")
    expect(button(page, "Resume")).to_be_visible()
    expect(warning).to_have_count(0)


def test_a_bad_rule_is_told_beside_the_form(page, server):
    page.goto(f"{server.url}/soups")
    page.get_by_label("Rule").fill("B9/S")
    button(page, "Search").click()
    expect(page.locator("#plan-problem")).to_have_text(re.compile(r"^[A-Z].*8 neighbours\.$"))


def test_a_search_that_explodes_is_named_by_its_rule_and_not_offered_to_resume(
    page, server, executor
):
    executor.let_through()
    page.goto(f"{server.url}/soups")
    page.get_by_label("Root").fill("x")
    page.get_by_label("Rule").fill("B2/S")
    button(page, "Search").click()
    expect(page.locator("#job-problem")).to_contain_text("Soups explode in B2/S")
    expect(page.locator("#resume")).to_be_hidden()
    expect(page).to_have_title(re.compile("Soups of x, B2/S"))
    page.go_back()
    expect(page.get_by_label("Root")).to_have_value("x")
    expect(page.get_by_label("Rule")).to_have_value("B2/S")
