"""`tidelife life find`: ask for a still life, an oscillator, a spaceship or a parent."""

import json
import re
from collections.abc import Callable
from typing import Any, BinaryIO

import click

from domain.game_of_life import Board, Template, dumps, find
from domain.game_of_life.analysis.symmetry import CLASSES
from domain.game_of_life.formats import MAX_BYTES
from domain.game_of_life.search.problem import KINDS, Goal, Kind
from domain.words import counted
from webapp.cli.options import json_option, rules_option
from webapp.cli.output import warn


def _pair(form: str, example: str) -> Callable[[str], tuple[int, int]]:
    def read(text: str) -> tuple[int, int]:
        if not (found := re.fullmatch(form, "".join(text.lower().split()).strip("()"))):
            raise ValueError(f"{text[:40]!r} is not spelt as in {example}")
        return int(found[1]), int(found[2])

    return read


@click.command("find")
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("file", type=click.File("rb"), required=False)
@click.option(
    "--box",
    type=_pair(r"(\d{1,9})[x*,\xd7](\d{1,9})", "7x7"),
    metavar="WxH",
    help="Every generation must fit in it.",
)
@click.option(
    "--period",
    type=int,
    help="Or, for a parent, how many generations back. By default 1, or the template's.",
)
@click.option(
    "--move",
    type=_pair(r"([-+]?\d{1,9}),([-+]?\d{1,9})", "1,1"),
    default="0,0",
    metavar="DX,DY",
    help="A spaceship's, in one period.",
)
@click.option(
    "--symmetry",
    type=click.Choice(list(CLASSES), case_sensitive=False),
    default="C1",
    metavar="S",
    help="At least this, such as D2_x or C4_1.",
)
@click.option("--cells", type=int, metavar="N", help="Exactly so many.")
@click.option("--fewest", is_flag=True, help="As few cells as can be.")
@click.option("--densest", is_flag=True, help="As many cells as can be.")
@click.option("--all", "every", is_flag=True, help="All, but for turned and mirrored copies.")
@click.option("--timeout", type=float, default=60, show_default=True, metavar="S", help="Seconds.")
@click.option("--rule", help="Any of two states and range 1. By default the file's, or Life.")
@rules_option
@json_option
def find_command(
    kind: Kind, file: BinaryIO | None, fewest: bool, densest: bool, as_json: bool, **options: Any
) -> None:
    """Find a figure. FILE is a drawing to complete, a template, or a child.

    In a template ? is a free cell, and = a free one that never changes. It may give each
    generation, as rlifesrc and Logic Life Search write them.
    """
    if fewest and densest:
        raise click.UsageError("choose one of --fewest and --densest")
    goal: Goal | None = "fewest" if fewest else "densest" if densest else None
    given = _given(file, options["rule"]) if file else None
    on_found = _tell_of if goal and not as_json else lambda _: None
    answer = find(kind, given, goal=goal, on_found=on_found, **options)
    patterns = [dumps(board) for board in answer.patterns]
    if as_json:
        proofs = {"proved_best": answer.is_proved_best, "garden_of_eden": answer.is_garden_of_eden}
        facts = {"status": answer.status, "patterns": patterns, "description": answer.describe()}
        click.echo(json.dumps(facts | proofs))
    else:
        is_cut_short = answer.status == "timed-out" and bool(patterns)
        click.echo(("Time ran out. " if is_cut_short else "") + answer.describe(), err=True)
        click.echo("\n".join(patterns), nl=False)


def _given(file: BinaryIO, rule: str | None) -> Board | Template:
    template = Template.read(file.read(MAX_BYTES + 1), rule)
    warn(*template.warnings)
    return template.board if template.is_a_drawing else template


def _tell_of(best: Board) -> None:
    click.echo(f"So far: {counted(best.count(), 'cell')}", err=True)
