"""Files of species, as a student writes them."""

import sys
from pathlib import Path
from textwrap import dedent

from domain.ocean.scripting import declarations, species_file

EXAMPLES = Path(__file__).parent.parent / "examples"
MANUAL = EXAMPLES.with_name("docs")

# It ends inside `live`, so that a test can add a line.
SPRINTER = """from tidelife import Prey, Trait


class Sprinter(Prey):
    stamina = Trait(3, 0, 10, "Extra strokes in a lifetime")
    turns = 0

    def live(self):
        super().live()
        self.turns += 1
"""


def manuals_sprinter():
    page = (MANUAL / "species.md").read_text(encoding="utf-8")
    return page.partition("```python\n")[2].partition("```")[0]


def written(folder, code, name="fish.py"):
    (path := folder / name).write_text(dedent(code), encoding="utf-8")
    return path


def forget_species():
    """As if this were a new process."""
    declarations.DECLARED.clear()
    species_file._registered.clear()
    for name in [name for name in sys.modules if name.startswith("tidelife_species_")]:
        del sys.modules[name]
