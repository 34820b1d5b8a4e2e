"""What each preset says that it does, as a check of one seed."""

import numpy as np

from domain.ocean import PRESETS, Simulation

STEPS = 2000
A_MINUTE = 1200  # steps, at the page's first speed


def plain_swings(counts):
    """How often a series climbs from 15% below its mean to 15% above."""
    side = np.sign(counts - counts.mean())[np.abs(counts / counts.mean() - 1) > 0.15]
    return int((np.diff(side) > 0).sum())


def changed(run, settings):
    other = Simulation(run.origin.with_settings(settings), run.seed)
    return other, other.advance(STEPS).populations


def swings_ten_times(run, counts):
    return min(plain_swings(counts["prey"]), plain_swings(counts["predator"])) >= 10


def starves_among_prey(run, counts):
    return run.step >= 40 and run.populations["prey"] >= 200


def empties_slowly_enough_to_watch(run, counts):
    steps = run.step
    run.advance(STEPS)
    return steps >= 100 and not any(run.populations.values())


def dies_without_coral(run, counts):
    return bool(changed(run, {"coral.count": 0})[0].extinctions)


def favours_both_lower_levels(run, counts):
    without = changed(run, {"super_predator.count": 0})[1]
    gains = [counts[name].mean() > without[name].mean() for name in ("prey", "predator")]
    return all(run.populations.values()) and all(gains)


def second_half(run, **settings):
    """The means and coefficients of variation in the second half of the first minute."""
    keys = {key.replace("_", ".", 1): value for key, value in settings.items()}
    history = Simulation(run.origin.with_settings(keys), run.seed).advance(A_MINUTE, True)
    series = history.populations | {"plankton": history.plankton}
    series |= {trait: each for own in history.means.values() for trait, each in own.items()}
    late = {name: each[A_MINUTE // 2 :] for name, each in series.items()}
    means = {name: each.mean() for name, each in late.items()}
    return means | {"swings": late["prey"].std() / max(means["prey"], 1)}


def cascades(run, counts):
    usual, without = second_half(run), second_half(run, predator_count=0)
    return usual["plankton"] > 1.5 * without["plankton"] and without["prey"] > 1.45 * usual["prey"]


def swings_more_and_then_dies(run, counts):
    calm, rich = (second_half(run, plankton_regrow_after=steps) for steps in (20, 4))
    return second_half(run)["swings"] > 2 * calm["swings"] and rich["prey"] == rich["predator"] == 0


def excludes_the_lesser_grazer(run, counts):
    both, alone = second_half(run), second_half(run, herring_count=0)
    is_lost = run.extinct_at.get("prey", STEPS) < A_MINUTE and both["plankton"] < alone["plankton"]
    return is_lost and alone["prey"] > 1500 and second_half(run, prey_breed_every=2)["prey"] < 20


def selects_only_with_predators_and_variation(run, counts):
    controls = second_half(run, predator_count=0), second_half(run, prey_mutation=0)
    return second_half(run)["dodge"] > 0.4 and all(each["dodge"] < 0.15 for each in controls)


def both_sides_arm(run, counts):
    race, slow = second_half(run), second_half(run, predator_mutation=0)
    return race["speed"] > 1.4 and race["dodge"] > slow["dodge"] > 0.2


CLAIMS = {
    "oscillation": swings_ten_times,
    "predators-die": starves_among_prey,
    "prey-die": empties_slowly_enough_to_watch,
    "classroom": swings_ten_times,
    "coral-refuge": dies_without_coral,
    "three-levels": favours_both_lower_levels,
    "food-chain": cascades,
    "enrichment": swings_more_and_then_dies,
    "competition": excludes_the_lesser_grazer,
    "natural-selection": selects_only_with_predators_and_variation,
    "arms-race": both_sides_arm,
}


def does_what_it_says(name, seed):
    run = Simulation(PRESETS[name].scenario, seed)
    counts = run.advance(STEPS).populations
    return run.verdict.outcome in PRESETS[name].outcomes and CLAIMS[name](run, counts)
