"""Every number that a lesson states, from doing what it says."""

import re

import pytest

from domain.game_of_life import identify, object_census
from domain.still_lifes import census
from tests.webapp.lessons.pupil import Pupil
from webapp.lessons.built_in import ORDER, TOUR, built_in


def identity(pupil):
    return identify(pupil.sees(lambda world: world.board))


def populations(pupil, step):
    return pupil.goes_to(step)["populations"]


def mean_dodge(pupil):
    return f"{pupil.sees(lambda world: world.simulation.means['prey']['dodge']):.2f}"


@pytest.mark.parametrize("slug", [TOUR, *ORDER])
def test_the_parts_add_up_to_its_length(slug):
    minutes = re.findall(r"^## .* \((\d+) minutes?\)$", built_in(slug).source, re.MULTILINE)
    assert sum(map(int, minutes)) == (10 if slug == TOUR else 60)


def test_the_tour(server):
    pupil = Pupil(server, TOUR)
    assert identity(pupil).name == "Blinker"
    pupil.opens("Glider")
    assert identity(pupil).displacement == (1, 1)
    pupil.answers(identity(pupil).period)
    pupil.go_to_page("/lessons/tour/ocean")
    assert all(populations(pupil, 2000).values())
    pupil.opens("The ocean")
    predator = next(each for each in pupil.tab.setup["species"] if each["name"] == "predator")
    pupil.sets("predator.starve_after", predator["parameters"]["starve_after"]["slider"][1])
    step, left = pupil.plays_until_it_stops()
    assert left["prey"] == 0 < left["predator"]
    assert populations(pupil, step + 100)["predator"] == 0
    assert pupil.has_finished()


def test_lifes_rules_and_stable_figures(server):
    pupil = Pupil(server, "life-rules")
    row = identity(pupil)
    pupil.answers(int(pupil.goes_to(1)["population"]))
    pupil.answers(row.settles_at, f"called the {row.name.lower()}")
    pupil.opens("A corner")
    pupil.reads(f"makes the {identity(pupil).name.lower()}")
    names = {
        cells: sorted((figure.name or "").lower() for figure in census(cells))
        for cells in (4, 5, 6)
    }
    pupil.answers(len(names[4]), "They are the {} and the {}.".format(*names[4]))
    pupil.answers(len(names[6]), f"only the {' '.join(names[5])}.")
    pupil.opens("Five in a row")
    pupil.answers(identity(pupil).period, identity(pupil).name.lower())
    pupil.opens("Ten in a row")
    pupil.answers(identity(pupil).period, identity(pupil).name.lower())
    pupil.opens("Glider")
    start, period = int(pupil.goes_to(0)["bounds"]["x"]), identity(pupil).period
    pupil.reads("generation 100?")
    pupil.answers(int(pupil.goes_to(100)["bounds"]["x"]) - start, f"every {period} generations")
    pupil.opens("R-pentomino")
    ash = object_census(pupil.sees(lambda world: world.board))
    assert identity(pupil).settles_at == ash.settles_at
    counts = {each.name: each.count for each in ash.objects}
    pupil.answers(ash.settles_at, f"has {pupil.goes_to(ash.settles_at)['population']} cells")
    pupil.answers(counts["Glider"], f"the {sum(counts.values())} objects", f"{counts['Block']} are")
    assert pupil.has_finished()


def test_predator_and_prey(server):
    pupil = Pupil(server, "predator-and-prey")
    prey = {step: populations(pupil, step)["prey"] for step in (0, 8, 16, 100)}
    rules = pupil.sees(lambda world: world.simulation.scenario)
    pupil.reads(f"There are {prey[0]} of them", "step 8,", "step 16.", "step 16?")
    pupil.answers(prey[16], f"step 8 there were {prey[8]}.")
    assert 3 < prey[16] / prey[8] <= 4
    pupil.reads(f"double in every {rules.species['prey'].breed_every} steps")
    scenery = rules.species["stone"].count + rules.species["coral"].count
    pupil.reads(f"has {rules.width * rules.height - scenery:,} cells")
    pupil.reads(f"step 100 the prey take {prey[100]:,} of")

    pupil.opens("Prey and predators")
    verdict, fit = pupil.goes_to(1000)["verdict"], pupil.sees(lambda it: it.simulation.equations)
    pupil.reads("step 1,000,", "step 1,000?")
    pupil.answers(verdict["period"], f"lag by {verdict['lag']} steps")
    assert 1 / 4 < verdict["lag"] / verdict["period"] < 1 / 3
    pupil.reads("Still at step 1,000,")
    pupil.answers(round(fit.period))
    assert not fit.fault

    pupil.opens("Prey and predators")
    pupil.reads("to 30 steps")
    pupil.sets("predator.starve_after", 30)
    step, left = pupil.plays_until_it_stops()
    assert not left["prey"]
    pupil.answers(step, f"with {left['predator']:,} predators")

    pupil.opens("A reef")
    assert all(populations(pupil, 1000).values())
    pupil.reads("step 1,000: both", "**Coral count** to 0")
    pupil.restarts({"coral.count": 0})
    step, left = pupil.plays_until_it_stops()
    pupil.answers(step, f"The {'predators' if left['prey'] else 'prey'} have died out")
    assert pupil.has_finished()


def test_natural_selection(server):
    pupil = Pupil(server, "natural-selection")
    pupil.reads(f"all have {float(mean_dodge(pupil))}.", "step 500.", "step 500?")
    earlier, later = (populations(pupil, step)["predator"] for step in (300, 500))
    pupil.answers(mean_dodge(pupil), f"{later} at step 500, against {earlier} at step 300.")
    assert later < earlier
    controls = {
        "**Predator count** to 0": lambda: pupil.restarts({"predator.count": 0}),
        "mutation** to 0": lambda: pupil.sets("prey.mutation", 0),
        "cost** to 1": lambda: pupil.sets("prey.dodge_cost", 1),
    }
    for words, change in controls.items():
        pupil.opens("Dodging prey")
        change()
        pupil.goes_to(500)
        pupil.reads(words, "step 500.")
        pupil.answers(mean_dodge(pupil))
    pupil.opens("Dodging prey")
    pupil.sets("prey.dodge_cost", 0)
    step, left = pupil.plays_until_it_stops()
    pupil.reads("cost** to 0", f"The {'predators' if left['prey'] else 'prey'}, at step {step:,}.")
    pupil.reads(f"mean dodge is {mean_dodge(pupil)},", "step 500.")
    assert pupil.has_finished()


def test_writing_a_species(server):
    pupil = Pupil(server, "writing-a-species")
    first, second = pupil.blocks("python")
    pupil.runs(first)
    pupil.opens("Sardines")
    assert pupil.tab.setup["code"] == first
    fish = populations(pupil, 200)
    pupil.reads("step 200.")
    pupil.answers(fish["sardine"], f"number {fish['prey']:,}.")
    pupil.restarts(seed=2)
    other = populations(pupil, 200)
    pupil.reads(f"seed 2 it is {other['sardine']:,} sardines to {other['prey']:,} prey")
    assert fish["sardine"] > fish["prey"]
    assert other["sardine"] < other["prey"]

    pupil.opens("Sardines")
    pupil.goes_to(200)
    pupil.runs(second, restart=1)
    pupil.goes_to(200)
    pupil.reads("step 200.")
    pupil.answers(pupil.sees(lambda world: world.simulation.extinct_at["prey"]))
    pupil.sets("sardine.caution", 1)
    pupil.restarts()
    pupil.reads("up to 1,", "step 200.")
    pupil.answers(populations(pupil, 200)["predator"])
    assert pupil.has_finished()
