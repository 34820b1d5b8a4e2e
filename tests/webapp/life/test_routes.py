import gzip

import pytest

from domain.game_of_life import FORMATS, Board, loads
from domain.game_of_life.formats import MAX_BYTES
from webapp.limits import Limits

GLIDER = "#N Glider\n#O Richard Guy\nx = 3, y = 3\nbo$2bo$3o!"


@pytest.fixture
def visitor(server):
    return server.visitor()


@pytest.fixture
def tab(visitor):
    tab = visitor.open()
    tab.do("pause")
    visitor.post(f"/api/life/{tab.id}/open", gzip.compress(GLIDER.encode())).raise_for_status()
    tab.do("pause")
    return tab


def test_an_opened_file_shows_with_its_credits(tab):
    assert Board(*tab.cells) == loads(GLIDER).board
    assert tab.setup["about"] == {"name": "Glider", "author": "Richard Guy", "comments": []}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x = 3, y = 3\nbo$2b?$3o!", "line 2"), ("x=1,y=1,rule=B9/S\no!", "B9"), ("", "")],
)
def test_a_bad_file_names_its_fault_and_leaves_the_board(visitor, tab, text, cause):
    answer = visitor.post(f"/api/life/{tab.id}/open", text)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]
    tab.do("pause")
    assert Board(*tab.cells) == loads(GLIDER).board


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_downloads(visitor, tab, format):
    answer = visitor.get(f"/api/life/{tab.id}/pattern.{format}")
    assert f"Life-1{FORMATS[format].suffix}" in answer.headers["Content-Disposition"]
    assert loads(answer.text).board.count() == 5


def test_a_name_stays_text_in_pages_and_file_names(visitor, tab):
    visitor.post(f"/api/items/{tab.id}/rename", json={"name": '<b>"x"\r\nSet-Cookie: ../é'})
    answer = visitor.get(f"/api/worlds/{tab.id}/chart.csv")
    assert answer.headers["Content-Disposition"].endswith("UTF-8''b-x-Set-Cookie-%C3%A9.csv")
    assert answer.text.split() == ["generation,population", "0,5"]
    for path in "/", f"/life/{tab.id}":
        assert "&lt;b&gt;" in visitor.get(path).text
        assert "<b>" not in visitor.get(path).text


def test_the_board_or_a_selection_is_identified(visitor, tab):
    whole = visitor.get(f"/api/life/{tab.id}/identity").json()
    assert (whole["kind"], whole["apgcode"]) == ("spaceship", "xq4_153")
    row = visitor.get(f"/api/life/{tab.id}/identity?x=0&y=2&width=3&height=1").json()
    assert (row["apgcode"], row["symmetry"]["centre"]) == ("xp2_7", ["3", "5"])


def test_a_figure_opens_from_its_apgcode(visitor):
    tab = visitor.open("/life/apgcode/xs4_33")
    assert (tab.wait()["status"]["population"], tab.frame["playing"]) == ("4", False)


def test_a_file_past_the_limit_is_refused_in_words(serve):
    answer = serve(limits=Limits(upload_mb=1)).visitor().paste("b" * 1_100_000)
    assert (answer.status_code, answer.json()["message"]) == (413, "A file may hold at most 1 MB.")


def test_a_file_as_large_as_any_download_can_be_opened(serve):
    answer = serve().visitor().paste("x = 3, y = 1\n3o!".ljust(MAX_BYTES))
    assert answer.json()["bounds"]["width"] == "3"
