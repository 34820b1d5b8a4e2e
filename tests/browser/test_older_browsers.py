"""Chromium, without what older browsers and pages over plain http lack."""

from playwright.sync_api import expect

from tests.browser.life_page import LifePage

NO_POPOVERS = """for (const name of ["showPopover", "hidePopover", "togglePopover"])
    delete HTMLElement.prototype[name];
addEventListener("DOMContentLoaded", () => document.querySelector("[popover]").popover = null);"""
NO_CLIPBOARD = "delete Navigator.prototype.clipboard; document.execCommand = () => false;"


def test_a_toast_shows_without_popovers(page, server):
    page.add_init_script(NO_POPOVERS)
    life = LifePage(page, server)
    life.click("Share", "Copy watch link")
    expect(page.get_by_text("Copied the link.")).to_be_in_viewport()
    life.click("Dismiss")


def test_what_cannot_be_copied_is_shown_and_is_not_cut(page, server, axe):
    page.add_init_script(NO_CLIPBOARD)
    life = LifePage(page, server).blank()
    life.tap((0, 0), (1, 0))
    life.shows((0, 0), (1, 0))
    life.press("Control+a")
    life.click("Cut")
    assert "2o!" in life.field("Text to copy").input_value()
    assert axe(page) == []
    life.click("Done", "Share", "Copy watch link")
    expect(life.field("Text to copy")).to_have_value(life.field("Watch link").input_value())
    life.click("Done")
    expect(page.get_by_text("Copied the")).to_have_count(0)
    life.shows((0, 0), (1, 0))
