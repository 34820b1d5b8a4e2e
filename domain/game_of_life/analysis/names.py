"""The common names of Life's figures, by apgcode. They hold for B3/S23 only."""

import tomllib
from importlib.resources import files

NAMES: dict[str, str] = tomllib.loads((files(__package__) / "names.toml").read_text("utf-8"))
