"""A fish that keeps together with its own kind."""

from tidelife import Prey, Trait


class Sardine(Prey):
    colour = "#c9e8ff"
    sociability = Trait(0.8, 0, 1, "The chance that it swims to where most other sardines are.")

    def choose_move(self, cells):
        if self.ocean.random.random() >= self.sociability:
            return super().choose_move(cells)
        self.ocean.random.shuffle(cells)  # or a tie would always go to the top left
        return max(cells, key=self.company_at)

    def company_at(self, cell):
        return sum(isinstance(each.object, Sardine) for each in cell.neighbours)
