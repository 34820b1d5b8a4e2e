"""Pattern files. Each format has a module with a `read` and, if it is in FORMATS, a `write`."""

import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from domain.errors import TidelifeError
from domain.game_of_life.board import Board, Store
from domain.game_of_life.errors import PatternError
from domain.game_of_life.formats import (
    archive,
    grid,
    life105,
    life106,
    macrocell,
    rle,
    surroundings,
)
from domain.game_of_life.formats.archive import Content
from domain.game_of_life.formats.detection import detect
from domain.game_of_life.formats.limits import MAX_BYTES, MEGABYTE
from domain.game_of_life.formats.reading import LIFE, Reading
from domain.game_of_life.formats.rule_files import RuleFiles, RuleText, parted
from domain.game_of_life.formats.writing import has_too_many_notes, misreadings_by_golly
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.rule import Rule, has_a_namesake
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.trails import has_marks, has_trails, live_cells
from domain.text import text_of
from domain.words import quoted

__all__ = ["FORMATS", "MAX_BYTES", "Format", "dumps", "load", "loads", "warnings_for"]

GZIP_MAGIC = b"\x1f\x8b"
# What a web page adds to text that is copied, and the mark with which DOS ended a file.
RESPELLINGS = {"\ufeff": "", "\u200b": "", "\xa0": " ", "\x1a": ""}


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[Pattern], str]
    is_whole: bool = False  # it keeps every state, and the generation


FORMATS: Mapping[str, Format] = {
    "rle": Format("RLE", ".rle", rle.write, is_whole=True),
    "cells": Format("Plaintext", ".cells", grid.write_plaintext),
    "life105": Format("Life 1.05", ".lif", life105.write),
    "life106": Format("Life 1.06", ".life", life106.write),
    "macrocell": Format("Macrocell", ".mc", macrocell.write, is_whole=True),
    "matrix": Format("Matrix of 0 and 1", ".txt", grid.write_matrix),
}


def load(
    path: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    store: Store | None = None,
    member: str | None = None,
) -> Pattern:
    """Read a pattern file of any format, gzipped or not, or one `member` of a zip."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PatternError(f"cannot read {os.fspath(path)!r}: {error.strerror}") from error
    return loads(content, rule=rule, store=store, member=member)


def loads(
    text: Content,
    *,
    rule: Rule | str | None = None,
    store: Store | None = None,
    member: str | None = None,
    rule_files: Iterable[RuleFile] = (),
    default_rule: Rule = LIFE,
) -> Pattern:
    """Read a pattern of any format. A `rule` is used as if the text had named it.

    The text may name one of `rule_files`, or bring its own: in its zip, or beside the cells.
    Several files, such as a pattern and its rule, may be given as a mapping from their names.
    A pattern that names no rule has the `default_rule`.
    """
    with _as_pattern_errors():
        reading = start_reading(text, rule, store, member, rule_files)
        reading.rule = default_rule
        return reading.finished(_read_cells_and_marks(reading))


def start_reading(
    content: Content,
    rule: Rule | str | None = None,
    store: Store | None = None,
    member: str | None = None,
    rule_files: Iterable[RuleFile] = (),
) -> Reading:
    """Unpack and decode a file, and set aside the rule files that come with it."""
    found = _opened(content, member)
    plain, rule_texts = _pattern_and_rules(found)
    if rule_texts and not _holds_a_pattern(plain):
        raise PatternError("this is a rule file, with no pattern in it")
    files = RuleFiles(rule_files, rule_texts)
    reading = Reading(plain, store, rule_files=files, warnings=found.warnings)
    if rule is not None:
        reading.choose_rule(rule)
    return reading


def read_cells(reading: Reading) -> Board:
    """Read the live cells as they lie on the endless plane, and note what surrounds them."""
    return live_cells(_read_cells_and_marks(reading))


def _read_cells_and_marks(reading: Reading) -> Board:
    read, start, reading.end = detect(reading)
    cells = read(reading, start)
    surroundings.read_afterword(reading)
    surroundings.warn_of_other_patterns(reading, start)
    surroundings.warn_of_scripts(reading)
    if reading.chosen_rule is None:
        surroundings.warn_of_other_rules(reading, start)
    return cells


@contextmanager
def _as_pattern_errors() -> Iterator[None]:
    """Report a board's own limits, its reach and its memory, as faults of the pattern."""
    try:
        yield
    except PatternError:
        raise
    except TidelifeError as error:
        raise PatternError(str(error)) from error


def lone_rule_file(content: Content) -> RuleFile | None:
    """Read the rule file of a text or a zip that has no pattern. Its warnings tell of the rest."""
    plain, rule_texts = _pattern_and_rules(_opened(content, None))
    if not rule_texts or _holds_a_pattern(plain):
        return None
    file, left_out = rule_texts[0].read(), []
    if len(rule_texts) > 1:
        left_out.append(f"of {len(rule_texts)} rule files, only {file} was read")
    if rule_texts[0].is_in_a_post and (prose := surroundings.first_prose(plain)):
        left_out.append(f"the prose round the rule file was left out, such as {quoted(prose)}")
    return replace(file, warnings=(*file.warnings, *left_out))


def dumps(pattern: Pattern | Board, format: str = "rle") -> str:
    """Write a pattern in one of the `FORMATS`."""
    _check_format(format)
    chosen, pattern = FORMATS[format], _as_pattern(pattern)
    if not chosen.is_whole and len(pattern.board.layers()) > 1:
        raise PatternError(f"{chosen.title} holds only two states; use RLE or macrocell")
    file = _rule_file_with_a_namesake(pattern.board) if format == "rle" else None
    if chosen.is_whole:
        pattern = replace(pattern, board=pattern.full_board)
    return chosen.write(pattern) + (file.text if file else "")


def warnings_for(pattern: Pattern | Board, format: str = "rle") -> list[str]:
    """List what to tell someone who writes a pattern in this format, without writing it."""
    _check_format(format)
    pattern = _as_pattern(pattern)
    full_board = pattern.full_board
    written = replace(pattern, board=full_board) if FORMATS[format].is_whole else pattern
    warnings = list(misreadings_by_golly(written, format))
    if has_marks(full_board) and not FORMATS[format].is_whole:
        warnings.append("this format holds only the live cells; for trails and marks, use RLE")
    if format != "matrix" and has_too_many_notes(pattern):
        warnings.append("the last comments were left out, since a file may not hold so many")
    if format == "matrix" and (rule := pattern.board.rule) != _rule_of_a_matrix(pattern.board):
        warnings.append(
            f"a matrix does not hold the rule {rule}: it opens as Life on a board of its own size"
        )
    if format not in ("rle", "matrix") and (file := _rule_file_with_a_namesake(pattern.board)):
        warnings.append(
            f"another rule is called {file} too, and this file will open in that one;"
            " use RLE, which takes the rule file along"
        )
    if pattern.board.phase and not FORMATS[format].is_whole:
        warnings.append(
            "in this rule an odd generation runs otherwise than an even one, and this format does"
            " not tell which it is; use RLE"
        )
    return warnings


def _rule_file_with_a_namesake(board: Board) -> RuleFile | None:
    file = board.rule.transition
    return file if isinstance(file, RuleFile) and has_a_namesake(file) else None


def _rule_of_a_matrix(board: Board) -> Rule:
    """Return the rule that a matrix can hold: Life, with the board's edges if those are dead."""
    return Rule.of(LIFE.transition, board.rule.topology if board.rule.edges == "plane" else None)


def _check_format(format: str) -> None:
    if format not in FORMATS:
        raise PatternError(f"{quoted(format)} is not a format; choose from {', '.join(FORMATS)}")


def _as_pattern(pattern: Pattern | Board) -> Pattern:
    if isinstance(pattern, Board):
        pattern = Pattern(pattern, generation=pattern.phase)
    return pattern.with_board(pattern.board) if has_trails(pattern.board) else pattern


def _opened(content: Content, member: str | None) -> archive.Contents:
    for each in content.values() if isinstance(content, Mapping) else [content]:
        _check_size(each)
    return archive.opened(content, member)


def _pattern_and_rules(found: archive.Contents) -> tuple[str, list[RuleText]]:
    plain, own = parted(surroundings.unwrapped(_plain_text(found.pattern)))
    beside = [RuleText(_plain_text(text), name) for name, text in found.rule_files.items()]
    return plain, [*sorted(beside, key=lambda each: each.file_name or ""), *own]


def _holds_a_pattern(text: str) -> bool:
    try:
        detect(Reading(text, None))
    except PatternError:
        return False
    return True


def _plain_text(content: str | bytes) -> str:
    text = text_of(content if isinstance(content, str) else _unpacked(content), errors="replace")
    if "\0" in text:
        raise PatternError("this is not UTF-8 text: save it as plain text, or unzip it first")
    for odd, plain in RESPELLINGS.items():
        text = text.replace(odd, plain)
    return text


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(GZIP_MAGIC):
        return content
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PatternError(f"the gzip file is damaged: {error}") from None
    _check_size(unpacked)
    return unpacked


def _check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise PatternError(f"a pattern may be at most {MAX_BYTES // MEGABYTE} MB, unpacked")
