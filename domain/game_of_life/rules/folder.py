"""Finds a rule file by its name: in the folder that TIDELIFE_RULES names, or among our own."""

import os
from pathlib import Path

from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.rule_file import LARGEST_FILE, RuleFile, has_transitions
from domain.limits import RULES_VARIABLE
from domain.text import text_of

BUILT_IN = Path(__file__).parent
SUFFIXES = (".rule", ".table", ".tree")  # in order of preference


def users_rule_file(name: str) -> RuleFile | None:
    return _find(name, _users_paths())


def built_in_rule_file(name: str) -> RuleFile | None:
    return _find(name, _paths_in(BUILT_IN))


def rule_file_names() -> list[str]:
    return sorted({path.stem for path in _users_paths() + _paths_in(BUILT_IN)}, key=str.lower)


def _find(name: str, paths: list[Path]) -> RuleFile | None:
    """Read the rule file of this name. It is looked up in `paths`, and never made into a path.

    A file with no table or tree only gives colours to a rule that is built in, and is passed over.
    """
    stem = name.replace("/", "_")  # as Golly does
    matches = [path for path in paths if path.stem.lower() == stem.lower()]
    for path in sorted(matches, key=lambda path: path.stem != stem):
        if has_transitions(text := _text_of(path)):
            return RuleFile.read(text, name=path.stem)
    return None


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return text_of(file.read(LARGEST_FILE + 1), errors="replace")
    except OSError as error:
        raise RuleError(f"Cannot read the rule file {path.name}: {error.strerror}.") from None


def _users_paths() -> list[Path]:
    folder = os.environ.get(RULES_VARIABLE)
    return _paths_in(Path(folder)) if folder else []


def _paths_in(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("*.*"))
    return [path for suffix in SUFFIXES for path in paths if path.suffix.lower() == suffix]
