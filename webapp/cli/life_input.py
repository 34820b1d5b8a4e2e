"""The pattern file that several of the `tidelife life` commands read, with its options."""

from typing import BinaryIO

import click

from domain.game_of_life import (
    Pattern,
    Store,
    loads,
)
from domain.game_of_life.formats import MAX_BYTES
from webapp.cli.output import warn

file_argument = click.argument("file", type=click.File("rb"))
rule_option = click.option(
    "--rule", help="Such as B36/S23, 345/2/4 or Life:T80,60, for the file's own."
)
member_option = click.option("--member", metavar="NAME", help="Which pattern of a zip to read.")


def read_pattern(file: BinaryIO, rule: str | None, member: str | None, store: Store) -> Pattern:
    pattern = loads(file.read(MAX_BYTES + 1), rule=rule, store=store, member=member)
    warn(*pattern.warnings)
    return pattern
