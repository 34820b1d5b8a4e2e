"""A handout link that is opened more than once."""

import pytest

OFFER = "Start a fresh copy"


@pytest.fixture
def classroom(serve):
    return serve(shared=True)


def hand_out(classroom):
    teacher = classroom.visitor()
    world = teacher.get("/life").url.rpartition("/")[2]
    return teacher.post(f"/api/items/{world}/handout").json()["address"]


def test_a_second_visit_leads_to_the_same_copy_and_offers_a_fresh_one_once(classroom):
    link, pupil = hand_out(classroom), classroom.visitor()
    first, second = pupil.get(link), pupil.get(link)
    assert second.url == first.url
    reloaded = pupil.get(second.url.removeprefix(classroom.url))
    assert [OFFER in page.text for page in (first, second, reloaded)] == [False, True, False]


def test_a_fresh_copy_leaves_the_earlier_one_and_is_where_the_link_then_leads(classroom):
    link, pupil = hand_out(classroom), classroom.visitor()
    earlier, fresh = pupil.get(link), pupil.get(f"{link}?fresh")
    assert earlier.url != fresh.url == pupil.get(link).url
    assert OFFER not in fresh.text
    assert pupil.get("/").text.count('data-action="delete"') == 2


def test_each_pupil_and_each_handout_has_its_own_copy(classroom):
    links = hand_out(classroom), hand_out(classroom)
    pupils = classroom.visitor(), classroom.visitor()
    assert len({pupil.get(link).url for pupil in pupils for link in links * 2}) == 4


def test_a_deleted_copy_is_not_offered(classroom):
    link, pupil = hand_out(classroom), classroom.visitor()
    first = pupil.get(link)
    pupil.post(f"/api/items/{first.url.rpartition('/')[2]}/delete")
    second = pupil.get(link)
    assert (second.ok, second.url == first.url, OFFER in second.text) == (True, False, False)
