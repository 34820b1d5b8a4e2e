"""Every page, while the browser translates it as Chrome does: by replacing its text nodes."""

import re

import pytest
from playwright.sync_api import expect

from tests.held_executor import HeldExecutor
from tests.webapp.classes.school import LESSON

# Each text node becomes «ITS WORDS» in two fonts. A fault is code that would be translated, or a
# translation that the page keeps replacing by the same English, so that it flickers.
TRANSLATOR = """addEventListener("DOMContentLoaded", () => {
    const originals = new WeakMap();
    const translate = (node) => {
        const [parent, words] = [node.parentElement, node.data];
        if (!words.trim() || !parent?.translate || parent.closest("font, script, textarea")) return;
        if (parent.closest("code, pre, kbd, output, .code-editor")) reportFault(`code: ${words}`);
        if (parent.matches("option:not([value])")) reportFault(`no value: ${words}`);
        if (parent.childNodes.length === 1) {
            const [before, times] = originals.get(parent) ?? [];
            if (before === words && times > 1) reportFault(`written again: ${words}`);
            originals.set(parent, [words, before === words ? times + 1 : 1]);
        }
        const [outer, inner] = [0, 1].map(() => document.createElement("font"));
        inner.append(`«${words.toUpperCase()}»`);
        outer.append(inner);
        node.replaceWith(outer);
    };
    const translateAll = (root) => {
        const [walker, nodes] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        (root instanceof Text ? [root] : nodes).forEach(translate);
    };
    new MutationObserver((changes) => {
        for (const { addedNodes, removedNodes, target } of changes) {
            if (removedNodes.length && !target.firstChild) originals.delete(target);
            addedNodes.forEach(translateAll);
        }
    }).observe(document.body, { childList: true, subtree: true });
    translateAll(document.body);
});"""
NOTES = """async () => {
    const [{ JobNote }, { toast, withdraw }] = await Promise.all(
        ["job", "toast"].map((name) => import(`/static/js/${name}.js`)),
    );
    const note = new JobNote("Reading");
    for (const act of [
        () => toast("Twice."),
        () => toast("Twice."),
        () => toast("Said elsewhere."),
        () => withdraw("elsewhere."),
        () => note.show(0.5, "Reading"),
        () => {},
    ]) await new Promise(requestAnimationFrame).then(act);
    return [...document.querySelectorAll(".toast > span")].map((words) => words.textContent);
}"""


@pytest.fixture
def server(serve):
    executor = HeldExecutor()
    executor.let_through()
    return serve(shared=True, executor=executor)


@pytest.fixture
def page(page):
    faults = set()
    page.expose_function("reportFault", lambda fault: faults.add(fault))
    page.add_init_script(TRANSLATOR)
    yield page
    assert not faults


def translated(words):
    return re.compile(rf"^\s*«?\s*{words}\s*»?\s*$", re.IGNORECASE)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=translated(name)).first.click()


def labelled(page, name):
    return page.get_by_label(translated(name))


def open_every_panel(page):
    for button in page.locator(".bar button[aria-expanded=false]:visible").element_handles():
        button.click()
        press(page, "Step")


def test_the_worlds_and_the_home_page(page, server):
    page.goto(f"{server.url}/life")
    press(page, "Clear", "Patterns")
    labelled(page, "Search patterns").fill("gosper glider")
    press(page, "Open Gosper glider gun")
    expect(labelled(page, "Population")).to_have_text("36")
    open_every_panel(page)

    page.goto(f"{server.url}/ocean")
    press(page, "Pause", "Restart")
    open_every_panel(page)
    press(page, "Code")
    expect(page.locator(".code-editor")).to_contain_text("class ")

    page.goto(server.url)
    name = page.locator(".item").first.get_attribute("data-name")
    press(page, "Rename")
    expect(page.locator("#new-name")).to_have_value(name)
    press(page, "Close")
    assert page.evaluate(NOTES) == ["«READING… 50%»", "«TWICE.»"]


def test_the_atlas_the_soups_and_an_experiment(page, server):
    page.goto(f"{server.url}/still-lifes?cells=6")
    press(page, "Larger")
    expect(page.get_by_text("«4 STILL LIFES OF 7 CELLS»")).to_be_visible()

    page.goto(f"{server.url}/soups")
    page.locator("#count").fill("20")
    press(page, "Search")
    expect(page.locator("#commonest code").first).to_have_text(re.compile("^x[sp]"))

    page.goto(f"{server.url}/experiments")
    page.locator("#base").select_option("preset:classroom")
    page.locator("#down").select_option("")
    for field, value in {"#across-to": "4", "#runs": "1", "#steps": "5"}.items():
        page.locator(field).fill(value)
    press(page, "Run the experiment")
    page.locator(".tile").first.click()
    expect(page.locator("#setting-runs")).to_contain_text("WATCH")


def test_a_lesson_and_its_class(page, server):
    page.goto(f"{server.url}/lessons/writing-a-species/sheet")
    expect(page.locator("pre").first).to_contain_text("class ")
    lesson = page.request.post(f"{server.url}/api/lessons", data=LESSON).json()
    page.goto(server.url + lesson["address"])
    expect(page.locator("#preview")).to_contain_text("PONDS")
    press(page, "Share", "Start a class")
    code = labelled(page, "Class code").inner_text()
    teaching, cookies = page.url, page.context.cookies()

    page.context.clear_cookies()
    page.goto(f"{server.url}/join/{code}")
    labelled(page, "Your name").fill("Rose")
    press(page, "Join", "Step")
    page.get_by_role("textbox", name="How many prey?").fill("41")
    page.keyboard.press("Enter")
    expect(page.get_by_text("«RIGHT.»")).to_be_visible()

    page.context.add_cookies(cookies)
    page.goto(teaching)
    expect(page.locator(".pupil h2")).to_have_text("Rose")
    press(page, "Pause everyone", "Let everyone go on", "Pool")
    expect(page.locator("#questions")).to_contain_text("HOW MANY PREY?")
