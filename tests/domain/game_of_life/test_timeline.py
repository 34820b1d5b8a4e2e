import pytest

from domain.game_of_life import Board, Rect, timeline
from domain.game_of_life.editing import filled
from domain.game_of_life.timeline import Moment, Timeline, with_edit

SOUP = filled(Board(rule="B3/S23:T64,64"), Rect(-32, -32, 64, 64), 0.4, seed=1)
GLIDER = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
ROOM = 2**26


def run(board, generations):
    edits = (Moment(0, board, edited=True),)
    past = Timeline(edits, edits[0])
    for generation in range(generations + 1):
        past.follow(edits, past.at(generation))
    return past, edits


@pytest.mark.parametrize("generation", [0, 1, 777, 1500, 1999])
def test_a_long_run_keeps_few_boards_and_recomputes_the_rest(generation):
    past, _ = run(SOUP, 2000)
    assert len(past) <= timeline.MOST_MOMENTS
    assert past.at(generation).board == SOUP.advance(generation)


def test_going_back_a_little_costs_little(monkeypatch):
    (past, _), steps, advance = run(GLIDER, 5000), [], Board.advance
    monkeypatch.setattr(Board, "advance", lambda b, n, _=None: steps.append(n) or advance(b, n))
    past.at(4600)
    assert sum(steps) <= 100


def test_its_size_in_bytes_is_bounded(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BYTES", 10 * SOUP.nbytes)
    past, _ = run(SOUP, 300)
    assert past.nbytes <= timeline.MOST_BYTES
    assert past.at(150).board == SOUP.advance(150)


def test_an_edit_discards_the_old_future_and_undoing_it_the_new_one():
    (past, old), edit = run(GLIDER, 500), Moment(100, SOUP, edited=True)
    past.follow(with_edit(old, edit, ROOM), edit)
    for generation in range(100, 1000):
        past.at(generation)
    assert past.at(99).board == GLIDER.advance(99)
    assert past.at(400).board == SOUP.advance(300)
    past.follow(old, old[0])
    assert past.at(999).board == GLIDER.advance(999)


@pytest.mark.parametrize(("room", "kept"), [(ROOM, timeline.MOST_EDITS), (3 * SOUP.nbytes, 4)])
def test_when_edits_are_too_many_or_too_large_the_oldest_go(room, kept):
    edits = ()
    for generation in range(600):
        edits = with_edit(edits, Moment(generation, SOUP, edited=True), room)
    assert [edit.generation for edit in edits] == [*range(600 - kept, 600)]


def test_thinning_spares_the_edits_and_the_present():
    past, edits = run(GLIDER, 100)
    present = past.at(100)
    while past.thin():
        pass
    assert len(past) == 0
    assert past.at(100) is present
    assert past.at(0) is edits[0]
