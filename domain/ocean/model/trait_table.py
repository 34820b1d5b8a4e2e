"""Species' traits as the kernel reads them: by code, in whole numbers and sets of bits."""

from collections.abc import Iterable, Mapping
from typing import Any

from domain.ocean.model.arrays import FOOD, GENES, PLAIN, SCENERY, SENSES, UNIT, Array
from domain.ocean.model.ecology import LEAST

Traits = Mapping[str, Any]

WHOLE = ("role", "lifespan", "breed_every", "starve_after", "fed_for")
IN_UNITS = ("gain", "breed_above", "attention", "mutation")
UNSET: dict[str, Any] = {"fed_for": 2**16, "speed": 1}  # a grazer always counts as fed


def write_traits(table: Array, species: Mapping[str, Traits], codes: Mapping[str, int]) -> None:
    def as_bits(names: Iterable[str]) -> int:
        return sum(1 << codes[name] for name in set(names) if name in codes)

    def listing(name: str, key: str) -> int:
        return as_bits(other for other in species if name in species[other].get(key, ()))

    table.fill(0)
    for name, traits in species.items():
        row = table[codes[name]]
        given = UNSET | dict(traits)
        for key in WHOLE:
            row[key] = given.get(key, 0)
        for key in IN_UNITS:
            row[key] = in_units(given.get(key, 0))
        row["eats"] = as_bits(given.get("eats", ()))
        row["eaten_by"], row["sheltered_by"] = listing(name, "eats"), listing(name, "shelters")
        row["evolves"] = sum(1 << GENES.index(gene) for gene in given.get("evolves", ()))
        row["genes"] = [in_units(given.get(gene, 0)) for gene in GENES]
        row["costs"] = [in_units(given.get(f"{gene}_cost", 0)) for gene in GENES]


def in_units(amount: float) -> int:
    return round(amount * UNIT)


def rules_for(table: Array, has_plankton: bool) -> int:
    """Return the simplest rules (PLAIN, FOOD or SENSES) that can run these species."""
    creatures = table[table["role"] != SCENERY]
    has_genes = (creatures["genes"] != LEAST).any() or creatures["evolves"].any()
    if has_genes or creatures["costs"].any():
        return SENSES
    return FOOD if has_plankton or creatures["gain"].any() else PLAIN
