"""A small model that uses every kind of quantity."""

BAY = """from tidelife import Field, Gene, Ocean, Predator, Prey, State, Trait, measure


class Cod(Prey):
    health = State(well="#2e9e44", ill="#d62728", immune="#888888")
    shade = Gene(0.5, 0, 1, "How dark it is")
    mutation = 0.2

    def live(self):
        super().live()
        chance = self.ocean.random.random()
        if self.alive and self.health == "ill" and chance < 0.2:
            self.die_of("disease")
        elif self.alive and self.health == "well" and chance < 0.1:
            self.health = "ill"
        elif self.alive and self.age == 20:
            self.become(Elder)


class Elder(Prey):
    health = State(immune="#111111", ill="#222222")
    shade = Gene(0.5, 0.4, 0.6)
    breed_every = 100


class Bay(Ocean):
    effort = Trait(5, 0, 200, "Casts in a step")
    reserve = Field(0, 0, 1, "No fishing here")

    def on_start(self):
        self.caught = 0
        for cell in self.cells:
            cell.reserve = cell.x < 4

    def on_step(self):
        self.caught = 0
        for _ in range(self.effort):
            cell = self[self.random.randrange(self.width), self.random.randrange(self.height)]
            if isinstance(cell.object, Cod) and not cell.reserve:
                cell.object.die_of("net" if cell.y % 2 else "Long line")
                self.caught += 1
        if self.steps % 7 == 0:
            self.set_traits(Cod, breed_every=3 + self.steps % 2)
            self.add(Predator, 1)

    @measure
    def catch(self):
        return self.caught
"""
POND = "width = 16\nheight = 12\nseed = 1\n[species.cod]\ncount = 40\n[species.elder]\ncount = 0\n"
