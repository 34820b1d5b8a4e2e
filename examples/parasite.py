"""A louse that drains a fish, and breeds from it."""

from tidelife import Predator, Trait


class Louse(Predator):
    colour = "#f0e442"
    eats = ("any prey",)
    lifespan = 20
    breed_every = 8
    starve_after = 3
    fed_for = 0
    harm = Trait(4, 0, 25, "The steps of its host's life that one bite takes.")

    def eat(self, host):
        """It feeds without killing. The host grows old early, and carries the marks."""
        host.age += self.harm
        host.bites = getattr(host, "bites", 0) + 1
        self.hunger = 0
        if water := [cell for cell in self.neighbours if cell.object is None]:
            self.move(self.ocean.random.choice(water))
