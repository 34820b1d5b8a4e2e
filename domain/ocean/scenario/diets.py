"""Diets name species, and never follow inheritance unless they say so: "any prey"."""

from collections.abc import Collection, Iterable, Mapping

from domain.ocean.scenario.names import label_of
from domain.ocean.scenario.stock import STOCK

ANY = "any_"
LISTS = ("eats", "shelters")

Kinds = Mapping[str, Collection[str]]  # for each species, those that it is a kind of


def spelt_out(names: Iterable[str], kinds: Kinds, owner: str) -> tuple[str, ...]:
    """Replace each "any X" by X and all its kinds, except the species that owns the list."""
    return tuple(sorted({each for name in names for each in _meant_by(name, kinds, owner)}))


def _meant_by(name: str, kinds: Kinds, owner: str) -> set[str]:
    if name in kinds or not name.startswith(ANY):
        return {name}
    kind = name.removeprefix(ANY)
    found = {other for other in kinds if other == kind or kind in kinds[other]}
    found |= {kind} & STOCK.keys()
    return found - {owner} if found else {name}


def lack_of_food(hunter: str, diet: Collection[str], present: Kinds) -> str | None:
    """Return a warning to follow a hunter's label, if none of its food is `present`."""
    if hunter not in present or any(food in present for food in diet):
        return None
    menu = " and ".join(label_of(food).lower() for food in diet)
    words = f"eats only {menu}, and there are none here." if diet else "has nothing on its diet."
    for other, ancestors in present.items():
        for food in diet:
            if food in ancestors and other != hunter:
                advice = f"name {other} too, or write “any {food}” for all its kinds"
                return f"{words} A diet does not follow inheritance: {advice}."
    return words
