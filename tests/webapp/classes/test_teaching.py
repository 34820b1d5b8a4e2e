import csv
import io
import zipfile
from base64 import b64decode

from PIL import Image

from domain.ocean import Recording
from tests.serving import Visitor, server_process, until
from tests.webapp.classes.school import Pupil, Teacher, questions_on, try_to_join
from webapp.classes.looks import value_at
from webapp.storage import FILE_NAME
from webapp.worlds.series import NO_ROWS, Series


def rows_of(teacher):
    return [*csv.reader(io.StringIO(teacher.get("/answers.csv").content.decode("utf-8-sig")))]


def card_once(teacher, name, condition):
    return until(lambda: condition(card := teacher.cards()[name]) and card)


def test_a_card_shows_the_world_the_step_and_the_question(teacher, join):
    tab = (ann := join("Ann")).open()
    tab.do("go_to", time=5)
    card = card_once(teacher, "Ann", lambda card: card["time"] == "5")
    assert Image.open(io.BytesIO(b64decode(card["picture"]))).size == (240, 144)
    assert (card["isAway"], card["question"]["number"], card["stuck"]) == (False, 1, [])
    ann.answer(1, "41")
    assert teacher.cards()["Ann"]["question"] == {"number": 2, "words": "Why?"}
    ann.answer(2, "Because")
    assert teacher.cards()["Ann"]["isFinished"]


def test_two_different_wrong_tries_are_stuck_until_one_is_right(teacher, join):
    ann = join("Ann")
    for text in "3", "3":
        assert ann.answer(1, text)["isRight"] is False
    assert ann.answer(1, "lots") == {"message": "Give a number."}
    assert teacher.cards()["Ann"]["stuck"] == []
    ann.answer(1, "4")
    assert teacher.cards()["Ann"]["stuck"] == ["2 wrong tries at question 1"]
    ann.answer(1, "38")
    assert teacher.cards()["Ann"]["stuck"] == []


def test_code_that_is_refused_is_stuck_and_its_teacher_sees_it(teacher, join):
    ann = join("Ann")
    ann.visitor.post(f"/api/ocean/{ann.world}/code", "x = = 1")
    card = card_once(teacher, "Ann", lambda card: card["stuck"])
    assert card["stuck"][0].startswith("Code error. Line 1:")
    setup = teacher.visitor.open(f"/watch/{ann.world}").wait()["setup"]
    assert setup["refusedCode"]["text"] == "x = = 1"
    ann.visitor.post(f"/api/ocean/{ann.world}/code", "")
    card_once(teacher, "Ann", lambda card: not card["stuck"])


def test_a_long_pause_is_stuck_unless_the_class_is_paused(server, teacher, join):
    tab = (ann := join("Ann")).open()
    tab.wait()
    server.handle(ann.world).last_handled -= 250
    assert teacher.cards()["Ann"]["stuck"] == ["Nothing done for 4 minutes"]
    for is_paused in True, False:
        teacher.switch("is_paused", is_paused)
        assert teacher.cards()["Ann"]["stuck"] == []


def test_looking_neither_plays_nor_loads_the_world_of_an_absent_pupil(server, teacher, join):
    tab = (ann := join("Ann")).open()
    watching = teacher.visitor.open(f"/watch/{ann.world}")
    tab.do("speed", speed=None)
    tab.do("play")
    watching.wait(lambda frame: int(frame["time"]) > 0)
    tab.close()
    card_once(teacher, "Ann", lambda card: card["isAway"])
    until(lambda: len(server.run(ann.world).viewers.by_number) == 1)
    times = {server.read(ann.world, lambda world: world.time) for _ in range(20)}
    assert len(times) == 1
    watching.close()
    server.services.runs.stop(server.services.storage.item(ann.world), "Put away.")
    server.services.onlooker._lookings.clear()  # as after a restart
    assert card_once(teacher, "Ann", lambda card: card["time"])["time"] == str(*times)
    assert len(server.services.runs) == 0


def test_a_paused_class_stands_still_and_then_goes_on_by_itself(server, teacher, join):
    tab = (ann := join("Ann")).open()
    tab.do("speed", speed=200)
    tab.do("play")
    teacher.switch("is_paused", True)
    stopped_at = int(tab.wait(lambda frame: not frame["playing"])["time"])
    assert int(tab.try_to("step")["time"]) == stopped_at
    assert "paused the class" in tab.problem()
    assert not ann.visitor.post(f"/api/ocean/{ann.world}/open", "seed = 1").ok
    latecomer = join("Bob").open()
    assert not latecomer.try_to("play")["playing"]
    teacher.switch("is_paused", False)
    assert tab.wait(lambda frame: int(frame["time"]) > stopped_at)["playing"]


def test_a_pupil_who_changed_devices_gets_their_work_back(server, teacher, join):
    ann, again = join("Ann"), join("Ann")
    ann.answer(2, "Mine")
    (old_tab := ann.open()).do("go_to", time=4)
    ids = [card["id"] for card in teacher.cards().values()]
    teacher.post("/pupils/{}/move-to/{}".format(*ids))
    assert "another device" in old_tab.problem()
    back = Pupil(again.visitor, teacher.code, "Ann")
    assert (back.world, back.open().do("step")["time"]) == (ann.world, "5")
    assert [answer["text"] for answer in back.schoolwork()["answers"].values()] == ["Mine"]
    assert ann.visitor.get(f"/ocean/{ann.world}").status_code == 403
    assert [*teacher.cards()] == ["Ann"]


def test_a_newcomer_who_has_only_typed_stays_on_the_class_page(teacher, join):
    _, bob = join("Ann"), join("Bob")
    drafts = {questions_on(bob.page)[1]: "Half a thought"}
    bob.visitor.post(f"/api/worlds/{bob.world}/progress", json={"drafts": drafts})
    teacher.post("/pupils/{}/move-to/{}".format(*(it["id"] for it in teacher.cards().values())))
    assert [*teacher.cards()] == ["Ann", "Bob"]


def test_giving_work_to_the_wrong_pupil_loses_no_answer(teacher, join):
    for name in "Ann", "Bob":
        join(name).answer(2, f"By {name}")
    teacher.post("/pupils/{}/move-to/{}".format(*(it["id"] for it in teacher.cards().values())))
    assert [(row[0], row[-1]) for row in rows_of(teacher)[1:]] == [
        ("Ann", "By Ann"),
        ("Bob", "By Bob"),
    ]


def test_a_pupil_is_renamed_and_removed(teacher, join):
    ann = join("Ann")
    pupil = teacher.cards()["Ann"]["id"]
    teacher.post(f"/pupils/{pupil}/rename", name="Anna")
    assert ann.schoolwork()["name"] == "Anna"
    teacher.post(f"/pupils/{pupil}/remove")
    assert (teacher.cards(), ann.schoolwork()["name"]) == ({}, None)
    assert ann.open().do("step")["time"] == "1"


def test_answers_are_pooled_as_numbers_or_as_words(teacher, join):
    given = {"Ann": ("39", "0,5"), "Bob": ("about 50", "0,75"), "Cy": ("41.5", "I forgot")}
    pupils = {name: join(name) for name in given}
    for name, texts in given.items():
        for number, text in enumerate(texts, 1):
            pupils[name].answer(number, text)

    def numbers():
        questions = teacher.get("/answers").json()["questions"]
        return [[answer["number"] for answer in it["answers"]] for it in questions]

    assert numbers() == [[39, 50, 41.5], [0.5, 0.75, None]]
    pupils["Bob"].answer(2, "Because 2 of them had nothing at all to eat")
    assert numbers()[1] == [None, None, None]


def test_runs_are_pooled_with_the_mean_of_those_that_have_reached_each_step(server):
    teacher = Teacher(server.visitor(), own_seeds=True)
    charts = []
    for name, steps in ("Ann", 10), ("Bob", 6):
        tab = Pupil(server.visitor(), teacher.code, name).open()
        tab.do("go_to", time=steps)
        charts.append([row[1] for row in tab.rows])
    runs = until(lambda: len((it := teacher.get("/runs?until=10").json())["pupils"]) == 2 and it)
    assert (runs["line"], runs["times"]) == ("Prey", [*range(11)])
    assert [pupil["values"] for pupil in runs["pupils"]] == [charts[0], charts[1] + [None] * 4]
    assert runs["mean"] == [(a + b) / 2 for a, b in zip(*charts, strict=False)] + charts[0][7:]


def test_a_long_run_stays_in_the_pool_where_its_chart_is_thinned_but_a_jump_is_a_gap():
    thinned = NO_ROWS.with_rows([(time, 2 * time) for time in range(12_000)])
    assert len(thinned) < 12_000
    assert [value_at(thinned, 1, time) for time in range(500)] == [*range(0, 1000, 2)]
    jumped = Series.of([(0, 5), (1, 6), (50_000, 7)])
    assert [value_at(jumped, 1, time) for time in (1, 2, 50_000, 50_001)] == [6, None, 7, None]


def test_names_and_answers_stay_text_in_the_downloads_and_the_page(teacher, join):
    eve, zoe = join("=../<b>Eve"), join("Zoë")
    eve.answer(1, "-3")
    eve.answer(2, '@SUM(1),"x"\ny')
    zoe.open().do("go_to", time=3)
    assert rows_of(teacher) == [
        ["name", "1. How many prey?", "1. right", "1. wrong tries", "2. Why?"],
        ["'=../<b>Eve", "-3", "no", "1", '\'@SUM(1),"x"\ny'],
        ["Zoë", "", "", "", ""],
    ]
    assert "<b>Eve" not in eve.page.text + teacher.visitor.get(f"/watch/{eve.world}").text
    with zipfile.ZipFile(io.BytesIO(teacher.get("/worlds.zip").content)) as archive:
        assert archive.namelist() == ["01-b-Eve.toml", "02-Zoë.toml"]
        assert Recording.from_toml(archive.read("02-Zoë.toml")).steps == 3


def test_deleting_a_class_leaves_no_name_or_answer_on_the_disk(server, teacher, join, data_dir):
    ann = join("Wilhelmina")
    for text in "Xylophones", "Xylophones, " * 150:
        ann.answer(2, text)
    teacher.switch("is_paused", True)
    tab = ann.open()
    assert not teacher.visitor.post(f"/api/items/{teacher.id}/delete").ok
    teacher.post("/delete")
    on_disk = b"".join(path.read_bytes() for path in data_dir.glob(f"{FILE_NAME}*"))
    assert (b"Wilhelmina" in on_disk, b"Xylophones" in on_disk) == (False, False)
    assert try_to_join(server.visitor(), teacher.code, "Bob").status_code == 400
    assert tab.do("step")["time"] == "1"


def test_a_class_survives_a_killed_server_with_every_acknowledged_answer(data_dir):
    with server_process(data_dir) as process:
        teacher = Teacher(Visitor(process.url))
        ann = Pupil(Visitor(process.url), teacher.code, "Ann")
        teacher.switch("is_open", False)
        assert ann.answer(2, "Last words")["text"] == "Last words"
    with server_process(data_dir) as process:
        teacher.visitor.url = ann.visitor.url = process.url
        assert rows_of(teacher)[1] == ["Ann", "", "", "", "Last words"]
        assert not teacher.get().json()["switches"]["is_open"]
        assert ann.visitor.get(f"/join/{teacher.code}").url.endswith(ann.world)
