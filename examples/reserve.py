"""Boats cast their nets at random, but not in the grey reserve. Fish breed there, and spill out.

Try this. Set the reserve's share to 0 and restart: the same effort now wipes the fish out. An
effort of 400 lasts, and lands more than one of 100. Then paint a reserve of your own shape.
"""

from tidelife import Field, Ocean, Prey, Trait, measure


class Fishery(Ocean):
    settings = {"prey.breed_every": 12, "prey.lifespan": 60, "predator.count": 0}
    effort = Trait(1000, 0, 2000, "The casts of a net in each step.")
    reserve_share = Trait(0.25, 0, 1, "How much of the sea is a reserve, at a restart.")
    reserve = Field(0, 0, 1, "No fishing here.")
    caught = 0

    def on_start(self):
        for cell in self.cells:
            cell.reserve = cell.x % 40 < 40 * self.reserve_share  # three stripes

    def on_step(self):
        self.caught = 0
        for _ in range(self.effort):
            cell = self[self.random.randrange(self.width), self.random.randrange(self.height)]
            if isinstance(cell.object, Prey) and not cell.reserve:
                cell.object.die_of("fishing")
                self.caught += 1

    @measure
    def catch(self):
        """The fish that were landed in this step."""
        return self.caught
