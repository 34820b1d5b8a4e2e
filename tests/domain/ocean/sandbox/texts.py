"""The texts that the sandbox is tried on."""

import re
from textwrap import dedent, indent

from domain.ocean import Simulation, scenario_of_code
from tests.species_files import EXAMPLES, MANUAL

# It uses all of the interface that the manual's species do not.
EVERYTHING = """
import math
from statistics import mean

from tidelife import *

STRIDES = (1, 2, 3)


class Diary:
    def __init__(self, owner):
        self.owner, self.pages = owner, {}

    def note(self, what):
        self.pages[what] = self.pages.get(what, 0) + 1


class Fry(Prey):
    lifespan, gain, evolves = 14, 4, ["dodge", "sight"]
    mood = State(calm="#00aa00", scared="#aa0000")
    size = Gene(1.0, 0, 3)

    def __init__(self):
        self.diary, self.path = Diary(self), []

    def on_birth(self, parent):
        self.mother = parent and parent.id
        self.friend = parent
        if parent:
            parent.friend = None
            parent.diary.note(f"bore {self.species}")

    def choose_move(self, cells):
        hunters = [cell for cell in self.cell.within(2) if isinstance(cell.object, Predator)]
        self.mood = "scared" if hunters else "calm"
        if not hunters:
            return super().choose_move([cell for cell in cells if cell.plankton] or cells)
        return max(cells, key=lambda cell: min(cell.distance_to(each) for each in hunters))

    def looks_of(self, it):
        return (
            [cell for cell in it.neighbours if cell.object is None],
            [cell for cell in it.neighbours if not isinstance(cell.object, Prey)],
            sum(1 for cell in it.neighbours if cell.object is not None),
            sum(isinstance(cell.object, Fry) for cell in it.neighbours),
            any(not cell.object is None for cell in it.neighbours),
            any(isinstance(cell.object, Pike) for cell in it.neighbours),
        )

    def move(self, cell):
        self.diary.neighbours = self.neighbours[1:]
        self.view = str([self.looks_of(each) for each in (self, cell, self.diary)]).count("1")
        self.path = [*self.path[-2:], (cell.x, cell.y)]
        cell.silt = min(cell.silt + self.size / 10, 5)
        super().move(cell)

    def live(self):
        super().live()
        if self.alive and self.age > 8 and self.energy > 1:
            self.energy -= 0.5
            self.become(Adult)


class Adult(Prey):
    size = Gene(1.0, 0, 3)

    def breed(self, cell):
        if self.ocean.random.gauss(0, 1) < self.size:
            super().breed(cell).age = self.ocean.random.randint(0, 2)

    def die(self):
        if self.ocean.random.uniform(0, 4) > 0.5:
            self.ocean.last_loss = self
            super().die()


class Pike(Predator):
    eats = ["any prey"]
    greed = Trait(0.5, 0, 1)

    def choose_food(self, food):
        first, *others = sorted(food, key=lambda fish: (-fish.age, fish.id))
        return first if self.ocean.random.random() < self.greed else super().choose_food(others)

    def eat(self, food):
        self.meal = food.species, math.floor(math.sqrt(food.age))
        super().eat(food)
        self.hunger, self.since_breeding = 1, self.since_breeding + 1


class Lake(Ocean):
    settings = {"width": 30, "height": 20, "plankton.regrow_after": 6,
                "fry.count": 120, "adult.count": 40,
                "pike.count": 15, "prey.count": 60, "predator.count": 10, "stone.count": 10,
                "coral.count": 10}
    storm = Trait(2, 0, 9)
    silt = Field(0, 0, 5)

    def on_start(self):
        self.silt = 0.5
        self.log = []

    def on_step(self):
        fish = [each for each in self.objects if isinstance(each, Prey)]
        for each in self.random.sample(fish, min(self.storm, len(fish))):
            each.die_of("storm")
        if self.steps % 5 == 0:
            self.add(Fry, self.random.choice(STRIDES))
            self.set_traits(Pike, greed=self.random.randrange(10) / 10)
            self.storm, self.regrow_after = self.steps % 3, 4 + self.steps % 4
        if self[3, 4].object is None:
            self.place(Adult, 3, 4).size = 2
        self.log = [*self.log[-3:], self.populations["fry"]]

    @measure
    def mud(self):
        return mean(cell.silt for cell in self.cells[:40]) + self.plankton

    @measure
    def notes(self):
        diaries = [each.diary for each in self.objects if hasattr(each, "diary")]
        return sum(sum(diary.pages.values()) for diary in diaries) + sum(self.log)
"""


def _of_the_manual():
    pages = [MANUAL / "species.md", MANUAL / "models.md", MANUAL / "code.md"]
    for page in [*pages, *sorted((MANUAL / "lessons").glob("*.md"))]:
        blocks = re.findall("```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        species = [it for it in blocks if "\nclass " in it and not re.search(r"\.run\(", it)]
        yield from ((f"{page.stem} {nth}", text) for nth, text in enumerate(species, 1))


SHIPPED = {path.stem: path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.py"))}
SHIPPED |= dict(_of_the_manual())
SMALL = {"width": 20, "height": 12, "prey.count": 40, "predator.count": 8, "cod.count": 30}
SMALL |= {"stone.count": 0, "coral.count": 0}


def cod(body, method="live(self)"):
    """A species whose method has this body, which begins in line 4."""
    head = f"from tidelife import *\nclass Cod(Prey):\n    def {method}:\n"
    return head + indent(dedent(body).strip("\n"), 8 * " ") + "\n"


def small_run(code, seed=1):
    return Simulation(scenario_of_code(code).with_settings(SMALL), seed)
