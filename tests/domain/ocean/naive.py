"""The model of docs/ocean.md in plain Python, as the oracle for the compiled one."""

from dataclasses import dataclass, field

UNIT = 10_000
GENES = {"dodge": (0, UNIT), "sight": (0, 8 * UNIT), "speed": (UNIT, 3 * UNIT)}


def units(amount):
    return round(amount * UNIT)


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
    energy: int = 0
    genes: dict = field(default_factory=dict)


class NaiveOcean:
    def __init__(self, scenario, seed):
        self.scenario, self.species = scenario, scenario.species
        self.below = SplitMix(seed).below
        self.cells, self.things, self.bare = {}, [], {}
        for at in (at for row in self.rows() for at in row if scenario.regrow_after):
            stage = self.below(2 * scenario.regrow_after)
            self.bare[at] = stage + 1 if stage < scenario.regrow_after else 0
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
            thing.genes = {gene: units(getattr(self.species[name], gene)) for gene in GENES}
            if gain := units(self.species[name].gain):
                thing.energy = UNIT + self.below(2 * gain + 1)
        return thing

    def step(self):
        self.bare = {at: max(steps - 1, 0) for at, steps in self.bare.items()}
        for thing in list(self.things):
            if self.cells.get(thing.at) is thing and self.species[thing.name].is_creature:
                self.live(thing, self.species[thing.name])
        self.things = [thing for thing in self.things if self.cells.get(thing.at) is thing]

    def live(self, me, traits):
        home, gain = me.at, units(traits.gain)
        me.age += 1
        me.since_breeding += 1
        if gain:
            upkeep = sum(me.genes[it] * units(getattr(traits, f"{it}_cost")) for it in GENES)
            me.energy -= UNIT + upkeep // UNIT
        starves = me.energy <= 0 if gain else traits.is_hunter and me.hunger >= traits.starve_after
        if me.age > traits.lifespan or starves:
            del self.cells[me.at]
            return
        me.hunger += traits.is_hunter
        for _ in range(self.rounded(me.genes["speed"])):
            meal = traits.is_hunter and self.food(me.at, traits.eats)
            if meal and not self.happens(self.cells[meal].genes["dodge"]):
                me.hunger, me.energy = 0, me.energy + gain
                self.cells[meal], me.at = self.cells.pop(me.at), meal
                break
            if water := [at for at in self.neighbours(me.at) if at not in self.cells]:
                there = self.drawn(self.best_by_sight(me, traits, water))
                self.cells[there], me.at = self.cells.pop(me.at), there
        if gain and not traits.is_hunter and self.bare.get(me.at) == 0:
            self.bare[me.at], me.energy = self.scenario.regrow_after, me.energy + gain
        fed = not traits.is_hunter or me.hunger <= traits.fed_for
        fed = me.energy >= units(traits.breed_above) if gain else fed
        if me.at != home and fed and me.since_breeding >= traits.breed_every:
            self.breed(me, traits, home)

    def breed(self, me, traits, at):
        young = self.cells[at] = Thing(me.name, at, energy=me.energy // 2, genes=dict(me.genes))
        self.things.append(young)
        me.since_breeding, me.energy = 0, me.energy - young.energy
        for gene, (least, most) in GENES.items():
            if gene in traits.evolves and units(traits.mutation):
                span = 1 + units(traits.mutation) * (most - least) // UNIT
                changed = me.genes[gene] + self.below(span) - self.below(span)
                young.genes[gene] = min(max(changed, least), most)

    def best_by_sight(self, me, traits, water):
        if not (me.genes["sight"] and self.happens(units(traits.attention))):
            return water
        hunters = [name for name, each in self.species.items() if me.name in (each.eats or ())]
        wanted = traits.eats if traits.is_hunter else hunters
        for moves in range(1, self.rounded(me.genes["sight"]) + 1):
            around = [(step, self.cells.get(at)) for step, at in self.ring(me.at, moves)]
            if seen := [step for step, it in around if it and it is not me and it.name in wanted]:
                x, y = self.drawn(seen)
                steps = {at: step for step, at in self.ring(me.at, 1)}
                apart = {at: (x - steps[at][0]) ** 2 + (y - steps[at][1]) ** 2 for at in water}
                best = (min if traits.is_hunter else max)(apart.values())
                return [at for at in water if apart[at] == best]
        return water

    def drawn(self, items):
        return items[self.below(len(items))]

    def happens(self, chance):
        return chance >= UNIT or (chance > 0 and self.below(UNIT) < chance)

    def rounded(self, amount):
        return amount // UNIT + self.happens(amount % UNIT)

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
        return [at for _, at in self.ring(here, 1)]

    def ring(self, here, moves):
        """Each step of so many moves, with the cell where it ends."""
        width, height, side = self.scenario.width, self.scenario.height, range(-moves, moves + 1)
        length = sum if self.scenario.neighbours == 4 else max
        steps = [(dx, dy) for dy in side for dx in side if length((abs(dx), abs(dy))) == moves]
        near = [((dx, dy), here[0] + dx, here[1] + dy) for dx, dy in steps]
        if self.scenario.edges == "wrap":
            return [(step, (x % width, y % height)) for step, x, y in near]
        return [(step, (x, y)) for step, x, y in near if 0 <= x < width and 0 <= y < height]

    def rows(self):
        return [[(x, y) for x in range(self.scenario.width)] for y in range(self.scenario.height)]

    def __str__(self):
        symbols = {at: self.species[thing.name].symbol for at, thing in self.cells.items()}
        return "\n".join("".join(symbols.get(at, ".") for at in row) for row in self.rows())
