"""Each species of an ocean gets a symbol and a colour of its own."""

from string import ascii_letters
from typing import Any

from domain.ocean.refusals import SettingError
from domain.ocean.scenario.names import label_of
from domain.ocean.scenario.stock import STOCK

Table = dict[str, Any]

LOOKS = ("symbol", "colour")
# The first is far from every stock colour, and can be read as a label on light and on dark.
SPARE_COLOURS = (
    *("#2b7de0", "#cc79a7", "#d55e00", "#7cb518", "#a0522d", "#ff9da7"),
    *("#b5179e", "#00c2e0", "#8c8c00", "#c9a0ff", "#2e7d32"),
)
# For the values of an evolving trait: amber to blue, which a colour-blind reader can tell apart.
TRAIT_SHADES = (
    *("#ffb81f", "#f59a1c", "#d47d38", "#a86697", "#8656d4"),
    *("#6448ec", "#4350f5", "#2468fa", "#0a82ee", "#009ad9"),
)
# A field tints the water: not at all at its least, and with this share of its colour at its most.
FIELD_LEVELS, STRONGEST_TINT = 16, 0.65
FIELD_COLOURS = ("#8d8378", "#9a6fd0", "#c96f4a", "#c2317c")  # first a grey, which hides no fish


def tell_apart(species: dict[str, Table], given: dict[str, Table]) -> None:
    """Give each new species that chose no symbol or colour a free one, not its ancestor's.

    What a Python class chose holds only if it is free, since a class joins any ocean.
    """
    for key in LOOKS:
        unchosen = [name for name in species if name not in STOCK and key not in given[name]]
        taken = {species[name][key] for name in species if name not in unchosen}
        for name in unchosen:
            python = species[name].get("python")
            if not (python and key in python.defaults) or species[name][key] in taken:
                species[name][key] = free_look(key, name, taken)
            taken.add(species[name][key])
    _check_symbols(species)


def free_look(key: str, name: str, taken: set[str]) -> str:
    """Choose a symbol or a colour for a species, avoiding those that are `taken`."""
    stock = [getattr(each, key) for each in STOCK.values()]
    letters = [letter for letter in name + ascii_letters if letter in ascii_letters]
    choices: list[str] = letters if key == "symbol" else [*SPARE_COLOURS, *stock]
    return min(choices, key=lambda one: (one in taken, one in stock))


def _check_symbols(species: dict[str, Table]) -> None:
    owners: dict[str, str] = {}
    for name, table in species.items():
        symbol = table["symbol"]
        if (owner := owners.setdefault(symbol, name)) != name:
            one, other = (species[each]["label"] or label_of(each) for each in (name, owner))
            sentence = f"{one}'s symbol, {symbol}, is also {other}'s. Each species needs its own."
            raise SettingError(f"{name}.symbol", f"{symbol!r} already stands for {owner}", sentence)
