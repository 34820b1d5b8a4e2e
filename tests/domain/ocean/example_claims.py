"""What each example model says that it does, with its control, as a check of one seed."""

import numpy as np

from tests.species_files import EXAMPLES
from tidelife import Simulation, scenario_of_code


def run(name, seed, steps, **settings):
    keys = {key.replace("_", ".", 1): value for key, value in settings.items()}
    scenario = scenario_of_code((EXAMPLES / f"{name}.py").read_text("utf-8")).with_settings(keys)
    return Simulation(scenario, seed, rewindable=False).advance(steps)


def epidemic(seed):
    bare, herd = (run("epidemic", seed, 150, bay_vaccinated=share) for share in (0, 0.8))
    infected, in_the_herd = (each.measures["share_infected"][-1] for each in (bare, herd))
    return infected > 0.7 and in_the_herd < 0.2 and bare.deaths["disease"]["cod"].sum() > 50


def reserve(seed):
    def late_catch(**settings):
        history = run("reserve", seed, 200, **settings)
        return history.measures["catch"][-50:].mean() if len(history) == 200 else 0

    light, middling, heavy = (
        late_catch(fishery_effort=effort, fishery_reserve_share=0) for effort in (100, 400, 1000)
    )
    return middling > 2 * light and heavy < 5 and late_catch() > 100


def seasons(seed):
    def swing_and_period(**settings):
        prey = run("seasons", seed, 600, **settings).populations["prey"][200:]
        strongest = np.abs(np.fft.rfft(prey - prey.mean())).argmax()
        return prey.max() / prey.min(), len(prey) / strongest

    (swing, period), (level, _) = swing_and_period(), swing_and_period(seasons_swing=0)
    _, shorter = swing_and_period(seasons_year=100)
    return swing > 3 and level < 1.3 and (period, shorter) == (200, 100)


def camouflage(seed):
    hunted, safe = (run("camouflage", seed, 300, seabed_danger=danger) for danger in (0.08, 0))
    difference, by_chance = (each.measures["darker_on_rock"][-1] for each in (hunted, safe))
    return difference > 0.4 and abs(by_chance) < 0.25


CLAIMS = {claim.__name__: claim for claim in (epidemic, reserve, seasons, camouflage)}
