"""What the columns of a species' bodies hold, and how a body is fitted to another species."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from domain.ocean.model.arrays import (
    ENERGY,
    GENE_LIMITS,
    GENES,
    STOCK_COLUMNS,
    UNIT,
    Array,
    Record,
)

Limits = tuple[float, float]


@dataclass(frozen=True)
class BodyLayout:
    """The genes and states that a species declares for itself. A state is kept by its number."""

    own_genes: Mapping[str, Limits] = field(default_factory=dict)
    states: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each one's values

    @cached_property
    def genes(self) -> dict[str, Limits]:
        """Return the limits of all its genes, with the stock ones first."""
        return {**dict(zip(GENES, GENE_LIMITS, strict=True)), **self.own_genes}

    @cached_property
    def columns(self) -> dict[str, int]:
        """Return the column of each gene and state."""
        own = enumerate([*self.own_genes, *self.states], STOCK_COLUMNS)
        return {name: column for column, name in (*enumerate(GENES), *own)}

    @property
    def width(self) -> int:
        return STOCK_COLUMNS + len(self.own_genes) + len(self.states)

    def allows(self, bodies: Array) -> bool:
        """Tell whether every gene and state of these bodies is within its limits."""
        limits = {name: [*map(in_units, both)] for name, both in self.genes.items()}
        limits |= {name: [0, len(values) - 1] for name, values in self.states.items()}
        for name, (least, most) in limits.items():
            values = bodies[:, self.columns[name]]
            if ((values < least) | (values > most)).any():
                return False
        return True


STOCK_LAYOUT = BodyLayout()


def in_units(amount: float) -> int:
    return round(amount * UNIT)


def refitted(
    bodies: Array, old: BodyLayout, had_gain: bool, new: BodyLayout, traits: Record
) -> Array:
    """Fit bodies to a species' new layout and traits. Genes and states are matched by name.

    A gene that is new or does not evolve takes the species' value, and a state whose value has gone
    takes its first. A creature that begins to live on energy gets a first generation's mean.
    """
    fitted = np.zeros((len(bodies), new.width), np.int32)
    for gene in new.genes:
        column = new.columns[gene]
        if gene in old.genes and traits["evolves"] >> column & 1:
            least, most = traits["least"][column], traits["most"][column]
            fitted[:, column] = bodies[:, old.columns[gene]].clip(least, most)
        else:
            fitted[:, column] = traits["genes"][column]
    for state in new.states.keys() & old.states.keys():
        numbers = {value: number for number, value in enumerate(new.states[state])}
        renumbered = np.array([numbers.get(value, 0) for value in old.states[state]])
        fitted[:, new.columns[state]] = renumbered[bodies[:, old.columns[state]]]
    if traits["gain"]:
        fitted[:, ENERGY] = bodies[:, ENERGY] if had_gain else UNIT + traits["gain"]
    return fitted
