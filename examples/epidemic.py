"""A disease passes between cod that touch. With nobody vaccinated, most of them catch it.

Try this. Raise "vaccinated" to 0.8 and restart. Now most of the unvaccinated escape it too, which
is herd immunity. How low can you go before that fails?
"""

from tidelife import Ocean, Prey, State, Trait, measure


class Cod(Prey):
    colour = "#e69f00"
    lifespan = breed_every = 9999  # too slow to matter, so only the disease changes anything
    health = State(well="#2e9e44", ill="#d62728", recovered="#8a8f98", vaccinated="#3d6fe0")
    contagion = Trait(0.35, 0, 1, "The chance that it infects a neighbour, in each step.")
    recovery = Trait(0.1, 0, 1, "The chance that it gets well, in each step.")
    deadliness = Trait(0.01, 0, 1, "The chance that it dies of the disease, in each step.")

    def live(self):
        super().live()
        if not self.alive or self.health != "ill":
            return
        chance = self.ocean.random.random
        for other in (cell.object for cell in self.neighbours):
            if isinstance(other, Cod) and other.health == "well" and chance() < self.contagion:
                other.health = "ill"
                self.ocean.cases += 1
        if chance() < self.deadliness:
            self.die_of("disease")
        elif chance() < self.recovery:
            self.health = "recovered"


class Bay(Ocean):
    settings = {"cod.count": 2400, "prey.count": 0, "predator.count": 0, "stone.count": 0}
    vaccinated = Trait(0.0, 0, 1, "The share of the cod that is vaccinated, at a restart.")

    def on_start(self):
        cod = [fish for fish in self.objects if isinstance(fish, Cod)]  # in random order
        for nth, fish in enumerate(cod):
            fish.age = fish.since_breeding = 0
            if nth < 10:
                fish.health = "ill"
            elif nth < 10 + self.vaccinated * len(cod):
                fish.health = "vaccinated"
        self.cases, self.at_risk = 0, sum(fish.health == "well" for fish in cod)

    @measure
    def share_infected(self):
        """Of the cod that were neither ill nor vaccinated at the start."""
        return self.cases / self.at_risk if self.at_risk else None
