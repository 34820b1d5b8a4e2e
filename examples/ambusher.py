"""A hunter that lies in wait."""

from tidelife import Predator, Trait


class Ambusher(Predator):
    colour = "#7cb518"
    eats = ("any prey",)
    starve_after = 8
    patience = Trait(3, 0, 20, "The steps that it waits for a meal before it moves on.")

    def on_birth(self, parent):
        self.meals = 0

    def choose_move(self, cells):
        return super().choose_move(cells) if self.hunger > self.patience else None

    def choose_food(self, food):
        return max(food, key=lambda fish: fish.age)  # the old are slow

    def eat(self, food):
        super().eat(food)
        self.meals += 1
