"""Where the commands write: files, standard output, and warnings."""

import codecs
import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, cast

import click

from domain.files import replacing, write_file


def warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"tidelife: warning: {warning}", err=True)


def write_output(path: Path, content: bytes) -> None:
    """Write a file, or to standard output for `-`."""
    if str(path) == "-":
        click.echo(content, nl=False)
    else:
        write_file(path, content)


@contextmanager
def table_file(name: str) -> Iterator[TextIO]:
    """Open a CSV file, or standard output for `-`. A run that is cut short keeps its rows."""
    if name == "-":
        yield sys.stdout
        return
    with replacing(Path(name), keeps_a_part=True) as file:
        yield cast(TextIO, codecs.getwriter("utf-8")(file))


def let_streams_take_any_letter() -> None:
    """Make pipes UTF-8, as files are. A terminal keeps its encoding, and escapes what it lacks."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def as_lines(facts: Mapping[str, object]) -> str:
    """Give each fact that is known a line, as in `period: 2`."""

    def spelt(value: object) -> object:
        return ", ".join(f"{k} {v}" for k, v in value.items()) if isinstance(value, dict) else value

    return "\n".join(f"{key}: {spelt(value)}" for key, value in facts.items() if value is not None)
