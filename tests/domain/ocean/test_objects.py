import pytest

from domain.errors import InputError
from domain.ocean import Coral, Ocean, Predator, Prey, Stone, SuperPredator

pytestmark = pytest.mark.filterwarnings("ignore:.* eats only")


def sea(picture, *kinds, seed=1, **settings):
    """An ocean of newborns, with / between its rows."""
    ocean = Ocean.from_picture(picture.replace("/", "\n"), *kinds, seed=seed, **settings)
    for creature in ocean.objects:
        if isinstance(creature, Prey):
            creature.age = creature.since_breeding = 0
    return ocean


def after(ocean, steps=1):
    for _ in range(steps):
        ocean.step()
    return str(ocean).replace("\n", "/")


@pytest.mark.parametrize(
    ("before", "settings", "expected"),
    [
        ("#*.", {}, "#*."),
        ("f.", {}, ".f"),
        ("f#.", {}, "f#."),
        ("f#/#.", {}, ".#/#f"),
        ("f#/#.", {"neighbours": 4}, "f#/#."),
        ("f#./###/###", {"edges": "wrap"}, ".#f/###/###"),
        ("f##/###/##.", {"edges": "wrap"}, ".##/###/##f"),
        (".Sf", {}, "..S"),
        ("Sf*", {}, "Sf*"),
        ("Sf#/##*", {}, "Sf#/##*"),
        ("Sf#/##*", {"neighbours": 4}, ".S#/##*"),
        ("OS*", {}, ".O*"),
        ("Of", {}, "Of"),
        ("SS", {}, "SS"),
    ],
)
def test_one_step(before, settings, expected):
    for seed in range(8):
        assert after(sea(before, seed=seed, **settings)) == expected


def test_a_hunter_passes_over_sheltered_food_for_other_food():
    assert all(after(sea("fSf*", seed=seed)).startswith("S") for seed in range(20))


def test_every_empty_neighbour_is_taken_sometimes():
    assert len({after(sea(".../.f./...", seed=seed)) for seed in range(80)}) == 8


def test_a_creature_dies_in_the_step_past_its_lifespan():
    ocean = sea("f")
    assert (after(ocean, Prey.lifespan), after(ocean)) == ("f", ".")
    assert ocean.populations == {"prey": 0}


def test_a_hunter_starves_after_so_many_steps_without_food():
    ocean = sea("S")
    assert (after(ocean, Predator.starve_after), after(ocean)) == ("S", ".")


def test_a_newborn_is_left_behind_joins_the_end_and_waits_a_step():
    ocean = sea("f.")
    assert (after(ocean, 3), after(ocean)) == (".f", "ff")
    assert [(fish.age, fish.cell.x) for fish in ocean.objects] == [(4, 0), (0, 1)]


@pytest.mark.parametrize(("hunger", "expected"), [(1, "SS"), (2, ".S")])
def test_a_hunter_breeds_only_when_fed(hunger, expected):
    ocean = sea("S.")
    ocean.objects[0].since_breeding, ocean.objects[0].hunger = Predator.breed_every, hunger
    assert after(ocean) == expected


def test_the_first_in_the_list_wins_a_cell_whatever_its_position():
    winners = set()
    for seed in range(10):
        ocean = sea("SfS", seed=seed)
        first = next(each for each in ocean.objects if each.species == "predator")
        winners.add(first.cell.x)
        ocean.step()
        assert (ocean[1, 0].object, first.hunger) == (first, 0)
    assert winners == {0, 2}


def test_diets_do_not_follow_inheritance():
    class Herring(Prey):
        symbol = "h"

    ocean = sea("Sh", Herring)
    assert after(ocean) == "Sh"
    ocean.set_traits(Predator, eats=["herring"])
    assert after(ocean) == ".S"
    assert (Herring.species, SuperPredator.species) == ("herring", "super_predator")


def test_keywords_override_traits_in_one_ocean_only():
    ocean = Ocean(3, 3, seed=1)
    ocean.add(Prey, 2, lifespan=7)
    assert (ocean.objects[0].lifespan, Prey.lifespan) == (7, 25)
    with pytest.raises(AttributeError, match="set_traits"):
        ocean.objects[0].lifespan = 3


def busy(prey, predator):
    ocean = Ocean(14, 10, seed=5)
    for kind, count in ((Stone, 5), (Coral, 3), (prey, 50), (predator, 8)):
        ocean.add(kind, count)
    return ocean


def test_a_held_view_follows_its_fish_until_it_dies():
    ocean = busy(Prey, Predator)
    held = [each for each in ocean.objects if isinstance(each, Prey)]
    for _ in range(Predator.lifespan + 1):
        ocean.step()
        ocean.add(Prey, 1)
        living = set(ocean.objects)
        assert all(fish.alive == (fish in living) for fish in held)
        assert all(fish.cell.object == fish for fish in held if fish.alive)
    assert not any(fish.alive for fish in held)
    with pytest.raises(InputError, match="is dead"):
        held[0].die()


def test_an_override_that_only_calls_super_has_the_same_history_and_keeps_its_attributes():
    class Counting(Prey):
        species = "prey"

        def __init__(self):
            self.turns = []

        def live(self):
            self.turns.append(self.ocean.steps)
            super().live()

    stock, scripted = busy(Prey, Predator), busy(Counting, Predator)
    assert [after(stock) for _ in range(30)] == [after(scripted) for _ in range(30)]
    fish = [each for each in scripted.objects if isinstance(each, Counting)]
    assert fish
    assert all(each.turns == list(range(30 - each.age, 30)) for each in fish)


def test_the_vocabulary_of_an_override():
    class Salmon(Prey):
        symbol = "s"

        def live(self):
            self.eat(self.neighbours[0].object)
            for x in range(2, 9):
                assert self.breed(self.ocean[x, 0]).age == 0
            self.move(self.ocean[9, 0])
            self.ocean[2, 0].object.die()

    ocean = sea("s#........", Salmon)
    assert (after(ocean), ocean.populations) == ("...sssssss", {"salmon": 7})


def test_an_error_in_an_override_leaves_a_sound_ocean():
    class Restless(Prey):
        def live(self):
            self.die()
            self.ocean.step()

    ocean = sea("ff", Restless)
    with pytest.raises(InputError, match=r"cannot call ocean\.step"):
        ocean.step()
    assert (len(ocean.objects), str(ocean).count("f")) == (1, 1)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda ocean: Ocean(0, 5), "width: must be from 1 to 4,096"),
        (lambda ocean: Ocean(2, 5, edges="wrap"), "at least 3"),
        (lambda ocean: ocean[-1, 0], "outside"),
        (lambda ocean: ocean.add(Prey, 2), "do not fit"),
        (lambda ocean: ocean.add(Prey, lifspan=3), "did you mean lifespan"),
        (lambda ocean: ocean.add(Prey, breed_every=0), "prey.breed_every: must be from 1"),
        (lambda ocean: ocean.add(type("Prey", (Prey,), {})), "another class"),
        (lambda ocean: ocean.place(Prey, 1, 0), "taken"),
        (lambda ocean: ocean[0, 0].object.move(ocean[1, 0]), "taken"),
        (lambda ocean: ocean[0, 0].object.move(Ocean(9, 9)[8, 8]), "another ocean"),
        (lambda ocean: ocean[0, 0].object.eat(ocean[0, 0].object), "itself"),
        (lambda ocean: ocean.random.choice([]), "a draw needs"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(mistake, cause):
    ocean = sea("f#.")
    with pytest.raises(InputError, match=cause):
        mistake(ocean)
    assert str(ocean) == "f#."


def test_an_attribute_stays_with_an_object_that_does_not_override_live():
    class Cod(Prey):
        def __init__(self):
            self.meals = 0

    ocean = Ocean(9, 9, seed=1)
    ocean.place(Cod, 0, 0).meals += 3
    ocean.place(Stone, 8, 8).label = "home"
    ocean.step()
    assert max(each.meals for each in ocean.objects if isinstance(each, Cod)) == 3
    assert ocean[8, 8].object.label == "home"


def test_a_diet_may_list_classes():
    ocean = Ocean.from_picture("Sf", seed=1)
    ocean.set_traits(Predator, eats=[Prey, "cod"])
    assert ocean[0, 0].object.eats == ("cod", "prey")


@pytest.mark.parametrize("kind", ["prey", Prey(), int])
def test_a_species_is_added_by_its_class(kind):
    with pytest.raises(InputError, match="given as its class, such as Prey"):
        Ocean(3, 3).add(kind)
