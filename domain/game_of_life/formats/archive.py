"""Patterns and rule files that come together: in a zip, or as several files.

Nothing is written to disk, and scripts are left unread.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import NamedTuple

from domain.errors import DAMAGE
from domain.game_of_life.errors import PatternError
from domain.game_of_life.formats.limits import MAX_BYTES, MAX_MEMBERS, MEGABYTE
from domain.game_of_life.rules.folder import SUFFIXES as RULE_SUFFIXES
from domain.game_of_life.rules.rule_file import LARGEST_FILE
from domain.words import quoted

MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
MEMBER_MAGIC = b"PK\x01\x02"  # begins each entry of the zip's directory
PLAIN_SUFFIXES = (".rle", ".mc", ".mcl", ".lif", ".life", ".l", ".cells")
PATTERN_SUFFIXES = (*PLAIN_SUFFIXES, *(f"{suffix}.gz" for suffix in PLAIN_SUFFIXES))
SCRIPT_SUFFIXES = (".lua", ".py", ".pl")
MOST_NAMES_SAID = 5


Content = str | bytes | Mapping[str, bytes]  # a text, a file, or several files by their names


class Contents(NamedTuple):
    pattern: str | bytes
    rule_files: dict[str, bytes]  # by name, without a suffix
    warnings: list[str]


def opened(content: Content, member: str | None) -> Contents:
    """Return one pattern, by default the first, and all the rule files that came with it."""
    if isinstance(content, Mapping):
        return _of_several(content, member)
    if not isinstance(content, bytes) or not content.startswith(MAGIC):
        if member is not None:
            raise PatternError("only a zip has members")
        return Contents(content, {}, [])
    with _as_zip(content) as archive:
        names = _pattern_names(archive)
        rule_names = _names(archive, RULE_SUFFIXES)[::-1]  # so that x.rule wins over x.table
        rules = {_stem(name): _read(archive, name, LARGEST_FILE) for name in rule_names}
        if rules and not names:
            return Contents("", rules, [])
        chosen = _chosen(names, member)
        warnings = [*_warnings(archive, names if member is None else [chosen])]
        return Contents(_read(archive, chosen, MAX_BYTES), rules, warnings)


def patterns_in(content: Content) -> list[str]:
    """List the names of the patterns that there are to choose from, if any."""
    if isinstance(content, Mapping):
        names = _patterns_among(content)
        return patterns_in(content[names[0]]) if len(names) == 1 else names
    if not isinstance(content, bytes) or not content.startswith(MAGIC):
        return []
    with _as_zip(content) as archive:
        return _pattern_names(archive)


def _of_several(files: Mapping[str, bytes], member: str | None) -> Contents:
    names = _patterns_among(files)
    rules = {_stem(name): content for name, content in files.items() if name not in names}
    if len(names) < 2:
        found = opened(files[names[0]] if names else "", member)
        return found._replace(rule_files=found.rule_files | rules)
    warning = f"of {len(names):,} patterns, the first was read: {_some(names)}"
    found = opened(files[_chosen(names, member)], None)
    warnings = found.warnings if member else [warning, *found.warnings]
    return Contents(found.pattern, found.rule_files | rules, warnings)


def _patterns_among(files: Mapping[str, bytes]) -> list[str]:
    """List the files that may be patterns. A lone `.rule` file counts, to be told by its content.

    An old `.table` or `.tree` file never counts, since it needs its file's name.
    """
    suffixes = RULE_SUFFIXES if len(files) > 1 else (".table", ".tree")
    return sorted(name for name in files if not name.lower().endswith(suffixes))


def _stem(name: str) -> str:
    return PurePosixPath(name).stem


@contextmanager
def _as_zip(content: bytes) -> Iterator[zipfile.ZipFile]:
    if content.count(MEMBER_MAGIC) > MAX_MEMBERS:
        raise PatternError(f"a zip may hold at most {MAX_MEMBERS:,} files")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise PatternError(f"a zip may hold at most {MAX_BYTES // MEGABYTE} MB, unpacked")
            yield archive
    except PatternError:
        raise
    except (*DAMAGE, zlib.error):
        raise PatternError("the zip is damaged, or locked with a password") from None


def _read(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    """Read a stored or deflated member. With other methods, a false size could fill the memory."""
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError(f"{quoted(name)} is packed by an unusual method: unzip it first")
    with archive.open(name) as file:
        return file.read(most_bytes + 1)


def _names(archive: zipfile.ZipFile, suffixes: tuple[str, ...]) -> list[str]:
    """List the members with these suffixes, without the hidden files that macOS adds."""
    shown = (name for name in archive.namelist() if not PurePosixPath(name).name.startswith("."))
    return sorted(name for name in shown if name.lower().endswith(suffixes))


def _pattern_names(archive: zipfile.ZipFile) -> list[str]:
    """List a zip's patterns. A text file may be a note, so it counts only if nothing else does."""
    texts = [] if _names(archive, RULE_SUFFIXES) else _names(archive, (".txt", ".csv"))
    return _names(archive, PATTERN_SUFFIXES) or texts


def _chosen(names: list[str], member: str | None) -> str:
    if not names:
        raise PatternError("the zip holds no pattern file, and scripts are not run")
    if member is None:
        return names[0]
    matches = [name for name in names if member in (name, PurePosixPath(name).name)]
    if len(matches) != 1 and member not in names:
        raise PatternError(f"the zip has no one pattern {quoted(member)}; it has {_some(names)}")
    return member if member in names else matches[0]


def _warnings(archive: zipfile.ZipFile, names: list[str]) -> Iterator[str]:
    if len(names) > 1:
        yield f"the zip holds {len(names):,} patterns, and the first was read: {_some(names)}"
    if scripts := _names(archive, SCRIPT_SUFFIXES):
        yield f"scripts in a zip are not run: {_some(scripts)}"


def _some(names: list[str]) -> str:
    said = ", ".join(map(quoted, names[:MOST_NAMES_SAID]))
    return f"{said}, ..." if len(names) > MOST_NAMES_SAID else said
