"""Checking a scenario as it was written, and filling in its defaults."""

from typing import Any

from domain.errors import InputError
from domain.ocean.refusals import SettingError, shown, unknown
from domain.ocean.scenario import maps
from domain.ocean.scenario.parameters import SEED, SETTINGS, check_geometry
from domain.ocean.scenario.species import Table, read_species, read_table
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import REGROW_AFTER
from domain.words import as_sentence

USUAL_REGROWTH = 20  # for a [plankton] table that does not say
TEXT_LIMITS = {"title": 100, "notes": 5000}


def completed(given: object, keys: list[str]) -> Table:
    table = read_table("scenario", given)
    _check_keys(table, keys)
    for key in TEXT_LIMITS.keys() & table.keys():
        table[key] = _text(key, table[key])
    if "seed" in table:
        table["seed"] = SEED.check(table["seed"])
    rows, plankton_rows = _take_map(table, "map"), _take_map(table, "plankton_map")
    maps.check_plankton(plankton_rows)
    table |= check_geometry(**{key: table.get(key, p.default) for key, p in SETTINGS.items()})
    table["plankton"] = _read_plankton(table.get("plankton"))
    unpainted = 0 if rows else table["width"] * table["height"]
    table["species"] = read_species(table.get("species", {}), unpainted)
    _check_room(table, rows)
    return table | {
        "map": "\n".join(rows) or None,
        "plankton_map": "\n".join(plankton_rows) or None,
    }


def _check_keys(table: Table, known: list[str]) -> None:
    for key in table:
        if key in STOCK:
            raise InputError(f"{key}: did you mean [species.{key}], or a key like {key}.count?")
        if key == "run":
            raise InputError("run: this is a recorded run, not just a scenario")
        if key not in known:
            raise unknown(key, key, known)


def _read_plankton(given: object) -> Table | None:
    if given is None:
        return None
    table = read_table("plankton", given)
    if stray := sorted(table.keys() - {"regrow_after"}):
        message = str(unknown(f"plankton.{stray[0]}", stray[0], ["regrow_after"]))
        if stray[0] in ("count", "based_on"):
            message += " (a species of that name goes under [species.plankton])"
        raise InputError(message)
    steps = REGROW_AFTER.check(table.get("regrow_after", USUAL_REGROWTH))
    return {"regrow_after": steps} if steps else None


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > TEXT_LIMITS[key]:
        raise InputError(f"{key}: must be text of at most {TEXT_LIMITS[key]:,} characters")
    return value.encode(errors="replace").decode().replace("\r\n", "\n")


def _take_map(table: Table, which: str) -> list[str]:
    """Return the rows of a painted map. Set the table's size from it, or check the stated size."""
    if not isinstance(text := table.get(which, ""), str):
        raise InputError(f"{which}: must be a picture in text, not {shown(text)}")
    if rows := maps.rows_of(text, which):
        for key, drawn in (("width", len(rows[0])), ("height", len(rows))):
            if (stated := SETTINGS[key].check(table.setdefault(key, drawn))) != drawn:
                cause = f"is {stated}, but the painted {which}'s is {drawn}"
                raise SettingError(key, cause, f"The {key} {cause}.")
    return rows


def _check_room(table: Table, rows: list[str]) -> None:
    free, species = table["width"] * table["height"], table["species"].values()
    if rows:
        free = int((maps.read(rows, {each["symbol"]: 1 for each in species}) == 0).sum())
    if (total := sum(each["count"] for each in species)) > free:
        cause = (
            f"{total:,} objects do not fit in the {free:,} free cells"
            f" of a {table['width']}x{table['height']} ocean"
        )
        raise SettingError("count", cause, as_sentence(cause))
