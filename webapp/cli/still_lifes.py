"""`tidelife still-lifes`: count or list every still life of a size."""

import json
from pathlib import Path

import click
from rich.console import Console
from rich.table import Column, Table

from domain.game_of_life.analysis.symmetry import CLASSES, FAMILIES
from domain.still_lifes import KINDS, LARGEST, Census, cached_census, census
from webapp.cli.options import data_dir_option, executor_for, json_option, scheduler_option
from webapp.cli.progress import progress_bar

Counts = dict[str, dict[str, int]]

cells_argument = click.argument("cells", metavar="N", type=int)


@click.group("still-lifes", epilog=f"N is the number of live cells, from 1 to {LARGEST}.")
def still_lifes() -> None:
    """Find every still life of N cells, once up to rotation and reflection."""


@still_lifes.command()
@cells_argument
@json_option
@scheduler_option
@data_dir_option
def count(cells: int, as_json: bool, scheduler: str | None, data_dir: Path) -> None:
    """Count the strict and pseudo still lifes of N cells, by symmetry."""
    counts = _census(cells, scheduler, data_dir).counts()
    totals = {kind: sum(counts[kind].values()) for kind in KINDS}
    if as_json:
        symmetry = {name: number for name, number in counts["strict"].items() if number}
        click.echo(json.dumps({"cells": cells, **totals, "symmetry": symmetry}))
    else:
        click.echo(f"{totals['strict']:,} strict and {totals['pseudo']:,} pseudo still lifes")
        if any(totals.values()):
            Console().print(_table(counts))


@still_lifes.command("list")
@cells_argument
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
    cells: int, kind: str | None, symmetry: str | None, scheduler: str | None, data_dir: Path
) -> None:
    """List the still lifes of N cells as CSV."""
    found = _census(cells, scheduler, data_dir).where(kind=kind)
    found = found.where(family=symmetry) if symmetry in FAMILIES else found.where(symmetry=symmetry)
    click.echo(found.csv(), nl=False)


def _census(cells: int, scheduler: str | None, data_dir: Path) -> Census:
    if (cached := cached_census(cells, data_dir)) is not None:
        return cached
    with executor_for(scheduler) as executor, progress_bar(f"Searching {cells} cells") as progress:
        return census(cells, data_dir, executor, progress)


def _table(counts: Counts) -> Table:
    numbers = (Column(kind, justify="right") for kind in KINDS)
    table = Table("class", *numbers, "symmetry", box=None, pad_edge=False)
    for name, symmetry in CLASSES.items():
        if any(counts[kind][name] for kind in KINDS):
            table.add_row(name, *(f"{counts[kind][name]:,}" for kind in KINDS), symmetry.words)
    return table
