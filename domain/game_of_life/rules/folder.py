"""Finding a rule file by its name: among our own, or in the folder that TIDELIFE_RULES names."""

import os
from collections.abc import Iterator
from pathlib import Path

from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.rule_file import LARGEST_FILE, RuleFile
from domain.limits import RULES_VARIABLE

BUILT_IN = str(Path(__file__).parent)


def find_rule_file(name: str) -> RuleFile | None:
    """The name is matched against what the folders list, and so is never part of a path."""
    matches = [path for path in _paths() if path.stem.lower() == name.lower()]
    if not matches:
        return None
    try:
        with matches[0].open("rb") as file:
            return RuleFile.read(file.read(LARGEST_FILE + 1).decode(errors="replace"))
    except OSError as error:
        raise RuleError(f"Cannot read the rule file {matches[0].name}: {error.strerror}.") from None


def rule_file_names() -> list[str]:
    return sorted({path.stem for path in _paths()}, key=str.lower)


def _paths() -> Iterator[Path]:
    for folder in filter(None, (BUILT_IN, os.environ.get(RULES_VARIABLE))):
        yield from sorted(Path(folder).glob("*.[Rr][Uu][Ll][Ee]"))
