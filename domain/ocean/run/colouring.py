"""What colours a map besides its species: states, the shades of a gene, and a field's tint."""

import numpy as np

from domain.ocean.model.arrays import Array
from domain.ocean.model.bodies import Limits
from domain.ocean.scenario.looks import FIELD_COLOURS, FIELD_LEVELS
from domain.ocean.scenario.python_class import OwnField, OwnState
from domain.ocean.scenario.scenario import Scenario


def shown_states(scenario: Scenario, preferred: str | None = None) -> dict[str, OwnState]:
    """Choose the state that colours each species with any: the `preferred`, or else its first."""
    return {
        name: next((it for it in species.states if it.name == preferred), species.states[0])
        for name, species in scenario.species.items()
        if species.states
    }


def bins_of(values: Array, limits: Limits, count: int) -> Array:
    """Sort each value into one of `count` equal parts of a range; NaN gives -1."""
    least, most = limits
    bins = np.minimum((values - least) / (most - least) * count + 1e-4, count - 1)
    return np.asarray(np.nan_to_num(bins, nan=-1), np.int16)


def first_field(scenario: Scenario) -> OwnField | None:
    return next(iter(scenario.fields.values()), None)


def colour_of_field(scenario: Scenario, name: str) -> str:
    return FIELD_COLOURS[[*scenario.fields].index(name) % len(FIELD_COLOURS)]


def levels_of(values: Array, field: OwnField, count: int = FIELD_LEVELS) -> Array:
    """Round a field's values to levels of tint, from 0 at its least to the last at its most."""
    shares = (values - field.least) / (field.most - field.least)
    return np.asarray(np.rint(shares.clip(0, 1) * (count - 1)), np.uint8)
