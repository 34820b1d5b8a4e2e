import re

import pytest

from webapp.bundled import LESSONS
from webapp.lessons.built_in import SLUGS, built_in


def test_the_home_page_leads_to_every_lesson_and_each_has_a_sheet(server):
    visitor = server.visitor()
    slugs = re.findall(r'href="/lessons/([\w-]+)"', visitor.get("/").text)
    assert sorted(slugs) == sorted(path.stem for path in LESSONS.iterdir()) == sorted(SLUGS)
    for slug in slugs:
        page, lesson = visitor.get(f"/lessons/{slug}").text, built_in(slug)
        assert page.count('<form class="answer">') == lesson.source.count("<details>") > 1
        assert not lesson.mistakes
        assert ".png" not in page.partition('class="stack steps"')[2]
        first_answer = lesson.questions[0].answer_html
        assert first_answer not in visitor.get(f"/lessons/{slug}/sheet").text
        assert first_answer in visitor.get(f"/lessons/{slug}/sheet?answers").text


def test_a_lessons_link_leads_back_to_each_pupils_own_world(server):
    ann, bob = server.visitor(), server.visitor()
    first, again = ann.get("/lessons/tour"), ann.get("/lessons/tour")
    assert first.url == again.url != bob.get("/lessons/tour").url
    others = ann.get("/lessons/tour?fresh"), ann.get("/lessons/tour/ocean")
    assert len({first.url, *(page.url for page in others)}) == 3


def test_its_steps_go_with_a_handout_and_a_copy(server):
    teacher = server.visitor()
    world = teacher.open("/lessons/life-rules").id
    for way in "handout", "copy":
        address = teacher.post(f"/api/items/{world}/{way}").json()["address"]
        assert "Five cells that will not settle" in server.visitor().get(address).text
    assert "lesson-panel" not in teacher.get("/life").text


@pytest.mark.parametrize("path", ["nothing", "life-rules/ocean", "..%2Flife/sheet"])
def test_there_are_no_others(server, path):
    assert server.visitor().get(f"/lessons/{path}").status_code == 404
