"""`tidelife life identify` and `census`: what a pattern is, and what it leaves."""

import json
from typing import BinaryIO

import click

from domain.game_of_life import (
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
        click.echo(json.dumps(facts | more))
        return
    settled, drawn = (each and f"{each.name} ({each.words})" for each in symmetries.values())
    details = {"name": found.name, "apgcode": found.apgcode, "symmetry": settled}
    if drawn != settled:
        details["symmetry as drawn"] = drawn
    click.echo(f"{found.describe()}\n{as_lines(details)}".rstrip())


@click.command("census")
@file_argument
@rule_option
@rules_option
@member_option
@json_option
def census_command(file: BinaryIO, rule: str | None, member: str | None, as_json: bool) -> None:
    """Run a pattern until it settles, and count the objects that it leaves."""
    board = read_pattern(file, rule, member, Store()).board
    with showing_progress("Counting") as tell:
        found = object_census(board, tell)
    if as_json:
        places = {each.apgcode: each.places for each in found.objects}
        facts = {"settles_at": found.settles_at, "objects": found.counts()}
        click.echo(json.dumps(facts | {"generation": found.generation, "places": places}))
        return
    click.echo(found.describe())
    for each in found.objects:
        click.echo(f"{each.count:>9,}  {each.apgcode}  {each.name or ''}".rstrip())
