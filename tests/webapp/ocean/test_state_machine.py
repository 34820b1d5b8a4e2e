"""The Ocean under a tiny memory cap: see WorldMachine. The chart is held to a replay of its run."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test

from domain.ocean import Scenario, Simulation
from tests.webapp.world_machine import (
    WorldMachine,
    cancelling_after,
    ignore,
    shrink_the_chart,
    strokes,
    whole_table,
)
from webapp.worlds.ocean.world import OceanWorld

SPECIES = {"stone": {}, "prey": {"breed_every": 2}, "predator": {"breed_every": 15}}
POND = Scenario(width=14, height=10, species=SPECIES)
CAP = Simulation.estimate_nbytes(POND)

names = st.sampled_from(["prey", "predator", "cod", "orca"])
places = st.lists(st.tuples(st.integers(0, 14), st.integers(0, 9)), min_size=1, max_size=4)


def by_heading(table):
    heading, *rows = table
    return {row[0]: {key: n for key, n in zip(heading, row, strict=True) if n} for row in rows}


class OceanMachine(WorldMachine):
    def __init__(self):
        super().__init__()
        self.world = OceanWorld(CAP, Simulation(POND, seed=1))

    def saved(self, world):
        simulation, setup = world.simulation, world.setup() | {"edition": None}
        return world.time, str(simulation), simulation.log, setup, by_heading(world.table())

    def alter(self, type, stroke=None, **fields):
        self.do("alter", change={"type": type, **fields}, stroke=stroke)

    @rule(name=names, value=st.sampled_from([0, 2, 25, 25, 90]), stroke=strokes)
    def slide(self, name, value, stroke):
        self.alter("set", stroke, key=f"{name}.lifespan", value=value)

    @rule(species=st.none() | names, cells=places, stroke=strokes)
    def paint(self, species, cells, stroke):
        self.alter("paint", stroke, species=species, cells=cells)

    @rule(
        name=names, base=st.sampled_from(["prey", "predator"]), count=st.sampled_from([0, 3, 999])
    )
    def add(self, name, base, count):
        self.alter("add_species", name=name, settings={"based_on": base, "count": count})

    @rule(name=names, rename=st.none() | names)
    def edit(self, name, rename):
        self.alter("edit_species", name=name, rename=rename)

    @rule(name=names)
    def remove(self, name):
        self.alter("remove_species", name=name)

    @precondition(lambda self: len(self.world.simulation.scenario.species) > 2)
    @rule(steps=st.sampled_from([1, 4]), rewinds=st.booleans(), order=st.permutations([0, 1]))
    def remove_two_and_bring_them_back(self, steps, rewinds, order):
        species, entries = {*self.world.simulation.scenario.species}, []
        for name in sorted(species)[-2:]:
            self.remove(name)
            entries.append(self.world.undo_stack.latest.id)
            self.world.advance(steps, ignore)
        if rewinds:
            self.do("seek", time=0)
        if all(self.do("undo", entry=entries[nth]) for nth in order):
            self.reached.add("species brought back")
            assert {*self.world.simulation.scenario.species} == species

    @rule(type=st.sampled_from(["defaults", "defaults", "clear"]))
    def press(self, type):
        self.do(type)

    @rule(width=st.sampled_from([14, 12]))
    def restart_after_asking_for_more_than_fits(self, width):
        assert not self.do("restart", settings={"width": 500}, seed=1)
        self.do("restart", settings={"width": width}, seed=1)

    @rule(time=st.sampled_from([5, 260, 1300]), pulses=st.sampled_from([0, 1, 99]))
    def go_to_and_perhaps_cancel(self, time, pulses):
        if self.do("go_to", cancelling_after(pulses), time=time):
            assert self.world.time == time

    @invariant()
    def every_row_equals_a_fresh_replay(self):
        charted, replayed = (
            by_heading(self.world.table()),
            by_heading(whole_table(self.world)),
        )
        assert charted == {step: replayed[step] for step in charted}

    @invariant()
    def the_present_equals_a_fresh_replay(self):
        present = self.world.simulation
        replay = Simulation.from_toml(present.to_toml())
        replay.advance(present.step, keep_going=True)
        assert (str(replay), replay.extinct_at) == (str(present), present.extinct_at)

    @invariant()
    def the_lines_show_every_creature_once(self):
        spans = [span for line in self.world.setup()["lines"] for span in line["spans"]]
        for row in self.world.series.rows:
            held = (s for s in spans if s["after"] < row[0] and row[0] <= (s["until"] or row[0]))
            assert sum(row[span["columns"]["population"]] for span in held) == sum(row[1::5])


def test_the_ocean_holds_under_any_sequence_of_commands(monkeypatch):
    shrink_the_chart(monkeypatch)
    run_state_machine_as_test(
        OceanMachine, settings=settings(max_examples=30, stateful_step_count=25)
    )


def test_the_rules_reach_the_hard_parts(monkeypatch):
    shrink_the_chart(monkeypatch)
    machine = OceanMachine()
    machine.remove_two_and_bring_them_back(steps=4, rewinds=True, order=[0, 1])
    machine.restart_after_asking_for_more_than_fits(14)
    machine.play(90)
    machine.go_to_and_perhaps_cancel(1300, pulses=1)
    assert machine.reached == {"species brought back", "Refused", "a thinned chart", "Cancelled"}
