"""The machine is safe whatever it is given. `make test-bounds` runs this with bounds checks."""

from domain.ocean.sandbox import layout as at
from tests.domain.ocean.sandbox.fuzzing import run_mutated_text, run_random_instructions


def test_random_instructions_leave_the_ocean_whole():
    stops = sum(map(run_random_instructions, range(10)))
    assert stops[[at.FINISHED, at.OUT_OF_FUEL, at.NOT_CALLABLE, at.IS_DEAD, at.MALFORMED]].all()


def test_a_mutated_text_runs_or_gets_a_message():
    assert {*map(run_mutated_text, range(60))} == {"refused", "stopped", "ran"}
