"""`tidelife still-lifes`: count or list every still life of a size."""

import json
from pathlib import Path

import click
from rich.console import Console
from rich.table import Column, Table

from domain.game_of_life.analysis.symmetry import CLASSES, FAMILIES, NONE, ROTATION
from domain.still_lifes import KINDS, LARGEST, LARGEST_MIRRORED, Census, cached_census, census
from webapp.cli.options import data_dir_option, executor_for, json_option, scheduler_option
from webapp.cli.progress import progress_bar

Counts = dict[str, dict[str, int]]

cells_argument = click.argument("cells", metavar="N", type=int)
mirrored_option = click.option(
    "--mirrored",
    is_flag=True,
    help=f"Only the strict ones with a mirror. N may then be {LARGEST_MIRRORED}.",
)


@click.group("still-lifes", epilog=f"N is the number of live cells, from 1 to {LARGEST}.")
def still_lifes() -> None:
    """Find every still life of N cells, once up to rotation and reflection."""


@still_lifes.command()
@cells_argument
@mirrored_option
@json_option
@scheduler_option
@data_dir_option
def count(cells: int, mirrored: bool, as_json: bool, scheduler: str | None, data_dir: Path) -> None:
    """Count the strict and pseudo still lifes of N cells, by symmetry."""
    counts = _census(cells, mirrored, scheduler, data_dir).counts()
    counts = {"strict": counts["strict"]} if mirrored else counts
    totals = {kind: sum(by_class.values()) for kind, by_class in counts.items()}
    if as_json:
        symmetry = {name: number for name, number in counts["strict"].items() if number}
        click.echo(json.dumps({"cells": cells, **totals, "symmetry": symmetry}))
    else:
        numbers = " and ".join(f"{number:,} {kind}" for kind, number in totals.items())
        click.echo(f"{numbers} still lifes{' with a mirror' if mirrored else ''}")
        if any(totals.values()):
            Console().print(_table(counts))


@still_lifes.command("list")
@cells_argument
@mirrored_option
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="Only this kind.")
@click.option(
    "--symmetry",
    type=click.Choice([*CLASSES, *FAMILIES], case_sensitive=False),
    metavar="S",
    help=f"Only this class ({', '.join(CLASSES)}) or family ({', '.join(FAMILIES)}).",
)
@scheduler_option
@data_dir_option
def list_(
    cells: int,
    mirrored: bool,
    kind: str | None,
    symmetry: str | None,
    scheduler: str | None,
    data_dir: Path,
) -> None:
    """List the still lifes of N cells as CSV."""
    family = CLASSES[symmetry].family if symmetry in CLASSES else symmetry
    if mirrored and (kind == "pseudo" or family in (ROTATION, NONE)):
        raise click.UsageError("--mirrored searches only for strict still lifes with a mirror")
    found = _census(cells, mirrored, scheduler, data_dir).where(kind=kind)
    found = found.where(family=symmetry) if symmetry in FAMILIES else found.where(symmetry=symmetry)
    click.echo(found.csv(), nl=False)


def _census(cells: int, mirrored: bool, scheduler: str | None, data_dir: Path) -> Census:
    if (cached := cached_census(cells, data_dir, mirrored=mirrored)) is not None:
        return cached
    with executor_for(scheduler) as executor, progress_bar(f"Searching {cells} cells") as progress:
        return census(cells, data_dir, executor, progress, mirrored=mirrored)


def _table(counts: Counts) -> Table:
    numbers = (Column(kind, justify="right") for kind in counts)
    table = Table("class", *numbers, "symmetry", box=None, pad_edge=False)
    for name, symmetry in CLASSES.items():
        if any(counts[kind][name] for kind in counts):
            table.add_row(name, *(f"{counts[kind][name]:,}" for kind in counts), symmetry.words)
    return table
