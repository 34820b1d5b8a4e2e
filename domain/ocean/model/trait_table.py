"""Species' traits as the kernel reads them: by code, in whole numbers and sets of bits."""

from collections.abc import Iterable, Mapping
from typing import Any

from domain.ocean.model.arrays import FOOD, GENES, PLAIN, SENSES, Array, Record
from domain.ocean.model.bodies import STOCK_LAYOUT, BodyLayout, in_units

Traits = Mapping[str, Any]

LAYOUT = "body layout"  # among a species' traits, under a key that no trait can have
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
        row["costs"] = [in_units(given.get(f"{gene}_cost", 0)) for gene in GENES]
        _write_genes(row, given)


def _write_genes(row: Record, traits: Traits) -> None:
    layout = layout_of(traits)
    evolving = (*traits.get("evolves", ()), *layout.own_genes)
    row["evolves"] = sum(1 << layout.columns[gene] for gene in evolving)
    for key, values in (
        ("genes", {gene: traits.get(gene, 0) for gene in layout.genes}),
        ("least", {gene: least for gene, (least, _) in layout.genes.items()}),
        ("most", {gene: most for gene, (_, most) in layout.genes.items()}),
    ):
        row[key][[layout.columns[gene] for gene in values]] = [*map(in_units, values.values())]


def layout_of(traits: Traits) -> BodyLayout:
    layout: BodyLayout = traits.get(LAYOUT, STOCK_LAYOUT)
    return layout


def rules_for(table: Array, has_plankton: bool, has_own_columns: bool) -> int:
    """Return the simplest rules (PLAIN, FOOD or SENSES) that can run these species."""
    has_genes = (table["genes"] != table["least"]).any() or table["evolves"].any()
    if has_genes or has_own_columns or table["costs"].any():
        return SENSES
    return FOOD if has_plankton or table["gain"].any() else PLAIN
