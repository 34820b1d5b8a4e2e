"""Life under a tiny memory cap: see WorldMachine. The chart is held to a fresh replay."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule, run_state_machine_as_test

from domain.game_of_life import Board, Pattern, Rect, Rule, Store
from domain.game_of_life.trails import live_cells, population
from tests.webapp.life import worlds
from tests.webapp.world_machine import (
    WorldMachine,
    cancelling_after,
    shrink_the_chart,
    whole_table,
)
from webapp.worlds.life.world import LifeWorld

CAP = 2**18
R_PENTOMINO = Board((1, 0), (2, 0), (0, 1), (1, 1), (1, 2))

near = st.integers(-8, 8)
sides = st.integers(1, 16)
areas = st.fixed_dictionaries({"x": near, "y": near, "width": sides, "height": sides})
rules = st.sampled_from(["B3/S23", "B34/S34", "B36/S23:T12,10", "B3/S23:P9,9", "nonsense"])


class LifeMachine(WorldMachine):
    def __init__(self):
        super().__init__()
        self.world, self.roomy = LifeWorld(CAP, Pattern(R_PENTOMINO, "R")), Store()
        self.checked = None

    @initialize(explodes=st.booleans())
    def begin(self, explodes):
        if explodes:
            self.do("rule", rule="B34/S34")
            self.do("fill", area=worlds.area(-8, -8, 40, 40), density=0.4, seed=1)

    def saved(self, world):
        board = world.full_board.moved_to(self.roomy)
        edits = [edit.generation for edit in world.state.edits]
        return world.time, board, world.series.rows, world.setup(), edits

    def shown(self):
        return self.saved(self.world), self.world.status()["selection"]

    @rule(cells=st.lists(st.tuples(near, near), max_size=6), alive=st.booleans(), stroke=sides)
    def paint(self, cells, alive, stroke):
        self.do("paint", cells=cells, alive=alive, stroke=stroke % 3)

    @rule(on=st.booleans())
    def switch_trails(self, on):
        self.do("trails", on=on)

    @precondition(lambda self: self.world.setup()["hasTrails"])
    @rule(cells=st.lists(st.tuples(near, near), max_size=6), state=st.sampled_from([3, 4, 6]))
    def mark(self, cells, state):
        self.do("paint", cells=cells, alive=True, state=state, stroke=0)

    @rule(area=areas, seed=sides)
    def fill(self, area, seed):
        self.do("fill", area=area, density=0.45, seed=seed)

    @rule(rule=rules)
    def set_rule(self, rule):
        self.do("rule", rule=rule)

    @rule(type=st.sampled_from(["back", "back", "erase_selection", "clear"]))
    def press(self, type):
        self.do(type)

    @rule(area=st.none() | areas)
    def select(self, area):
        entries = self.entries()
        self.world.select(area and Rect(**area))
        assert self.entries() == entries

    @rule(dx=near, dy=near, orientation=st.sampled_from(["IDENTITY", "TURN_RIGHT", "FLIP_X"]))
    def move_the_selection(self, dx, dy, orientation):
        self.do("move_selection", dx=dx, dy=dy, orientation=orientation)

    @rule(area=areas, moves=st.lists(st.tuples(near, near), min_size=1, max_size=3))
    def carry_a_selection_about_and_back(self, area, moves):
        self.select(area)
        board, (dxs, dys) = self.world.board, zip(*moves, strict=True)
        for dx, dy in [*moves, (-sum(dxs), -sum(dys))]:
            if not self.do("move_selection", dx=dx, dy=dy):
                return
            if self.world.board.count() < board.count():
                self.reached.add("cells that float over others")
        assert self.world.board == board

    @rule(time=st.sampled_from([700, 10**6]), pulses=st.sampled_from([0, 1, 3, 40]))
    def jump_and_perhaps_cancel(self, time, pulses):
        self.do("seek", cancelling_after(pulses), time=time)

    @precondition(lambda self: self.world.board.rule == Rule.parse("B34/S34"))
    @rule()
    def jump_and_perhaps_run_out_of_memory(self):
        self.do("seek", time=10**6)

    @invariant()
    def every_row_equals_a_fresh_replay(self):
        state = self.world.state
        if self.checked == (state.series, state.now):
            return
        edits = {edit.generation: edit.board.moved_to(self.roomy) for edit in state.edits}
        rows, (time, board) = dict(state.series.rows), min(edits.items())
        for later in sorted(each for each in {*rows, *edits} if each >= time):
            board = edits[later] if later in edits else board.advance(later - time)
            time = later
            assert rows.get(time, population(board)) == population(board)
            assert time != self.world.time or board == self.world.full_board
        assert self.world.board == live_cells(self.world.full_board)
        self.checked = state.series, state.now

    def teardown(self):
        if self.world.series.end < 1000:
            assert set(self.world.table()) <= set(whole_table(self.world))


def test_life_holds_under_any_sequence_of_commands(monkeypatch):
    shrink_the_chart(monkeypatch)
    run_state_machine_as_test(
        LifeMachine, settings=settings(max_examples=60, stateful_step_count=30)
    )


def test_the_rules_reach_the_hard_parts(monkeypatch):
    shrink_the_chart(monkeypatch)
    machine = LifeMachine()
    machine.begin(explodes=True)
    machine.carry_a_selection_about_and_back(worlds.area(-8, -8, 8, 8), [(8, 8)])
    machine.play(90)
    machine.jump_and_perhaps_cancel(10**6, pulses=1)
    machine.jump_and_perhaps_run_out_of_memory()
    floating = "cells that float over others"
    assert machine.reached == {floating, "a thinned chart", "Cancelled", "OutOfMemory"}
