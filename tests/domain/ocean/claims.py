"""What each preset says that it does, as a check of one seed."""

import numpy as np

from domain.ocean import PRESETS, Simulation

STEPS = 2000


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


CLAIMS = {
    "oscillation": swings_ten_times,
    "predators-die": starves_among_prey,
    "prey-die": empties_slowly_enough_to_watch,
    "classroom": swings_ten_times,
    "coral-refuge": dies_without_coral,
    "three-levels": favours_both_lower_levels,
}


def does_what_it_says(name, seed):
    run = Simulation(PRESETS[name].scenario, seed)
    counts = run.advance(STEPS).populations
    return run.verdict.outcome in PRESETS[name].outcomes and CLAIMS[name](run, counts)
