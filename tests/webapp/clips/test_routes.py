import json
import re

import numpy as np
import pytest

from domain.game_of_life import Board
from tests.webapp.clips.reading import cornered, frames_of, live_cells

BLINKER = Board((0, 0), (1, 0), (2, 0))


@pytest.fixture
def visitor(server):
    return server.visitor()


@pytest.fixture
def blinker(visitor):
    tab = visitor.open()
    tab.do("clear")
    tab.do("paint", cells=list(BLINKER), alive=True, stroke=1)
    return tab


def clip(visitor, tab, format="gif", **fields):
    return visitor.get(f"/api/worlds/{tab.id}/clip.{format}", params=fields)


def recording_in(page):
    return json.loads(re.search(r'id="recording">(.*?)</script>', page)[1])


def test_a_stretch_with_an_edit_is_filmed_as_it_was_and_is_no_loop(visitor, blinker):
    looped = clip(visitor, blinker, first=0, last=5, loop="on")
    assert json.loads(looped.headers["Tidelife-Clip"]) == {
        "shows": "generations 0 to 1: a loop of period 2",
        "loops": True,
    }
    blinker.do("seek", time=3)
    blinker.do("paint", cells=[(6, 6)], alive=True, stroke=2)
    blinker.do("seek", time=1)
    frames = frames_of(clip(visitor, blinker, first=2, last=4, loop="on").content)
    expected = [BLINKER, BLINKER.advance(1) | Board((6, 6)), BLINKER]
    assert cornered(map(live_cells, frames)) == cornered(expected)
    assert blinker.do("pause")["time"] == "1"


def test_a_gun_loops_within_a_view(visitor):
    tab, view = visitor.open(), {"x": -2, "y": -2, "width": 40, "height": 20}
    answer = clip(visitor, tab, first=120, last=220, loop="on", view=json.dumps(view))
    assert len(frames_of(answer.content)) == 30


def test_a_loop_is_never_too_long_and_is_not_claimed_of_what_is_too_small_to_see(visitor, blinker):
    assert len(frames_of(clip(visitor, blinker, first=0, last=10**30, loop="on").content)) == 2
    view = json.dumps({"x": 0, "y": 0, "width": 10**6, "height": 10**6})
    assert (
        len(frames_of(clip(visitor, blinker, first=0, last=4, loop="on", view=view).content)) == 5
    )


def test_a_videos_frames_are_those_of_the_gif(visitor, blinker):
    content, pictures = clip(visitor, blinker, "frames", first=0, last=2, chart="on").content, []
    while content:
        end = 4 + int.from_bytes(content[:4], "little")
        pictures, content = pictures + frames_of(content[4:end]), content[end:]
    gif = clip(visitor, blinker, first=0, last=2, chart="on")
    assert np.array_equal(pictures, frames_of(gif.content))


def test_an_oceans_page_has_its_counts_through_a_renaming_and_its_name_as_text(visitor):
    tab, name = visitor.open("/lessons/tour/ocean"), "</script><b>Tom & Co"
    visitor.post(f"/api/items/{tab.id}/rename", json.dumps({"name": name}))
    tab.do("go_to", time=3)
    tab.do("alter", change={"type": "edit_species", "name": "prey", "rename": "Rød fisk"})
    counts = [tab.do("step")["status"]["populations"] for _ in range(2)][-1]
    answer = clip(visitor, tab, "html", first=0, last=7)
    frames, page = recording_in(answer.text)["frames"], answer.text
    assert [frame["time"] for frame in frames] == list("01234567")
    assert frames[0]["counts"] == ["2,400", "400"]
    assert sorted(frames[5]["counts"]) == sorted(f"{count:,}" for count in counts.values())
    assert "Rød fisk" in page
    assert name not in page
    assert "http" not in page.replace("http-equiv", "")
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert tab.do("pause")["time"] == "5"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"first": 5, "last": 4}, "cannot end before"),
        ({"first": 0, "last": 10**30}, "at most 2,000 frames"),
        ({"first": 0, "last": 4, "every": 0}, "every"),
        ({"first": "soon", "last": 4}, "first"),
        ({"first": 0, "last": 4, "view": "{"}, "view"),
    ],
)
def test_refusals(visitor, blinker, fields, cause):
    answer = clip(visitor, blinker, **fields)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]


def test_a_clip_that_grows_too_large_is_refused(visitor, blinker, monkeypatch):
    monkeypatch.setattr("webapp.clips.clip.MOST_BYTES", 5000)
    assert "may hold at most" in clip(visitor, blinker, first=0, last=20).json()["message"]


@pytest.mark.parametrize("path", ["/life", "/ocean"])
def test_a_clip_can_be_cancelled(visitor, path):
    tab = visitor.open(path)
    visitor.post("/api/jobs/mine/cancel")
    answer = clip(visitor, tab, first=0, last=10**9, every=10**6, job="mine")
    assert not answer.ok
    assert "Cancelled" in str(answer.json())
