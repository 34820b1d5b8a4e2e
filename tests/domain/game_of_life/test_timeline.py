import pytest

from domain.game_of_life import Board, Rect, timeline
from domain.game_of_life.editing import filled
from domain.game_of_life.timeline import Moment, Timeline

SOUP = filled(Board(rule="B3/S23:T64,64"), Rect(-32, -32, 64, 64), 0.4, seed=1)
GLIDER = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))


def run(board, generations):
    past = Timeline([Moment(0, board, edited=True)])
    for generation in range(generations + 1):
        past.at(generation)
    return past


@pytest.mark.parametrize("generation", [0, 1, 777, 1500, 1999])
def test_a_long_run_keeps_few_boards_and_recomputes_the_rest(generation):
    past = run(SOUP, 2000)
    assert len(past) <= timeline.MOST_MOMENTS
    assert past.at(generation).board == SOUP.advance(generation)


def test_going_back_a_little_costs_little(monkeypatch):
    past, steps, advance = run(GLIDER, 5000), [], Board.advance
    monkeypatch.setattr(Board, "advance", lambda b, n, _=None: steps.append(n) or advance(b, n))
    past.at(4600)
    assert sum(steps) <= 100


def test_its_size_in_bytes_is_bounded(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BYTES", 10 * SOUP.nbytes)
    past = run(SOUP, 300)
    assert past.nbytes <= timeline.MOST_BYTES
    assert past.at(150).board == SOUP.advance(150)


def test_an_edit_survives_thinning_and_discards_the_old_future():
    past = run(GLIDER, 500)
    past.edit(100, SOUP)
    for generation in range(100, 1000):
        past.at(generation)
    assert past.at(99).board == GLIDER.advance(99)
    assert past.at(400).board == SOUP.advance(300)


def test_when_edits_alone_are_too_many_the_oldest_go():
    past = run(GLIDER, 0)
    for generation in range(1, 600):
        past.edit(generation, GLIDER.shifted(generation, 0))
    assert len(past) <= timeline.MOST_MOMENTS
    assert past.at(past.start).board == GLIDER.shifted(past.start, 0) != GLIDER


def test_thinning_ends_with_the_present():
    past = run(GLIDER, 100)
    while past.thin():
        pass
    assert (len(past), past.start, past.edits[0].board) == (1, 100, GLIDER.advance(100))
