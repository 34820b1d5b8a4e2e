import pytest

from domain.game_of_life import loads
from tests.webapp.classes.school import LESSON, new_lesson, questions_on
from webapp.lessons.built_in import built_in
from webapp.lessons.reading import read_lesson


def save(author, lesson, text, revision=0):
    return author.post(f"/api/lessons/{lesson}?revision={revision}", text.encode())


def mistakes_of(author, lesson):
    found = author.get(f"/api/lessons/{lesson}/mistakes").json()["mistakes"]
    return [(mistake["line"], mistake["words"]) for mistake in found]


def test_a_copy_of_a_built_in_lesson_is_changed_and_handed_out(serve):
    server = serve(shared=True)
    author, pupil = server.visitor(), server.visitor()
    lesson = author.post("/api/lessons/life-rules/copy").json()["address"].split("/")[-1]
    assert mistakes_of(author, lesson) == []
    changed = built_in("life-rules").source.replace("# Life's rules", "# قواعد الحياة")
    assert save(author, lesson, changed).json() == {"revision": 1}
    assert author.get(f"/api/lessons/{lesson}/preview").json()["title"].startswith("قواعد")
    assert "قواعد الحياة" in author.get("/").text
    tab = pupil.open(f"/lessons/{lesson}")
    assert tab.wait()["status"]["population"] == "4"
    assert "قواعد الحياة" in pupil.get(f"/life/{tab.id}").text
    assert pupil.get(f"/lesson/{lesson}").url.endswith("/sheet")
    assert save(pupil, lesson, "# Mine", 1).status_code == 403


def test_a_second_tab_does_not_write_over_the_first(server):
    lesson = new_lesson(author := server.visitor())
    assert save(author, lesson, "# One").ok
    assert save(author, lesson, "# One").json() == {"revision": 1}  # its answer was lost
    assert "another tab" in save(author, lesson, "# Two").json()["message"]


def test_a_file_as_windows_saves_it_is_the_same_lesson(server):
    author = server.visitor()
    lesson = new_lesson(author, "\ufeff" + LESSON.replace("\n", "\r\n"))
    stored = server.services.storage.content(server.services.storage.item(lesson))
    assert stored.state.decode() == LESSON


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (LESSON.encode("utf-16"), "UTF-8"),
        (LESSON.encode("utf-16-le"), "UTF-8"),
        (b"x" * 600_000, "500 KB"),
    ],
    ids=["utf-16", "utf-16-le", "long"],
)
def test_a_file_that_is_no_lesson_is_refused(server, file, words):
    assert words in server.visitor().post("/api/lessons", file).json()["message"]


@pytest.mark.parametrize(
    ("block", "line", "words"),
    [
        ("rle\n#N A\n3o$\n2q!", 6, "'q' has no meaning"),
        ("toml\ntitle = 'A'\nseed = = 3", 5, "TOML"),
        ("toml\n[species.predator]\ncount = 3\n[species.prey]\ncount = -3", 7, "prey.count"),
        ("toml\nseed = 1\nwdth = 3", 5, "did you mean width"),
        ('toml\nseed = 1\ncode = """\nx = 1\ny = = 2\n"""', 7, "cannot read this line"),
    ],
)
def test_a_mistake_in_a_world_is_named_by_its_line_in_the_lesson(server, block, line, words):
    lesson = new_lesson(author := server.visitor(), f"# T\n\n```{block}\n```\n")
    [(found_line, found_words)] = mistakes_of(author, lesson)
    assert (found_line, words in found_words) == (line, True)
    assert f"Line {line}:" in author.get(f"/lessons/{lesson}").text
    assert f"Line {line}:" in author.post("/api/classes", json={"lesson": lesson}).json()["message"]


def test_a_board_goes_into_a_lesson_as_it_is(server):
    tab = (author := server.visitor()).open("/life")
    tab.do("seek", time=40)
    [world] = read_lesson(author.get(f"/api/worlds/{tab.id}/prepared").json()["block"]).worlds
    assert loads(world.text).board == server.read(tab.id, lambda world: world.board)


@pytest.mark.parametrize("steps", [0, 3])
def test_an_ocean_goes_into_a_lesson_as_it_is(server, steps):
    author = server.visitor()
    tab = author.open(f"/lessons/{new_lesson(author)}")
    tab.do("alter", change={"type": "set", "key": "prey.lifespan", "value": 33})
    tab.do("go_to", time=steps)
    block = author.get(f"/api/worlds/{tab.id}/prepared").json()["block"]
    copy = author.open(f"/lessons/{new_lesson(author, block)}")

    def seen(world):
        return str(world.simulation), world.simulation.scenario.species["prey"].settings["lifespan"]

    assert server.read(copy.id, seen) == server.read(tab.id, seen)
    assert ("map" in block) == (steps > 0)


def test_progress_is_saved_with_the_world_and_goes_with_no_handout(serve):
    server = serve(shared=True)
    reader, friend = server.visitor(), server.visitor()
    page = reader.get(f"/lessons/{new_lesson(reader)}")
    world, (number, written) = page.url.split("/")[-1], questions_on(page)
    [tick] = read_lesson(LESSON).ticks
    reader.post(f"/api/worlds/{world}/answer", json={"question": number, "answer": "41"})
    notes = {"place": 2, "ticks": {tick: True, "other": True}, "drafts": {written: "Hm"}}
    reader.post(f"/api/worlds/{world}/progress", json=notes).raise_for_status()

    def progress(visitor, address):
        work = visitor.get(f"/api/worlds/{visitor.get(address).url.split('/')[-1]}/schoolwork")
        return [work.json()[key] for key in ("place", "ticks", "drafts", "answers")]

    expected = [2, [tick], {written: "Hm"}, {number: {"text": "41", "isRight": True}}]
    copy, handout = (reader.post(f"/api/items/{world}/{it}").json() for it in ("copy", "handout"))
    assert progress(reader, f"/ocean/{world}") == progress(reader, copy["address"]) == expected
    nothing = [None, [], {}, {}]
    assert progress(friend, f"/watch/{world}") == progress(friend, handout["address"]) == nothing
    assert friend.post(f"/api/worlds/{world}/progress", json=notes).status_code == 403


def test_a_world_outlives_its_lesson(server):
    lesson = new_lesson(author := server.visitor())
    address = author.get(f"/lessons/{lesson}").url.removeprefix(server.url)
    author.post(f"/api/items/{lesson}/delete")
    assert (page := author.get(address)).ok
    assert "lesson-panel" not in page.text
    author.post(f"/api/items/{lesson}/restore")
    assert "lesson-panel" in author.get(address).text
