"""`tidelife life`: run, convert and identify patterns, and search soups, without a browser."""

import gzip
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

from domain.game_of_life import (
    FORMATS,
    Pattern,
    SoupSearch,
    Store,
    dumps,
    soup_of,
)
from domain.game_of_life.formats import warnings_for
from domain.game_of_life.trails import has_boundary
from webapp.cli.find import find_command
from webapp.cli.life_identify import census_command, identify_command
from webapp.cli.life_input import file_argument, member_option, read_pattern, rule_option
from webapp.cli.life_pictures import gif_clip, png_clip
from webapp.cli.options import (
    data_dir_option,
    executor_for,
    json_option,
    rules_option,
    scheduler_option,
)
from webapp.cli.output import as_lines, warn, write_output
from webapp.cli.pictures import chart_option, every_option, fps_option, write_gif, write_png
from webapp.cli.progress import showing_progress
from webapp.cli.soup_search import print_results, run_search
from webapp.limits import MB

PICTURES = (".gif", ".png")
GENERATIONS = re.compile(r"([0-9]{1,400})(?: *([eE^]|\*\*) *([0-9]{1,4}))?")
# Digits in threes, or in India's twos and a three. So 1,5 is no number, and not 15.
GROUPED = re.compile(r"(?<![0-9])[0-9]{1,3}(?:[\s,_'][0-9]{2,3})*[\s,_'][0-9]{3}(?![0-9])")

soup_rule_option = click.option(
    "--rule", default="B3/S23", show_default=True, help="A rule of two states."
)
symmetry_option = click.option(
    "--symmetry", default="C1", show_default=True, metavar="S", help="Such as C2_4 or D8_1."
)
output_path = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


def _whole_number(text: str) -> int:
    """Read a whole number, spelt in any way that the page takes."""
    ungrouped = GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), text.strip())
    if not (spelling := GENERATIONS.fullmatch(ungrouped)):
        raise ValueError(f"{text[:40]!r} is not a whole number such as 5000, 1e9 or 2**40")
    digits, operator, exponent = spelling.groups()
    base, power = int(digits), int(exponent or 1)
    return int(base * 10**power if operator in ("e", "E") else base**power)


@click.group()
def life() -> None:
    """Run, convert, identify and find Life patterns, and search soups. FILE may be - for stdin."""


life.add_command(identify_command)
life.add_command(census_command)
life.add_command(find_command)


@life.command()
@file_argument
@click.option(
    "--generations",
    type=_whole_number,
    default="0",
    metavar="N",
    help="Such as 5000, 1e9 or 2**40.",
)
@rule_option
@rules_option
@member_option
@click.option(
    "--output",
    type=output_path,
    help="Write the result here, in the format of its suffix (.gz compresses), or to - as RLE."
    " A .png is its picture, and a .gif shows the way there.",
)
@click.option("--format", type=click.Choice(list(FORMATS)), help="In place of the suffix's format.")
@click.option(
    "--memory", type=click.IntRange(min=1), default=1024, show_default=True, help="The cap, in MB."
)
@chart_option
@every_option
@fps_option
@click.option("--no-loop", is_flag=True, help="Film a ship from a camera that stands still.")
@json_option
def run(
    file: BinaryIO,
    generations: int,
    rule: str | None,
    member: str | None,
    output: Path | None,
    format: str | None,
    memory: int,
    chart: bool,
    every: int,
    fps: int,
    no_loop: bool,
    as_json: bool,
) -> None:
    """Advance a pattern, and tell its population or write it out, or a picture of it."""
    if format and not output:
        raise click.UsageError("--format needs --output: a file, or - for standard output")
    suffix = output.suffix.lower() if output and not format else ""
    if suffix not in PICTURES:
        format = format or (_format_of(output, *PICTURES) if output else "rle")
    start = read_pattern(file, rule, member, Store(memory * MB))
    if not output and not has_boundary(start.full_board):
        start = replace(start, trails=None)  # nothing will show them, and they slow the run
    if output and suffix == ".gif":
        write_gif(gif_clip(start, generations, every, not no_loop), output, chart, fps)
    pattern = _advanced(start, generations)
    if output and suffix == ".png":
        write_png(png_clip(start, pattern, chart), output, chart)
    elif output and format:
        _write(dumps(pattern, format), output)
        warn(*warnings_for(pattern, format))
    board = pattern.board
    facts = {
        "generation": pattern.generation,
        "population": board.count(),
        "rule": str(board.rule),
        "bounds": board.bounds and board.bounds._asdict(),
    }
    click.echo(json.dumps(facts) if as_json else as_lines(facts), err=str(output) == "-")


@life.command()
@click.option("--root", required=True, help="The seeds are this text and then 0, 1, 2 and so on.")
@click.option("--count", required=True, type=_whole_number, metavar="N", help="Such as 1e6.")
@soup_rule_option
@rules_option
@symmetry_option
@click.option(
    "--csv", type=click.Path(dir_okay=False, path_type=Path), help="Write each soup's objects here."
)
@scheduler_option
@data_dir_option
@json_option
def soups(
    root: str,
    count: int,
    rule: str,
    symmetry: str,
    csv: Path | None,
    scheduler: str | None,
    data_dir: Path,
    as_json: bool,
) -> None:
    """Count what random soups leave. If it is stopped, the same command resumes it."""
    if str(csv) == "-":
        raise click.UsageError("--csv needs a file's name, since a resumed search adds to it")
    search = SoupSearch(root, count, rule, symmetry)
    with executor_for(scheduler) as executor:
        results = run_search(search, csv, data_dir, executor)
    if as_json:
        click.echo(json.dumps(vars(results) | {"longest_lived": dict(results.longest_lived)}))
    else:
        print_results(results, search.parsed_rule())


@life.command()
@click.argument("seed")
@soup_rule_option
@rules_option
@symmetry_option
@click.option("--output", type=output_path, default="-", help="A file, or - for RLE on stdout.")
def soup(seed: str, rule: str, symmetry: str, output: Path) -> None:
    """Write the soup of one seed as a pattern."""
    pattern = Pattern(soup_of(seed, rule, symmetry), f"Soup {seed}")
    _write(dumps(pattern, _format_of(output)), output)


def _advanced(pattern: Pattern, generations: int) -> Pattern:
    with showing_progress("Running") as tell:
        return pattern.advance(generations, tell)


def _format_of(path: Path, *others: str) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix or ".rle"
    names = {format.suffix: name for name, format in FORMATS.items()}
    if suffix not in names:
        known = ", ".join([*names, *others])
        raise click.UsageError(f"no format ends in {suffix}: use {known} or --format")
    return names[suffix]


def _write(text: str, path: Path) -> None:
    content = gzip.compress(text.encode()) if path.suffix.lower() == ".gz" else text.encode()
    write_output(path, content)
