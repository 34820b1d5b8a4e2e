"""A soup search in a terminal, saved as it goes, so that the same command takes it up again."""

import csv
import hashlib
import io
import json
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from domain.errors import TidelifeError
from domain.files import write_file
from domain.game_of_life import Rule, SoupResults, SoupSearch
from domain.game_of_life.analysis.objects.figures import name_of
from domain.game_of_life.analysis.soups.batch import Batch
from domain.game_of_life.analysis.soups.saving import SavedSearch
from domain.game_of_life.analysis.soups.tally import SoupTally, objects_and_kinds
from domain.words import counted
from webapp.cli.progress import progress_bar
from webapp.spreadsheets import kept_as_text

SAVE_SECONDS = 1.0
CSV_HEADING = b"seed,objects\n"


def run_search(
    search: SoupSearch, csv_path: Path | None, data_dir: Path, executor: Executor | None
) -> SoupResults:
    path = _checkpoint_path(search, csv_path, data_dir)
    saved = _resumed(path, csv_path, search) or SavedSearch(search, SoupTally())
    search = saved.search  # it keeps the soups that it began with
    with progress_bar("Searching soups") as progress:
        batches = search.batches(saved.tally.soups, executor, progress)
        first = list(islice(batches, 1))  # so that a rule that explodes spares the CSV file
        saved = _with_batches(saved, chain(first, batches), path, csv_path)
    results = search.results(saved.tally)
    path.unlink(missing_ok=True)
    return results


def _with_batches(
    saved: SavedSearch, batches: Iterator[Batch], path: Path, csv_path: Path | None
) -> SavedSearch:
    search, saved_at = saved.search, float("-inf")
    with _csv_file(csv_path, saved.csv_bytes) as file:
        for batch in batches:
            tally = saved.tally + batch.tally()
            written = file.write(_csv_rows(search, batch, not saved.csv_bytes)) if file else 0
            saved = SavedSearch(search, tally, saved.csv_bytes + written)
            if time.monotonic() > saved_at + SAVE_SECONDS:
                _save(saved, path, file)
                saved_at = time.monotonic()
    return saved


def _checkpoint_path(search: SoupSearch, csv_path: Path | None, data_dir: Path) -> Path:
    plan = {key: getattr(search, key) for key in ("root", "count", "rule", "symmetry")}
    command = json.dumps([plan, csv_path and str(csv_path.resolve())])
    return data_dir / "soups" / f"{hashlib.sha256(command.encode()).hexdigest()[:24]}.json"


def _resumed(path: Path, csv_path: Path | None, search: SoupSearch) -> SavedSearch | None:
    """Load the search to resume, if there is one and its rule file and CSV are unchanged."""
    if not path.exists():
        return None
    try:
        saved = SavedSearch.from_bytes(path.read_bytes())
    except TidelifeError as error:
        raise TidelifeError(f"{path}: {error} Delete it to start afresh.") from None
    if saved.search.rule_file != search.rule_file:
        return None
    if csv_path and not (csv_path.is_file() and csv_path.stat().st_size >= saved.csv_bytes):
        return None
    click.echo(f"tidelife: resuming after {saved.tally.soups:,} soups", err=True)
    return saved


@contextmanager
def _csv_file(path: Path | None, bytes_kept: int) -> Iterator[BinaryIO | None]:
    """Open the CSV file, and drop the rows written after the last save, which will come again."""
    if path is None:
        yield None
        return
    with path.open("ab" if bytes_kept else "wb") as file:
        if bytes_kept:
            file.truncate(bytes_kept)
        yield file


def _csv_rows(search: SoupSearch, batch: Batch, with_heading: bool) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        (kept_as_text(search.seed(number)), " ".join(f"{code}:{n}" for code, n in census.items()))
        for number, census in enumerate(batch.censuses(), batch.first)
    )
    return (CSV_HEADING if with_heading else b"") + text.getvalue().encode()


def _save(saved: SavedSearch, path: Path, csv_file: BinaryIO | None) -> None:
    if csv_file:
        csv_file.flush()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, saved.to_bytes())


def print_results(results: SoupResults, rule: Rule) -> None:
    objects, kinds = objects_and_kinds(results.objects)
    left = f"{counted(objects, 'object')} of {counted(kinds, 'kind')}"
    click.echo(f"{counted(results.soups, 'soup')} left {left}")
    folded = (Column(heading, overflow="fold") for heading in ("apgcode", "name", "first seed"))
    table = Table(Column("count", justify="right"), *folded, box=None, pad_edge=False)
    for code, count in results.objects.items():
        table.add_row(f"{count:,}", code, name_of(code, rule), Text(results.samples[code][0]))
    Console().print(table)
    for seed, settles_at in results.longest_lived[:3]:
        click.echo(f"{seed} lasts {counted(settles_at, 'generation')}")
