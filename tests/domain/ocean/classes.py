"""Species with code of their own, and small oceans of them."""

from domain.ocean import Coral, Ocean, Predator, Prey, Stone, Trait
from domain.ocean.analysis.columns import tallies_of


class Gene(Prey):
    """It draws at birth, inherits, remembers its parent, and looks about."""

    symbol = "g"
    mutation_size = Trait(0.1, 0, 1)

    def __init__(self):
        self.luck = self.ocean.random.random()

    def on_birth(self, parent):
        self.parent = parent
        self.family = parent.family if parent else []
        self.family.append(self.id)
        self.gene = self.ocean.random.gauss(parent.gene if parent else 0.5, self.mutation_size)

    def choose_move(self, cells):
        threats = [cell for cell in self.cell.within(2) if isinstance(cell.object, Predator)]
        if threats and self.gene > self.luck and len(self.family) % 2:
            return max(cells, key=threats[0].distance_to)
        return super().choose_move(cells)


def passing_on(base, *methods):
    """A class that takes the place of a stock one, and only calls `super()` in these methods."""

    def method(name):
        return lambda self, *arguments: getattr(base, name)(self, *arguments)

    return type(base.__name__, (base,), {name: method(name) for name in methods})


def busy(prey=Prey, predator=Predator, seed=5, **settings):
    ocean = Ocean(14, 10, seed=seed, **settings)
    ocean.add(Stone, 5)
    ocean.add(Coral, 4, shelters=[prey])
    ocean.add(prey, 50)
    ocean.add(predator, 8, eats=[prey])
    return ocean


def tallies(history, name):
    return [history.array(column) for column in tallies_of([name])]


def numbers(history):
    return {
        name: [each.tolist() for each in tallies(history, name)] for name in history.populations
    }
