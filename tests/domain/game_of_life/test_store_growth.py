"""A store whose owner has a say in each growth."""

import pytest

from domain.game_of_life import Board, OutOfMemory, Store
from tests.domain.game_of_life.boards import TINY_CAP, as_tree, noise, on_the_matrix


def store_allowed(most_bytes):
    store = Store()
    store.may_grow = lambda size: size <= most_bytes
    return store


def test_each_growth_is_asked_for_first_and_by_its_size():
    store, before, asked = Store(), [], []
    first_size = store.memory_used

    def allow(size):
        before.append(store.memory_used)
        asked.append(size)
        return True

    store.may_grow = allow
    as_tree(noise(64, store=store)).advance(1024)
    assert len(asked) > 1
    assert [first_size, *asked] == [*before, store.memory_used]


def test_a_store_that_is_refused_takes_less_and_reclaims():
    store = store_allowed(70_000)  # its first choices are 53,248 bytes and then 212,992
    board = as_tree(noise(64, store=store)).advance(1000)
    assert 53_248 < store.memory_used <= 70_000
    assert board == on_the_matrix(noise(64), 1000)


def test_a_store_that_is_refused_has_its_owner_drop_boards():
    store = store_allowed(TINY_CAP)
    history = [as_tree(noise(64, store=store))]
    store.on_pressure = lambda: len(history) > 1 and bool(history.pop(0))
    for _ in range(40):
        history.append(as_tree(history[-1].advance(4)))
    assert len(history) < 40
    assert history[-1] == on_the_matrix(noise(64), 160)


def test_a_refused_jump_blames_the_server_and_works_once_there_is_room():
    board = as_tree(noise(64, rule="Seeds", store=store_allowed(TINY_CAP)))
    with pytest.raises(OutOfMemory, match="the server's memory limit has no more room"):
        board.advance(5000)
    board.store.may_grow = lambda size: True
    assert board.advance(500) == on_the_matrix(noise(64, rule="Seeds"), 500)


def test_a_refused_pattern_blames_the_server():
    with pytest.raises(OutOfMemory, match="the server's memory limit"):
        Board.from_quadtree(noise(512).quadtree(), store=store_allowed(0))


def test_a_store_that_reaches_its_own_cap_blames_that():
    store = store_allowed(2**30)
    store.memory_cap = TINY_CAP
    with pytest.raises(OutOfMemory, match=r"memory cap of 0\.0625 MB"):
        as_tree(noise(64, rule="Seeds", store=store)).advance(5000)
