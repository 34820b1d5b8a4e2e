import copy
import gc
import pickle
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import InputError
from domain.ocean import Cell, Ocean, Predator, Prey, Scenario, Stone, Trait
from domain.ocean.scripting import object_cache
from tests.domain.ocean.classes import Gene, busy, numbers, passing_on

METHODS = (
    "__init__",
    "on_birth",
    "live",
    "choose_food",
    "choose_move",
    "move",
    "eat",
    "breed",
    "die",
)
SOME_METHODS = st.sets(st.sampled_from(METHODS))
GEOMETRIES = st.fixed_dictionaries(
    {"edges": st.sampled_from(["walls", "wrap"]), "neighbours": st.sampled_from([4, 8])}
)
READINGS = {
    "objects": lambda ocean: ocean.objects,
    "a cell": lambda ocean: ocean[3, 4].object,
    "far and wide": lambda ocean: [cell.object for cell in ocean[7, 5].within(4)],
    "attributes": lambda ocean: [vars(each) for each in ocean.objects[::3]],
    "clocks": lambda ocean: [each.age for each in ocean.objects if isinstance(each, Prey)],
    "pictures": lambda ocean: (str(ocean), repr(ocean), ocean._repr_png_()),
    "the verdict": lambda ocean: (ocean.verdict, ocean.extinct_at, ocean.populations),
    "a scenario": lambda ocean: ocean.to_scenario(),
    "a copy": lambda ocean: copy.deepcopy(ocean).step(),
}


def story(ocean, steps=30):
    return numbers(ocean.run(steps, keep_going=True)), str(ocean), ocean.random.random()


@settings(max_examples=60)
@given(SOME_METHODS, SOME_METHODS, GEOMETRIES, st.integers(0, 99))
def test_only_calling_super_gives_the_stock_history(of_prey, of_predator, geometry, seed):
    own = busy(passing_on(Prey, *of_prey), passing_on(Predator, *of_predator), seed, **geometry)
    assert story(own) == story(busy(seed=seed, **geometry))


@settings(max_examples=40)
@given(st.sampled_from([Gene, Prey]), st.lists(st.lists(st.sampled_from([*READINGS])), max_size=12))
def test_no_reading_changes_a_history(prey, readings):
    read, unread, held = busy(prey), busy(prey), []
    for names in readings:
        held += [READINGS[name](read) for name in names]
        read.step()
        unread.step()
    assert story(read, 10) == story(unread, 10)
    assert [getattr(it, "gene", 0) for it in read.objects] == [
        getattr(it, "gene", 0) for it in unread.objects
    ]


@pytest.mark.parametrize("prey", [Gene, Prey, passing_on(Prey, "live")])
@pytest.mark.parametrize("most_cells", [0, 1000])
def test_cells_and_objects_that_are_held_stay_true(prey, most_cells, monkeypatch):
    monkeypatch.setattr(object_cache, "MOST_CELLS_KEPT", most_cells)
    ocean = busy(prey)
    cells, held = [ocean[x, 4] for x in range(14)], ocean.objects[::2]
    for step in range(25):
        ocean.add(Stone) if step % 5 == 0 else ocean.step()
        symbols = "".join(cell.object.symbol if cell.object else "." for cell in cells)
        assert symbols == str(ocean).split()[4]
        assert all(each.cell.object is each for each in held if each.alive)
        alive = ocean._engine.objects["id"].tolist()
        assert [each.alive for each in held] == [each.id in alive for each in held]
    assert cells[3] is ocean[3, 4] is Cell(ocean, 3, 4)


def test_a_stock_ocean_forgets_what_was_looked_at():
    ocean = busy()
    assert all(each.neighbours for each in ocean.objects)
    gc.disable()
    try:
        ocean.step()
    finally:
        gc.enable()
    assert not ocean._object_cache.known


def test_birth_is_told_once_to_everyone_with_the_parent():
    births = []

    class Cod(Prey):
        def __init__(self):
            births.append(("init", self.id))

        def on_birth(self, parent):
            births.append((parent and parent.cell.distance_to(self.cell), self.id))

    ocean = busy(Cod)
    born = ocean.run(20).births["cod"].sum()
    assert Counter(what for what, _ in births) == {"init": 50 + born, None: 50, 1: born}
    assert len(set(births)) == len(births)


def test_the_stock_turn_calls_each_method_for_each_event():
    calls = Counter()

    def counting(base):
        def method(name):
            def count(self, *arguments):
                calls[base.species, name] += 1
                return getattr(base, name)(self, *arguments)

            return count

        return type(
            base.__name__, (base,), {name: method(name) for name in ("eat", "breed", "die")}
        )

    history = busy(counting(Prey), counting(Predator)).run(30, keep_going=True)
    assert calls["predator", "eat"] == history.deaths["eaten"]["prey"].sum() > 0
    for name in "prey", "predator":
        assert calls[name, "breed"] == history.births[name].sum() > 0
        assert calls[name, "die"] == sum(each[name].sum() for each in history.deaths.values())


def test_a_stock_hunter_cannot_eat_what_refuses_to_die():
    class Puffer(Prey):
        symbol = "p"

        def die(self):
            self.bites = getattr(self, "bites", 0) + 1

    ocean = Ocean.from_picture("Sp", Puffer, seed=1)
    ocean.set_traits(Predator, eats=[Puffer])
    ocean[0, 0].object.age = ocean[1, 0].object.age = 0
    ocean.step()
    assert (str(ocean), ocean[1, 0].object.bites, ocean[0, 0].object.hunger) == ("Sp", 1, 1)


def test_choices_are_obeyed_and_coral_still_shelters():
    class Fussy(Predator):
        symbol = "F"

        def choose_food(self, food):
            return food[-1]

        def choose_move(self, cells):
            return None

    def after_a_step(picture):
        ocean = Ocean.from_picture(picture, Fussy, seed=1)
        next(each for each in ocean.objects if isinstance(each, Fussy)).age = 0
        ocean.step()
        return str(ocean).index("F")

    assert (after_a_step("fFf"), after_a_step("fFf*"), after_a_step(".F.f*")) == (2, 0, 1)


@pytest.mark.parametrize("choice", [3, "left", [], False])
def test_a_choice_that_is_not_on_offer_is_refused(choice):
    lost = type("Lost", (Prey,), {"choose_move": lambda self, cells: choice})
    with pytest.raises(InputError, match="must return one from its list, or None"):
        busy(lost).step()


def test_a_diet_with_nothing_on_it_is_warned_of_once_and_any_takes_in_all_kinds():
    class Herring(Prey):
        pass

    class Sprat(Herring):
        pass

    def eaten(diet):
        ocean = Ocean(9, 9, seed=1)
        ocean.add(Predator, 20, eats=diet)
        ocean.add(Herring, 20)
        ocean.add(Sprat, 20)
        return {name for name, each in ocean.run(3).deaths["eaten"].items() if each.any()}

    with pytest.warns(UserWarning, match="Predator eats only prey.*any prey") as warned:
        assert eaten(["prey"]) == set()
    assert [warning.filename for warning in warned] == [__file__]
    assert eaten("any prey") == eaten(["Any Herring"]) == {"herring", "sprat"}
    assert eaten(["any sprat"]) == {"sprat"}


def test_a_scenario_spells_out_any_and_warns_of_a_diet_with_nothing_on_it():
    species = {"herring": {"based_on": "prey", "count": 9}, "prey": {"count": 0}, "predator": {}}
    [(key, sentence)] = (scenario := Scenario(species=species)).warnings()
    assert (key, "name herring too" in sentence) == ("predator.eats", True)
    fed = scenario.with_setting("predator.eats", "any prey")
    assert (fed.species["predator"].eats, fed.warnings()) == (("herring", "prey"), [])
    with pytest.raises(InputError, match="any_cod"):
        scenario.with_setting("predator.eats", "any cod")


def test_a_trait_belongs_to_the_species_in_one_ocean():
    class Sprinter(Prey):
        stamina = Trait(3, 0, 10, "Extra strokes")

    class Racer(Sprinter):
        stamina = 8

    ocean = Ocean(5, 5, seed=1)
    slow, fast = ocean.place(Sprinter, 0, 0), ocean.place(Racer, 1, 0)
    ocean.set_traits(Sprinter, stamina=5)
    assert (slow.stamina, fast.stamina, Sprinter.stamina, Racer.stamina) == (5, 8, 3, 8)
    with pytest.raises(InputError, match=r"racer\.stamina: must be from 0 to 10"):
        ocean.set_traits(Racer, stamina=11)
    with pytest.raises(InputError, match="whole number"):
        ocean.set_traits(Racer, stamina=1.5)
    with pytest.raises(AttributeError, match="belongs to the species"):
        slow.stamina -= 1


@pytest.mark.parametrize("numbers", [(5, 0, 3), (1, 1, 1), ("3", 0, 5), (True, 0, 1)])
def test_a_trait_that_makes_no_sense_is_refused(numbers):
    with pytest.raises(InputError, match="a Trait"):
        Trait(*numbers)


@pytest.mark.parametrize(
    ("geometry", "counts"),
    [
        ({}, [0, 3, 8, 19]),
        ({"neighbours": 4}, [0, 2, 5, 19]),
        ({"edges": "wrap"}, [0, 8, 19, 19]),
        ({"edges": "wrap", "neighbours": 4}, [0, 4, 11, 19]),
    ],
)
def test_within_is_what_so_many_moves_reach(geometry, counts):
    corner = Ocean(5, 4, **geometry)[0, 0]
    assert [len(corner.within(radius)) for radius in (0, 1, 2, 99)] == counts
    two_moves = {far for near in corner.neighbours for far in (near, *near.neighbours)}
    assert set(corner.within(2)) == two_moves - {corner}
    corner.neighbours.clear()
    assert corner.neighbours == corner.within(1) != []


def test_the_draws_have_their_distributions_and_follow_the_seed():
    random, twin = Ocean(seed=1).random, Ocean(seed=1).random
    normal = [random.gauss(10, 2) for _ in range(4000)]
    assert normal[:5] == [twin.gauss(10, 2) for _ in range(5)]
    assert (statistics.mean(normal), statistics.stdev(normal)) == pytest.approx((10, 2), abs=0.1)
    even = [random.uniform(2, 4) for _ in range(4000)]
    assert (min(even), statistics.mean(even), max(even)) == pytest.approx((2, 3, 4), abs=0.03)
    assert {random.randint(1, 3) for _ in range(50)} == {1, 2, 3}
    assert len({tuple(random.sample("abcd", 2)) for _ in range(200)}) == 12
    orders = Counter(random.shuffle(items := [1, 2, 3]) or tuple(items) for _ in range(1200))
    assert len(orders) == 6
    assert min(orders.values()) > 160


def test_run_stops_as_a_run_does_or_when_it_is_asked_to():
    ocean = busy()
    ocean.set_traits(Predator, breed_every=1000)
    history = ocean.run(500)
    assert len(history) == ocean.steps == ocean.extinct_at["predator"] < 50
    assert history.extinctions == ocean.extinctions
    assert ocean.verdict.outcome == "predators-extinct"
    assert len(ocean.run(60, keep_going=True)) == 60
    ocean = busy(Gene)
    ocean.run(500, until=lambda it: it.steps == 7)
    assert ocean.steps == 7


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_an_ocean_goes_its_own_way_alike(copied):
    ocean = busy(Gene)
    ocean.run(5)
    twin = copied(ocean)
    assert story(twin) == story(ocean)
    assert all(each.ocean is twin is each.cell.ocean for each in twin.objects)


def test_a_great_many_births_in_one_turn_fit():
    class Spawner(Prey):
        def live(self):
            for cell in self.cell.within(40):
                if cell.object is None:
                    self.breed(cell)

    ocean = Ocean(40, 40, seed=1)
    ocean.add(Prey, 30, breed_every=1)
    ocean.add(Spawner)
    ocean.step()
    assert len(ocean.objects) == 1600 - str(ocean).count(".") > 1550


def test_a_class_older_than_these_methods_keeps_its_history_and_its_own_names():
    class Elder(Prey):
        species = "prey"

        def live(self):
            self.energy, self.attention = getattr(self, "energy", 0) + 2, 7
            super().live()

        def move(self):
            raise AssertionError

        def dodge(self):
            return "keen"

    with pytest.warns(UserWarning, match=r"move on line \d+ should be `def move\(self, cell\)`"):
        ocean = busy(Elder)
    assert story(ocean, 9) == story(busy(), 9)
    fish = next(each for each in ocean.objects if each.species == "prey" and each.age > 9)
    assert (fish.energy, fish.attention, fish.dodge()) == (18, 7, "keen")


@pytest.mark.parametrize(("name", "value"), [("speed", 4), ("evolves", ["shade"]), ("gain", -1)])
def test_a_setting_that_cannot_be_obeyed_is_refused_by_name(name, value):
    with pytest.raises(InputError, match=rf"odd\.{name}"):
        Ocean(5, 5).add(type("Odd", (Prey,), {name: value}), 1)


def test_a_setting_is_obeyed_whatever_the_methods_mention():
    class Swift(Prey):
        species, speed = "prey", 3

        def live(self):
            self.seen_speed = self.speed
            super().live()

    class Plain(Prey):
        species, speed = "prey", 3

    assert story(busy(Swift), 9) == story(busy(Plain), 9) != story(busy(), 9)
