"""The files in examples/ as presets, which run in the sandbox. Listing them runs nothing."""

import ast
from functools import cache
from typing import NamedTuple

from domain.ocean import Scenario, scenario_of_code
from webapp.bundled import EXAMPLES_FOLDER

EXAMPLES = ("epidemic", "reserve", "seasons", "camouflage", "schooling", "ambusher", "parasite")


class Example(NamedTuple):
    name: str
    code: str

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def summary(self) -> str:
        """Give the first paragraph of the file's docstring."""
        return (ast.get_docstring(ast.parse(self.code)) or "").partition("\n\n")[0]

    def scenario(self) -> Scenario:
        return scenario_of_code(self.code, self.title)


@cache
def examples() -> dict[str, Example]:
    files = (EXAMPLES_FOLDER / f"{name}.py" for name in EXAMPLES)
    return {file.stem: Example(file.stem, file.read_text(encoding="utf-8")) for file in files}


def is_an_example(code: str) -> bool:
    return any(code == example.code for example in examples().values())
