"""A teacher and several pupils, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.serving import PATIENCE
from tests.webapp.classes.school import LESSON

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(serve):
    return serve(shared=True)


@pytest.fixture
def join(server, new_context):
    faults = []

    def join(code, name):
        page = new_context().new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.goto(f"{server.url}/join")
        page.get_by_label("Class code").fill(code.lower())
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join").click()
        expect(page.locator("#curtain")).to_be_hidden()
        return page

    yield join
    assert not faults


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def hand_in(page, question, text, verdict):
    box = page.get_by_role("textbox", name=question)
    box.fill(text)
    box.press("Enter")
    expect(page.locator(".question", has=box).get_by_role("status")).to_have_text(verdict)


def open_as_a_lesson(page, server, text):
    page.goto(server.url)
    file = {"name": "ponds.md", "mimeType": "text/markdown", "buffer": text.encode()}
    expect(page.locator("#deleted")).to_be_hidden()
    with page.expect_file_chooser() as choosing:
        press(page, "Open a lesson file")
    choosing.value.set_files(file)
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Ponds")


def test_a_lesson_is_taught(page, server, join, axe):
    open_as_a_lesson(page, server, LESSON)
    press(page, "Share")
    page.get_by_role("button", name="Start a class").dblclick()
    code = page.get_by_label("Class code").inner_text()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    ann, bob = join(code, "Ann"), join(code, "<i>Bob")
    anns, bobs = (page.get_by_role("listitem").filter(has_text=it) for it in ("Ann", "<i>Bob"))
    press(ann, "Step")
    hand_in(ann, "How many prey?", "41", "Right.")
    hand_in(ann, "Why?", "<b>Because</b>", "Handed in.")
    for guess in "3", "4":
        hand_in(bob, "How many prey?", guess, "Not yet.")
    expect(anns).to_contain_text("Step 1 · All answered")
    expect(bobs).to_contain_text("Stuck: 2 wrong tries at question 1")
    assert "ecret reasons" not in ann.content()
    assert axe(page) == axe(ann) == []

    press(page, "Pause everyone", "Reveal the answers")
    expect(bob.get_by_text("Your teacher has paused the class.")).to_be_visible()
    press(page, "Let everyone go on")
    bob.get_by_text("Answer", exact=True).first.click()
    expect(bob.get_by_text("Secret reasons.").first).to_be_visible()

    press(page, "Pool")
    expect(page.get_by_role("img", name="Dot plot of 4; 41")).to_be_visible()
    expect(page.get_by_text("<b>Because</b>")).to_be_visible()
    expect(page.locator("#runs .run")).to_have_count(2)
    assert axe(page) == []
    with page.expect_download() as download:
        press(page, "Download answers")
    assert "Ann,41,yes,0,<b>Because</b>" in download.value.path().read_text(encoding="utf-8")
    for chart, name in ("dot plot 1", "Dot plot 1"), ("the class's runs", "The class's runs"):
        with page.expect_download():
            press(page, f"Download {chart}", f"{name} as SVG")
    press(page, "Hold back the answers", "Pupils")
    expect(bob.get_by_text("Secret reasons.")).to_have_count(0)

    anns.get_by_role("link").click()
    expect(page.get_by_role("textbox", name="Why?")).to_have_value("<b>Because</b>")
    press(page, "Project")
    expect(page.get_by_text("Ann", exact=True).filter(visible=True)).to_have_count(0)
    expect(page.locator(".panel:visible")).to_have_count(0)
    page.get_by_label("Show the name").check()
    expect(page.get_by_text("Ann", exact=True).filter(visible=True)).to_have_count(1)


def test_a_pupil_changes_devices_and_the_class_is_deleted(page, server, join):
    page.goto(f"{server.url}/lessons/life-rules")
    press(page, "Share", "Start a class")
    code = page.get_by_label("Class code").inner_text()
    old = join(code, "Ann")
    hand_in(old, "after one Step?", "6", "Right.")
    new = join(code, "Ann")
    press(page, "More for Ann")
    page.get_by_label("Joined again as").select_option(label="Ann (2)")
    new.evaluate(SET_HIDDEN, True)
    press(page, "Give the work back")
    expect(page.get_by_text("has their work back")).to_be_visible()
    new.evaluate(SET_HIDDEN, False)
    expect(new.get_by_role("textbox", name="after one Step?")).to_have_value("6")
    expect(old.get_by_text("moved to another device")).to_be_visible()
    press(page, "More for Ann")
    page.get_by_label("Name", exact=True).fill("Anna")
    press(page, "Rename")
    expect(new.get_by_text("Anna", exact=True)).to_be_visible()
    press(page, "Delete the class", "Delete for good")
    expect(page.get_by_role("heading", name="Two small worlds")).to_be_visible()
    expect(new.get_by_role("button", name="Share")).to_be_visible()
    expect(new.get_by_text("Anna", exact=True)).to_have_count(0)


def test_a_lesson_is_copied_edited_and_tried(page, server, axe):
    page.goto(f"{server.url}/lessons/life-rules")
    press(page, "Step")
    expect(page.get_by_label("Population", exact=True)).to_have_text("6")
    press(page, "Copy and edit")
    editor, preview = page.get_by_label("Lesson text"), page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("Checked as a number: 1103")
    page.route("**?revision=*", lambda it: (it.fetch(), it.fulfill(status=504)), times=1)
    editor.fill("# Its answer is lost")
    expect(page.get_by_text("Not saved.")).to_be_visible()
    editor.fill("# درس\n\nنص\n\n<details><summary>كم؟</summary>\n\n**6 ± 1**\n")
    expect(page.get_by_role("button", name="Line 5: This question is not whole")).to_be_visible()
    editor.fill(editor.input_value() + "\n</details>\n")
    page.get_by_role("button", name="Line 1: The lesson needs a prepared world").click()
    press(page, "Add a world", "Put it in")
    expect(preview).to_contain_text("Open “Four in a row”")
    expect(page.get_by_role("list", name="Mistakes")).to_be_empty()
    assert axe(page) == []
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "درس.md"
    assert download.value.path().read_text(encoding="utf-8") == editor.input_value()
    press(page, "Try it")
    expect(page.get_by_label("Population", exact=True)).to_have_text("6")
    hand_in(page, "كم؟", "\u0667", "Right.")
