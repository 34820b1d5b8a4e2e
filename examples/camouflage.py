"""Flounders live on pale sand and on dark rock. Gulls catch those that stand out.

All begin alike. By step 300, those on the rock are darker (blue) than those on the sand (amber).

Try this. Set the danger to 0 and restart: the two sides stay nearly alike.
"""

from statistics import fmean

from tidelife import Field, Gene, Ocean, Prey, Trait, measure


class Flounder(Prey):
    colour = "#8656d4"
    gain, breed_above, mutation = 4, 8, 0.1
    shade = Gene(0.5, 0, 1, "How dark it is.")

    def live(self):
        super().live()
        if self.alive:
            contrast = abs(self.shade - self.cell.rock)
            if self.ocean.random.random() < self.ocean.danger * contrast:
                self.die_of("gulls")


class Seabed(Ocean):
    settings = {"plankton.regrow_after": 15, "prey.count": 0, "predator.count": 0}
    danger = Trait(0.08, 0, 0.3, "The chance in a step that gulls catch a fish of the wrong shade.")
    rock = Field(0, 0, 1, "How dark the ground is.")

    def on_start(self):
        for cell in self.cells:
            cell.rock = cell.x >= self.width / 2

    @measure
    def darker_on_rock(self):
        """The mean shade on the rock, less that on the sand."""
        fish = [each for each in self.objects if isinstance(each, Flounder)]
        rock = [each.shade for each in fish if each.cell.rock >= 0.5]
        sand = [each.shade for each in fish if each.cell.rock < 0.5]
        return fmean(rock) - fmean(sand) if rock and sand else None
