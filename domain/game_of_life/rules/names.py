"""The names that rules go by: those of the gallery, and all that the Life community uses."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from domain.game_of_life.rules.gallery import NAMED_RULES

# A hyphen between two words may be left out, but the ones of Conway-- may not.
NOT_PART_OF_A_NAME = re.compile(r"(?<=\w)-(?=\w)|[\s_'\u2019]")


def spelling_of_name(name: str) -> str | None:
    """Look up a rule's name. Case matters only between two rules, as BoatLife and boatLife."""
    by_case, by_letters = _spellings()
    return by_case.get(_key(name)) or by_letters.get(_loose_key(name))


@cache
def _spellings() -> tuple[dict[str, str], dict[str, str]]:
    listed = tomllib.loads((files(__package__) / "names.toml").read_text("utf-8"))
    first_last = [*NAMED_RULES.items(), *listed.items()][::-1]  # so that the first wins
    by_case = {_key(name): spelling for name, spelling in first_last}
    return by_case, {_loose_key(name): spelling for name, spelling in first_last}


def _key(name: str) -> str:
    return NOT_PART_OF_A_NAME.sub("", "".join(name.replace("&", "and").split()))


def _loose_key(name: str) -> str:
    return _key(name).lower().removesuffix("srule")  # Bosco, for Bosco's Rule
