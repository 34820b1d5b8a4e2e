"""The model of docs/ocean.md in plain Python, as the oracle for the compiled one."""

from dataclasses import dataclass


class SplitMix:
    def __init__(self, seed):
        self.state = seed

    def next(self):
        bits = self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    def below(self, bound):
        return (self.next() >> 32) * bound >> 32


@dataclass(eq=False)
class Thing:
    name: str
    at: tuple
    age: int = 0
    since_breeding: int = 0
    hunger: int = 0


class NaiveOcean:
    def __init__(self, scenario, seed):
        self.scenario, self.species = scenario, scenario.species
        self.below = SplitMix(seed).below
        self.cells, self.things = {}, []
        for name, species in self.species.items():
            self.add(name, species.count)

    def add(self, name, count):
        free = [at for row in self.rows() for at in row if at not in self.cells]
        for i in range(count):
            j = i + self.below(len(free) - i)
            free[i], free[j] = free[j], free[i]
        waiting, tail = free[:count], []
        while waiting:
            if self.below(len(self.things) + len(waiting)) < len(waiting):
                tail.append(self.newcomer(name, waiting.pop()))
            else:
                tail.append(self.things.pop())
        self.things += reversed(tail)

    def newcomer(self, name, at):
        thing = self.cells[at] = Thing(name, at)
        if self.species[name].is_creature:
            thing.age = self.below(self.species[name].lifespan)
            thing.since_breeding = self.below(self.species[name].breed_every)
        return thing

    def step(self):
        for thing in list(self.things):
            if self.cells.get(thing.at) is thing and self.species[thing.name].is_creature:
                self.live(thing, self.species[thing.name])
        self.things = [thing for thing in self.things if self.cells.get(thing.at) is thing]

    def live(self, me, traits):
        me.age += 1
        me.since_breeding += 1
        if me.age > traits.lifespan or (traits.is_hunter and me.hunger >= traits.starve_after):
            del self.cells[me.at]
            return
        here, there = me.at, None
        if traits.is_hunter:
            there = self.food(here, traits.eats)
            me.hunger = 0 if there else me.hunger + 1
        water = [at for at in self.neighbours(here) if at not in self.cells]
        if there := there or (water and water[self.below(len(water))]):
            self.cells[there], me.at = self.cells.pop(here), there
            fed = not traits.is_hunter or me.hunger <= traits.fed_for
            if fed and me.since_breeding >= traits.breed_every:
                me.since_breeding, self.cells[here] = 0, Thing(me.name, here)
                self.things.append(self.cells[here])

    def food(self, here, diet):
        food = [thing for thing in self.beside(here) if thing.name in diet]
        while food:
            meal = food.pop(self.below(len(food)))
            shelters = (self.species[thing.name].shelters or () for thing in self.beside(meal.at))
            if not any(meal.name in sheltered for sheltered in shelters):
                return meal.at
        return None

    def beside(self, here):
        return [self.cells[at] for at in self.neighbours(here) if at in self.cells]

    def neighbours(self, here):
        width, height = self.scenario.width, self.scenario.height
        reach = (1,) if self.scenario.neighbours == 4 else (1, 2)
        steps = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if abs(dx) + abs(dy) in reach]
        near = [(here[0] + dx, here[1] + dy) for dx, dy in steps]
        if self.scenario.edges == "wrap":
            return [(x % width, y % height) for x, y in near]
        return [(x, y) for x, y in near if 0 <= x < width and 0 <= y < height]

    def rows(self):
        return [[(x, y) for x in range(self.scenario.width)] for y in range(self.scenario.height)]

    def __str__(self):
        symbols = {at: self.species[thing.name].symbol for at, thing in self.cells.items()}
        return "\n".join("".join(symbols.get(at, ".") for at in row) for row in self.rows())
