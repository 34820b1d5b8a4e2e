"""A lesson on a pupil's laptop: room for the sea, and only the controls that it speaks of."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.browser.phone import Phone
from tests.browser.world_page import WorldPage
from tests.serving import until
from tests.webapp.classes.school import Pupil, Teacher, new_lesson
from webapp.lessons.built_in import built_in

OCEAN_LESSONS = ["tour", "predator-and-prey", "natural-selection", "writing-a-species"]
# A control counts if any part of it is in the window, at the worst place in the lesson.
MOST_IN_SIGHT = """() => {
    const lesson = document.querySelector(".lesson"), frame = lesson.getBoundingClientRect();
    const kinds = "a, button, input, select, textarea, summary, [contenteditable]";
    const shown = [...document.querySelectorAll(kinds)].filter((each) => each.checkVisibility());
    const isInSight = (control) => {
        const { top, bottom } = control.getBoundingClientRect();
        return !lesson.contains(control) || (bottom > frame.top && top < frame.bottom);
    };
    let most = 0;
    for (let top = 0; top < lesson.scrollHeight; top += 10) {
        lesson.scrollTop = top;
        most = Math.max(most, shown.filter(isInSight).length);
    }
    return most;
}"""
OWN_LESSON = """# Ponds

```toml
title = "A pond"
seed = 7
width = 20
height = 12
[species.prey]
count = 40
[species.predator]
count = 5
```

1. Change the **predators’ lifespan**, raise the **Speed**, and look at **Charts**.
2. Who **breeds every** so often? Set the **prey count**.
"""  # noqa: RUF001

pytestmark = pytest.mark.browser_context_args(viewport={"width": 1366, "height": 657})


def act_as(visitor, page, server):
    cookies = visitor.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])


def check_room(ocean):
    """With each of the lesson's oceans open, since they have different sliders and lines."""
    for button in ocean.page.locator(".steps > button.prepared").all():
        button.click()
        expect(button).not_to_contain_class("working")
        ocean.go_to(1)
        assert ocean.page.evaluate(MOST_IN_SIGHT) <= 32
        assert Phone(ocean).world_share >= 0.4
        Phone(ocean).plot_grows_to(110)
    ocean.go_to(1001)
    assert ocean.page.evaluate(MOST_IN_SIGHT) <= 32


@pytest.mark.parametrize("slug", OCEAN_LESSONS)
def test_the_sea_and_the_plot_have_room_and_the_controls_are_few(slug, page, server):
    check_room(OceanPage(page, server, f"/lessons/{slug}/ocean"))


@pytest.mark.parametrize("slug", ["tour", "life-rules"])
def test_a_lesson_in_life_has_as_few_controls(slug, page, server):
    life = WorldPage(page, server, f"/lessons/{slug}", "Life board", "Generation")
    life.go_to(1)
    assert page.evaluate(MOST_IN_SIGHT) <= 32
    assert life.button("Fit").bounding_box()["x"] > 1300
    life.click("All controls")
    for name in "Select", "Mirror", "Trails", "Zoom in":
        expect(life.button(name)).to_be_visible()


def test_a_pupil_in_a_class_has_as_much_room(page, server):
    teacher = Teacher(server.visitor(), lesson="natural-selection")
    teacher.switch("shows_answers", True)
    pupil = Pupil(server.visitor(), teacher.code, "Bartholomew")
    act_as(pupil.visitor, page, server)
    check_room(OceanPage(page, server, f"/ocean/{pupil.world}"))


def test_a_teachers_lesson_shows_what_it_names_in_bold(page, server, axe):
    author = server.visitor()
    slug = new_lesson(author, OWN_LESSON)
    act_as(author, page, server)
    ocean = OceanPage(page, server, f"/lessons/{slug}")
    sliders = page.get_by_role("slider")
    names = ["Predator lifespan", "Prey breed every", "Predator breed every", None]
    until(lambda: [each.get_attribute("aria-label") for each in sliders.all()] == names)
    expect(ocean.button("Charts")).to_be_visible()
    expect(ocean.button("File")).to_be_hidden()
    assert axe(page) == []

    sliders.first.fill("77")
    ocean.click("Species")
    lifespans = page.get_by_role("slider", name="Predator lifespan")
    expect(lifespans.first).to_have_value("77")
    ocean.click("Undo")
    expect(lifespans.last).to_have_value("40")

    page.locator(".lesson").get_by_label("Prey count").fill("9")
    ocean.click("Restart")
    expect(ocean.legend).to_contain_text("Prey 9")
    ocean.click("Undo")
    expect(page.locator(".lesson").get_by_label("Prey count")).to_have_value("40")

    ocean.click("All controls")
    page.reload()
    for name in "File", "Paint", "Clear":
        expect(ocean.button(name)).to_be_visible()


def test_a_sideways_phone_shows_the_verdict_that_a_lesson_asks_about(page, server):
    page.set_viewport_size({"width": 844, "height": 390})
    OceanPage(page, server, "/lessons/natural-selection")
    expect(page.get_by_text("No verdict yet.")).to_be_in_viewport(ratio=1)


def test_a_lessons_code_is_whole_and_can_be_copied(page, server):
    ocean = OceanPage(page, server, "/lessons/writing-a-species")
    source = built_in("writing-a-species").source
    ocean.button("Copy this code").last.click()
    ocean.says("The code is copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == re.findall(r"```python\n(.*?)```", source, re.DOTALL)[-1]
    assert page.locator(".lesson pre").last.evaluate("it => it.scrollWidth <= it.clientWidth")
