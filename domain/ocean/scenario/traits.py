"""The parameters of species and of plankton. The usual traits have their defaults in `stock`."""

from collections.abc import Mapping
from typing import Any

from domain.ocean.model.arrays import GENE_LIMITS, GENES
from domain.ocean.scenario.parameters import MAX_TRAIT, Parameter, by_key

MAX_GAIN = 1000

USUAL_TRAITS = by_key(
    Parameter(
        "lifespan",
        "lifespan",
        "The steps that it lives, unless it starves or is eaten.",
        limits=(1, MAX_TRAIT),
        slider=(1, 200),
    ),
    Parameter(
        "breed_every",
        "breed every",
        "The steps from its birth to its first young, and from each young to the next.",
        limits=(1, MAX_TRAIT),
        slider=(1, 60),
    ),
    Parameter(
        "starve_after",
        "starve after",
        "The steps that it survives without food.",
        limits=(1, MAX_TRAIT),
        slider=(1, 40),
        unless="gain",
    ),
    Parameter(
        "fed_for",
        "fed for",
        "The steps after a meal in which it can still breed. Birth counts as a meal.",
        limits=(0, MAX_TRAIT),
        slider=(0, 20),
        unless="gain",
    ),
    Parameter("eats", "eats", "The species that it hunts.", kind="names"),
    Parameter("shelters", "shelters", "The species that cannot be eaten beside it.", kind="names"),
    Parameter("symbol", "symbol", "Its character in a map drawn as text.", kind="symbol"),
    Parameter("colour", "colour", "Its colour on the map and the charts.", kind="colour"),
)


def _decimal(key: str, group: str, help: str, default: float = 0, **more: Any) -> Parameter:
    label = key.replace("_", " ")
    return Parameter(key, label, help, default=default, whole=False, group=group, **more)


def _gene(key: str, help: str) -> Parameter:
    limits = GENE_LIMITS[GENES.index(key)]
    return _decimal(key, "senses", help, limits[0], limits=limits)


def _cost(gene: str, most: float) -> Parameter:
    help = f"The energy that each unit of {gene} takes in every turn."
    return _decimal(f"{gene}_cost", "senses", help, limits=(0, 100), slider=(0, most), needs="gain")


# Every creature has these. At their defaults they change nothing.
OPTIONAL_TRAITS = by_key(
    _decimal(
        "gain",
        "food",
        "The energy in a meal. Above 0 it lives on energy: a turn costs 1, and it starves at 0.",
        limits=(0, MAX_GAIN),
        slider=(0, 20),
    ),
    _decimal(
        "breed_above",
        "food",
        "The energy that it needs to breed. Its young takes half.",
        limits=(0, MAX_TRAIT),
        slider=(0, 60),
        needs="gain",
    ),
    _gene("dodge", "The chance that an attack on it misses."),
    _gene(
        "sight", "The cells that it sees. A hunter makes for food, and others flee from hunters."
    ),
    _decimal(
        "attention",
        "senses",
        "The chance that it heeds what it sees.",
        default=1,
        limits=(0, 1),
        needs="sight",
    ),
    _gene("speed", "Its strokes in a turn. A fraction is the chance of one more."),
    _cost("dodge", 4),
    _cost("sight", 0.5),
    _cost("speed", 1.5),
    Parameter(
        "evolves",
        "evolves",
        "The traits that each one has for itself, and passes on to its young.",
        kind="genes",
        default=(),
        choices=GENES,
        group="evolution",
    ),
    _decimal(
        "mutation",
        "evolution",
        "The most that a young differs from its parent, as a share of the trait's range.",
        default=0.05,
        limits=(0, 1),
        slider=(0, 0.3),
        needs="evolves",
    ),
)
OFF = {key: each.default for key, each in OPTIONAL_TRAITS.items()}
TRAITS = USUAL_TRAITS | OPTIONAL_TRAITS

REGROW_AFTER = Parameter(
    "plankton.regrow_after",
    "Plankton regrow after",
    "The steps that a grazed cell stays bare. With 0 there is no plankton.",
    default=0,
    limits=(0, MAX_TRAIT),
    slider=(0, 60),
    group="food",
)


def idleness(parameter: Parameter, traits: Mapping[str, Any]) -> str | None:
    """Say why a parameter has no effect beside these traits, such as "with a gain"; else None."""

    def is_on(key: str) -> bool:
        if key == "evolves" and traits.get("python", {}).get("genes"):
            return True
        return bool(traits[key]) or key in traits["evolves"]

    if parameter.needs and not is_on(parameter.needs):
        return f"without “{parameter.needs}”"
    if parameter.unless and is_on(parameter.unless):
        return f"with a {parameter.unless}"
    return None
