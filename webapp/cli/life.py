"""`tidelife life`: run, convert and identify pattern files."""

import gzip
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from domain.game_of_life import FORMATS, Identity, Pattern, Store, dumps, identify, load, loads
from domain.game_of_life.formats import MAX_BYTES
from webapp.cli.options import json_option
from webapp.cli.progress import progress_bar

MEGABYTE = 2**20
PROGRESS_STEPS = 1000
FORMAT_OF_SUFFIX = {each.suffix: name for name, each in FORMATS.items()}

file_argument = click.argument("file", metavar="FILE")
rule_option = click.option("--rule", help="Read FILE as if it named this rule, such as B36/S23.")
memory_option = click.option(
    "--memory",
    type=click.IntRange(16, 2**20),
    default=1024,
    show_default=True,
    metavar="MB",
    help="The engine's memory cap.",
)


@click.group()
def life() -> None:
    """Run, convert and identify Life patterns. FILE may be - for standard input."""


@life.command()
@file_argument
@click.option("--generations", type=click.IntRange(min=0), default=0, help="How far to run.")
@rule_option
@click.option("--output", metavar="OUT", help="Write the result here; - is standard output.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="The format of OUT. By default its suffix tells, and a further .gz packs it.",
)
@memory_option
@json_option
def run(
    file: str,
    generations: int,
    rule: str | None,
    output: str | None,
    format_name: str | None,
    memory: int,
    as_json: bool,
) -> None:
    """Advance a pattern, and report on it or write it out."""
    output = output or ("-" if format_name else None)
    if output == "-" and as_json:
        raise click.UsageError("--json and the pattern cannot both go to standard output")
    format_name = format_name or format_for(output or "-")
    pattern = read(file, rule, memory)
    with reporting("Running") as on_progress:
        board = pattern.board.advance(generations, on_progress)
    pattern = replace(pattern, board=board, generation=pattern.generation + generations)
    if output:
        write(pattern, output, format_name)
    if output != "-":
        click.echo(json.dumps(summary(pattern)) if as_json else summary_in_words(pattern))


@life.command("identify")
@file_argument
@rule_option
@memory_option
@json_option
def identify_file(file: str, rule: str | None, memory: int, as_json: bool) -> None:
    """Tell what a pattern is, or what it settles into."""
    board = read(file, rule, memory).board
    with reporting("Identifying") as on_progress:
        identity = identify(board, on_progress)
    click.echo(json.dumps(facts(identity)) if as_json else facts_in_words(identity))


def read(file: str, rule: str | None, memory: int) -> Pattern:
    store = Store(memory * MEGABYTE)
    if file == "-":
        pattern = loads(sys.stdin.buffer.read(MAX_BYTES + 1), rule=rule, store=store)
    else:
        pattern = load(file, rule=rule, store=store)
    for warning in pattern.warnings:
        click.echo(f"tidelife: warning: {warning}", err=True)
    return pattern


def format_for(output: str) -> str:
    suffix = Path(output.lower().removesuffix(".gz")).suffix
    if suffix and suffix not in FORMAT_OF_SUFFIX:
        known = ", ".join(FORMAT_OF_SUFFIX)
        raise click.UsageError(f"no format has the suffix {suffix!r}: use {known}, or --format")
    return FORMAT_OF_SUFFIX.get(suffix, "rle")


def write(pattern: Pattern, output: str, format_name: str) -> None:
    content = dumps(pattern, format_name).encode()
    if output == "-":
        click.echo(content, nl=False)
    else:
        packed = output.lower().endswith(".gz")
        Path(output).write_bytes(gzip.compress(content, mtime=0) if packed else content)


@contextmanager
def reporting(title: str) -> Iterator[Callable[[float], None]]:
    with progress_bar(title) as progress:

        def on_progress(fraction: float) -> None:
            progress.total, progress.done = PROGRESS_STEPS, int(fraction * PROGRESS_STEPS)

        yield on_progress


def summary(pattern: Pattern) -> dict[str, object]:
    board = pattern.board
    return {
        "generation": pattern.generation,
        "population": board.count(),
        "rule": str(board.rule),
        "bounds": board.bounds._asdict() if board.bounds else None,
    }


def summary_in_words(pattern: Pattern) -> str:
    box = pattern.board.bounds
    bounds = f"{box.width}x{box.height} from ({box.x}, {box.y})" if box else "none"
    return table(summary(pattern) | {"bounds": bounds})


def facts(identity: Identity) -> dict[str, object]:
    return {
        "kind": identity.kind,
        "settles_at": identity.settles_at,
        "period": identity.period,
        "displacement": identity.displacement,
        "speed": identity.speed,
        "apgcode": identity.apgcode,
        "symmetry": identity.symmetry.name if identity.symmetry else None,
        "name": identity.name,
        "description": identity.describe(),
    }


def facts_in_words(identity: Identity) -> str:
    symmetry = identity.symmetry
    details: dict[str, object] = {
        "displacement": identity.displacement if identity.speed else None,
        "apgcode": identity.apgcode,
        "symmetry": f"{symmetry.name}, {symmetry.words}" if symmetry else None,
    }
    return f"{identity.describe()}\n{table(details)}".rstrip()


def table(rows: dict[str, object]) -> str:
    return "\n".join(f"{label:<14}{value}" for label, value in rows.items() if value is not None)
