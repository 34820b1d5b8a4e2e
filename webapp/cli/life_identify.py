"""`tidelife life identify` and `census`: what a pattern is, and what it leaves."""

import json
from typing import BinaryIO

import click

from domain.game_of_life import (
    Identity,
    KeepsEmitting,
    Store,
    identify,
    object_census,
)
from webapp.cli.life_input import file_argument, member_option, read_pattern, rule_option
from webapp.cli.options import (
    json_option,
    rules_option,
)
from webapp.cli.output import as_lines
from webapp.cli.progress import showing_progress

STATISTICS = (
    *("heat", "volatility", "mod", "rotor", "stator"),
    *("min_population", "max_population", "bounding_box", "rule_range"),
)


@click.command("identify")
@file_argument
@rule_option
@rules_option
@member_option
@json_option
def identify_command(file: BinaryIO, rule: str | None, member: str | None, as_json: bool) -> None:
    """Tell whether a pattern is still, oscillates, travels, dies, shoots or leaves ash."""
    board = read_pattern(file, rule, member, Store()).board
    with showing_progress("Identifying") as tell:
        found = identify(board, tell)
    keys = "kind", "settles_at", "period", "displacement", "speed", "apgcode", "name"
    symmetries = {"symmetry": found.symmetry, "drawing_symmetry": found.drawing_symmetry}
    if as_json:
        facts = {key: getattr(found, key) for key in keys}
        facts |= {key: each and each.name for key, each in symmetries.items()}
        objects = {each.apgcode: each.number for each in found.objects}
        more = {"objects": objects, "generations_tried": found.generations_tried}
        more |= {key: getattr(found, key) for key in ("growth", *STATISTICS)}
        click.echo(json.dumps(facts | more))
        return
    settled, drawn = (each and f"{each.name} ({each.words})" for each in symmetries.values())
    details = {"name": found.name, "apgcode": found.apgcode, "symmetry": settled}
    if drawn != settled:
        details["symmetry as drawn"] = drawn
    click.echo(f"{found.describe()}\n{as_lines(details | _statistics_in_words(found))}".rstrip())


def _statistics_in_words(found: Identity) -> dict[str, str | None]:
    if not (numbers := found.statistics):
        return {}
    populations = sorted({numbers.min_population, numbers.max_population})
    words: dict[str, str | None] = {
        "population": " to ".join(f"{each:,}" for each in populations),
        "bounding box": "{:,}x{:,}".format(*numbers.bounding_box),
    }
    if numbers.heat:
        words |= {
            "heat": f"{numbers.heat:,.2f}",
            "mod": f"{numbers.mod:,}" if numbers.mod else None,
        }
    if found.rotor:
        shares = f"rotor {found.rotor:,}, stator {found.stator:,}"
        words["volatility"] = f"{found.volatility:.2f} ({shares})"
    return words | {"rule range": " to ".join(numbers.rule_range or ()) or None}


@click.command("census")
@file_argument
@rule_option
@rules_option
@member_option
@json_option
def census_command(file: BinaryIO, rule: str | None, member: str | None, as_json: bool) -> None:
    """Run a pattern until it settles, and count the objects that it leaves, or keeps emitting."""
    board = read_pattern(file, rule, member, Store()).board
    try:
        with showing_progress("Counting") as tell:
            found = object_census(board, tell)
    except KeepsEmitting as growth:
        _tell_emissions(growth, as_json)
        return
    if as_json:
        places = {each.apgcode: each.places for each in found.objects}
        facts = {"settles_at": found.settles_at, "objects": found.counts()}
        click.echo(json.dumps(facts | {"generation": found.generation, "places": places}))
        return
    click.echo(found.describe())
    for each in found.objects:
        _tell_row(each.apgcode, each.name, each.count)


def _tell_emissions(growth: KeepsEmitting, as_json: bool) -> None:
    if as_json:
        emits = {each.apgcode: each.number for each in growth.emits}
        facts = {"settles_at": None, "objects": emits, "generation": None, "places": {}}
        click.echo(json.dumps(facts | {"period": growth.period}))
        return
    click.echo(growth.sentence)
    for each in growth.emits:
        _tell_row(*each)


def _tell_row(apgcode: str, name: str | None, count: int) -> None:
    click.echo(f"{count:>9,}  {apgcode}  {name or ''}".rstrip())
