"""The named rules, each with its credit, a sentence, and something good to begin with."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class NamedRule:
    """A rule of the gallery. It starts from an `rle`, or from a square `soup` of that side."""

    slug: str
    name: str
    rule: str
    family: str
    credit: str
    note: str
    pictured_at: int  # the generation
    rle: str = ""
    soup: int = 0
    density: float = 0.5
    seed: int = 0
    edges: str = ""


_ENTRIES = tomllib.loads((files(__package__) / "gallery.toml").read_text("utf-8"))
GALLERY = {slug: NamedRule(slug, **entry) for slug, entry in _ENTRIES.items()}
NAMED_RULES = {each.name: each.rule for each in GALLERY.values()}
