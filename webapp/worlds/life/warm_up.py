"""A rehearsal of what the Life page does, so that no kernel compiles under a visitor's click."""

from domain.game_of_life import Board, Orientation, Rect, Store, dumps, loads, object_census
from domain.game_of_life.editing import filled, placed

SMALL = Rect(0, 0, 64, 64)


def warm_up() -> None:
    store = Store()
    soup = filled(Board(store=store), SMALL, density=0.4, seed=0).next_generation()
    scattered = (soup | placed(soup, SMALL, Orientation.TURN_RIGHT, (10**6, 10**6))).advance(64)
    object_census(loads("b2o$2o$bo!", store=store).board)
    for board in soup, scattered:
        board.picture(SMALL), board.picture(SMALL, 2), board.count(), board.bounds, board[0, 0]
        Board.from_quadtree(board.quadtree(), store=store)
        loads(dumps(board - soup.cropped(SMALL)), store=store)
    for rule in "Brian's Brain", "Bosco's Rule":
        loads(dumps(soup.with_rule(rule).next_generation()), store=store)
