"""Plankton grows fast in summer and slowly in winter, so the prey rise and fall once a year.

Try this. Make the year shorter, and the prey follow. Set the swing to 0, and they level off.
"""

from math import cos, tau

from tidelife import Ocean, Trait, measure


class Seasons(Ocean):
    settings = {
        "plankton.regrow_after": 20,
        "prey.gain": 4,
        "prey.breed_above": 8,
        "predator.count": 0,
    }
    year = Trait(200, 20, 1000, "The steps from one summer to the next.")
    swing = Trait(0.6, 0, 0.9, "How much the seasons differ.")

    def on_step(self):
        self.regrow_after = round(20 / self.sunlight)

    @measure
    def sunlight(self):
        """As a multiple of the year's mean."""
        return 1 + self.swing * cos(tau * self.steps / self.year)
