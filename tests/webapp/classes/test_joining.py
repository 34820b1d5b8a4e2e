from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.webapp.classes.school import LESSON, Pupil, Teacher, new_lesson, try_to_join
from webapp.classes.codes import CodeThrottle
from webapp.limits import Refused


def seed_of(pupil):
    return pupil.open().wait()["setup"]["seed"]


def test_a_code_is_read_in_any_case_and_leads_back_to_the_same_world(server, teacher):
    typed = f" {teacher.code[:3].lower()}-{teacher.code[3:]} "
    ann = Pupil(server.visitor(), typed, "  Ann ")
    assert Pupil(ann.visitor, teacher.code, "ann").world == ann.world
    assert ann.visitor.get(f"/join/{teacher.code.lower()}").url == ann.page.url
    assert [*teacher.cards()] == ["Ann"]


def test_a_double_click_makes_one_pupil_with_one_world(server, teacher):
    (visitor := server.visitor()).get("/join")
    with ThreadPoolExecutor(4) as clicks:
        pages = clicks.map(lambda _: try_to_join(visitor, teacher.code, "Ann").url, range(4))
    assert (len(set(pages)), len(teacher.cards())) == (1, 1)


def test_pupils_have_the_teachers_seed_or_one_each(server, teacher, join):
    assert seed_of(join("Ann")) == seed_of(join("Bob")) == 7
    other = Teacher(server.visitor(), own_seeds=True)
    ann, bob = (Pupil(server.visitor(), other.code, name) for name in ("Ann", "Bob"))
    seed = seed_of(ann)
    assert seed != seed_of(bob)
    tab = ann.open()
    assert tab.wait()["status"]["undoes"] is None
    assert f'data-seed="{seed}"' in ann.page.text
    ann.visitor.post(f"/api/ocean/{ann.world}/open?seed={seed}", "seed = 7\nwidth = 9")
    assert (tab.do("pause"), tab.setup["seed"], tab.setup["width"])[1:] == (seed, 9)


def test_with_a_seed_each_only_a_number_with_a_tolerance_is_marked(server):
    exact = LESSON + "\n<details><summary>Exactly?</summary>**40.**</details>"
    lesson = new_lesson(author := server.visitor(), exact)
    ann = Pupil(server.visitor(), Teacher(author, lesson=lesson, own_seeds=True).code, "Ann")
    assert [ann.answer(number, "3")["isRight"] for number in (1, 3)] == [False, None]


def test_a_class_starts_from_a_world_as_it_is_but_a_lesson_from_its_beginning(server):
    tab = (owner := server.visitor()).open("/lessons/life-rules")
    tab.do("step")
    plain = owner.open("/life")
    plain.do("seek", time=9)
    starts = {"world": tab.id}, {"world": tab.id, "as_it_is": True}, {"world": plain.id}
    pupils = [Pupil(server.visitor(), Teacher(owner, **start).code, "Ann") for start in starts]
    assert [pupil.open().wait()["time"] for pupil in pupils] == ["0", "1", "9"]


def test_a_lesson_goes_on_in_the_other_world_with_the_same_answers(server):
    teacher = Teacher(server.visitor(), lesson="tour")
    ann = Pupil(server.visitor(), teacher.code, "Ann")
    ann.answer(1, "4")
    ocean = ann.visitor.open(f"/join/{teacher.code}/ocean")
    ocean.wait()
    assert len(ann.visitor.get(f"/api/worlds/{ocean.id}/schoolwork").json()["answers"]) == 1
    assert teacher.cards()["Ann"]["world"] == {"id": ocean.id, "kind": "ocean"}


def test_a_name_takes_nobodys_place(teacher, join):
    ann = join("Ann")
    ann.answer(2, "Mine")
    other = join("ANN")
    assert (other.world != ann.world, other.schoolwork()["answers"]) == (True, {})
    join("Ann (2)")
    assert [*teacher.cards()] == ["Ann", "ANN (2)", "Ann (2) (2)"]


def test_another_pupil_at_the_same_browser_is_asked_and_writes_over_nothing(teacher, join):
    ann = join("Ann")
    ann.answer(2, "Mine")
    assert "someone else" in try_to_join(ann.visitor, teacher.code, "Bob").text
    page = try_to_join(ann.visitor, teacher.code, "Bob", **{"someone-else": ""})
    assert page.url != ann.page.url
    assert ann.visitor.get(f"/ocean/{ann.world}").status_code == 403
    assert teacher.get("/answers").json()["questions"][1]["answers"][0]["name"] == "Ann"


@pytest.mark.parametrize("shared", [True, False])
def test_a_pupil_sees_nothing_of_another_or_of_the_class(serve, shared):
    server = serve(shared=shared)
    teacher = Teacher(server.visitor())
    ann, bob = (Pupil(server.visitor(), teacher.code, name) for name in ("Annabel", "Bob"))
    paths = "/ocean/{}", "/watch/{}", "/embed/{}", "/items/{}/open", "/items/{}/thumbnail.png"
    for path in *paths, "/api/worlds/{}/schoolwork", "/api/ocean/{}/run.toml":
        assert bob.visitor.get(path.format(ann.world)).status_code == 403
    assert bob.visitor.post(f"/api/items/{ann.world}/copy").status_code == 403
    (tab := bob.visitor.connect()).join(ann.world, watch=True)
    assert "only its pupil" in tab.problem()
    for path in "/class/{}", "/items/{}/open", "/api/classes/{}", "/api/classes/{}/answers.csv":
        assert bob.visitor.get(path.format(teacher.id)).status_code == 403
    seen = bob.page.text + bob.visitor.get("/").text
    assert not [secret for secret in ("Annabel", ann.world, teacher.id) if secret in seen]


def test_an_answer_that_is_held_back_reaches_a_pupil_by_no_way(server):
    lesson = new_lesson(author := server.visitor())
    teacher = Teacher(author, lesson=lesson)
    ann = Pupil(server.visitor(), teacher.code, "Ann")
    assert ann.answer(1, "40")["isRight"]
    author.post(f"/api/lessons/{lesson}?revision=0", f"{LESSON}\nAn edit.").raise_for_status()
    copy = ann.visitor.post(f"/api/items/{ann.world}/copy").json()["address"]
    seen = ann.page.text + str(ann.schoolwork()) + ann.visitor.get(copy).text
    assert not [secret for secret in ("ecret reasons", "40 ±", lesson) if secret in seen]
    own = ann.visitor.get(f"/lessons/{lesson}").url.split("/")[-1]
    assert ann.visitor.get(f"/api/worlds/{own}/schoolwork").json()["explanations"] == {}
    assert ann.visitor.get(f"/lessons/{lesson}/sheet?answers").status_code == 403
    assert ann.visitor.post(f"/api/lessons/{lesson}/copy").status_code == 403
    assert ann.visitor.post(f"/api/items/{lesson}/copy").status_code == 403
    teacher.switch("shows_answers", True)
    assert "Secret reasons" in str(ann.schoolwork())


def test_a_closed_door_lets_only_its_pupils_back_in(server, teacher, join):
    ann = join("Ann")
    teacher.switch("is_open", False)
    assert "open the door" in try_to_join(server.visitor(), teacher.code, "Bob").text
    assert Pupil(ann.visitor, teacher.code, "Ann").world == ann.world


@pytest.mark.parametrize("name", ["", " \u200b\u202e ", "x" * 41])
def test_a_name_must_be_visible_and_short(server, teacher, name):
    assert try_to_join(server.visitor(), teacher.code, name).status_code == 400
    assert not teacher.cards()


def test_wrong_codes_hold_up_their_browser_and_not_its_room(server, teacher, join):
    guesser = server.visitor()
    tries = [try_to_join(guesser, f"WRONG{n}", "Eve").status_code for n in range(8)]
    assert tries == [400] * 6 + [429] * 2
    assert try_to_join(guesser, teacher.code, "Eve").status_code == 429
    assert join("Ann").page.ok
    assert "cookie" in server.visitor().post("/join", {"code": teacher.code, "name": "Eve"}).text


def test_fresh_browsers_guess_five_codes_a_second_and_the_room_still_gets_in():
    now, classes = [0.0], {"OURS": "our class", "THEIRS": "another"}
    throttle = CodeThrottle(lambda: now[0])

    def is_tried(code, visitor, address="room"):
        try:
            throttle.try_code(code, str(visitor), address, classes.get)
        except Refused:
            return False
        return True

    assert is_tried("OURS", "Ann")
    assert sum(is_tried("WRONG", number) for number in range(500)) == pytest.approx(100, abs=1)
    assert (is_tried("OURS", "Bob"), is_tried("THEIRS", "Eve")) == (True, False)
    assert is_tried("THEIRS", "Cy", "another room")
    now[0] += 2
    assert sum(is_tried("WRONG", number) for number in range(500, 600)) == pytest.approx(10, abs=1)
