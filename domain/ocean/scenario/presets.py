"""Scenarios worth watching. tests/benchmarks/ocean_presets.py checks each claim over 100 seeds."""

from dataclasses import dataclass
from typing import Any

from domain.ocean.analysis.verdict import Outcome
from domain.ocean.scenario.scenario import Scenario


@dataclass(frozen=True)
class Preset:
    title: str
    to_notice: str
    to_try: str
    scenario: Scenario
    outcomes: tuple[Outcome, ...]  # what it has come to by step 2,000


def _preset(title: str, to_notice: str, to_try: str, *outcomes: Outcome, **settings: Any) -> Preset:
    """Make a preset with the four usual species, at their usual densities unless `settings` say."""
    species: dict[str, Any] = {"stone": {}, "coral": {}, "prey": {}, "predator": {}}
    species |= settings.pop("species", {})
    scenario = Scenario.from_dict({"title": title, **settings, "species": species})
    return Preset(title, to_notice, to_try, scenario, outcomes)


def _with_food(title: str, to_notice: str, to_try: str, **settings: Any) -> Preset:
    """Make a variation on the food chain. The keys are those of `--set`, with _ for the dot."""
    keys = {key.replace("_", ".", 1): value for key, value in settings.items()}
    scenario = FOOD_CHAIN.with_settings({"title": title, **keys})
    present = {name: each for name, each in scenario.species.items() if each.count}
    scenario = scenario.model_copy(update={"species": present})
    return Preset(title, to_notice, to_try, scenario, ("oscillating", "steady", "undecided"))


FOOD_CHAIN = Scenario.from_dict(
    {
        "plankton": {"regrow_after": 20},
        "species": {
            "prey": {"count": 1500, "lifespan": 60, "gain": 4, "breed_above": 8},
            "predator": {"count": 100, "lifespan": 80, "gain": 4, "breed_above": 12},
        },
    }
)

DEFAULT_PRESET = "oscillation"
PRESETS = {
    "oscillation": _preset(
        "Oscillation",
        "Prey boom, predators follow, prey crash and predators starve, about every 85 steps."
        " The predators peak some 26 steps after the prey. No rule mentions a cycle.",
        "Slide the predators' “starve after” up. Little changes until about 15, but at 30 the"
        " swings are so wide that, sooner or later, the prey usually die out. Then put it back and"
        " make the ocean larger: do the swings stay as wide?",
        "oscillating",
    ),
    "predators-die": _preset(
        "Predators die",
        "The prey breed too slowly to replace what is eaten. Once they are thinly spread, the"
        " predators starve between meals, with hundreds of prey still alive.",
        "Continue, and see the prey fill the ocean. Restart, and find how fast the prey must"
        " breed to keep the predators alive.",
        "predators-extinct",
        species={
            "prey": {"lifespan": 80, "breed_every": 40},
            "predator": {"count": 100, "breed_every": 8, "starve_after": 4},
        },
    ),
    "prey-die": _preset(
        "Prey die",
        "Twenty hardy predators multiply in a full ocean. They can fast for so long that"
        " hundreds are still hunting when the last prey is eaten.",
        "Continue, and see what success brings the predators. Restart, and save the prey by"
        " making the predators starve sooner.",
        "prey-extinct",
        species={
            "coral": {"count": 0},
            "predator": {
                "count": 20,
                "lifespan": 100,
                "breed_every": 14,
                "starve_after": 40,
                "fed_for": 12,
            },
        },
    ),
    "classroom": _preset(
        "Classroom 50x20",
        "Small enough to follow one fish, and to fit a terminal. With so few creatures, chance"
        " makes every swing different.",
        "Step slowly and follow one predator until it starves. Then change a trait: most"
        " settings die out in an ocean this small.",
        "oscillating",
        width=50,
        height=20,
        species={
            "stone": {"count": 50},
            "coral": {"count": 10},
            "prey": {"count": 250, "lifespan": 44, "breed_every": 2},
            "predator": {
                "count": 40,
                "lifespan": 67,
                "breed_every": 19,
                "starve_after": 3,
                "fed_for": 1,
            },
        },
    ),
    "coral-refuge": _preset(
        "Coral refuge",
        "These predators would eat every prey, and then starve. But prey beside coral are safe,"
        " and after each crash they spread out from it again. The refuge saves both.",
        "Restart with no coral, or stop the coral from sheltering prey. Then try twice as much:"
        " what happens to the swings?",
        "oscillating",
        species={
            "coral": {"count": 500},
            "predator": {
                "count": 40,
                "lifespan": 80,
                "breed_every": 10,
                "starve_after": 12,
                "fed_for": 6,
            },
        },
    ),
    "three-levels": _preset(
        "Three levels",
        "All three levels last. Super predators eat only predators, and so the prey gain. With more"
        " to eat, even the predators are a little more numerous than without them.",
        "Remove the super predators and watch both averages fall. Or let them eat prey as"
        " well, and see whether the predators survive the competition.",
        "oscillating",
        "steady",
        width=160,
        height=100,
        species={"super_predator": {"lifespan": 150, "breed_every": 50, "starve_after": 31}},
    ),
    "food-chain": _with_food(
        "Food chain",
        "Prey graze the green plankton, and predators eat prey. Predators never touch plankton,"
        " yet there is over half as much again because of them: a trophic cascade.",
        "Note the three numbers, then remove the predators with Edit. The prey rise by half, and"
        " the water loses its green.",
    ),
    "enrichment": _with_food(
        "Enrichment",
        "The food chain, with plankton that regrows twice as fast. More food does not bring calm:"
        " the swings are at least twice as wide. This is the paradox of enrichment.",
        "Under Food, slide “regrow after” up to 20, and see the swings die down. Then set it to 4"
        " and restart: in the richest water, everyone dies.",
        plankton_regrow_after=10,
    ),
    "competition": _with_food(
        "Competition",
        "Two grazers, one food and no predators. Herring get an eighth more from a meal, and that"
        " is enough. They graze the plankton below what the prey need, and the prey die out.",
        "Restart with no herring: alone, the prey do well. Then let the prey breed twice as often."
        " Does that save them?",
        plankton_regrow_after=15,
        predator_count=0,
        herring_based_on="prey",
        herring_count=300,
        herring_gain=4.5,
        herring_colour="#3a48ee",
    ),
    "natural-selection": _with_food(
        "Natural selection",
        "Each prey has its own chance to dodge an attack, and its young inherit that, slightly"
        " changed. Dodgers are eaten less, so the mean climbs from 0.1 past 0.4, though dodging"
        " costs energy. No fish ever changes, yet the colours do.",
        "Run two controls. Restart with no predators, and dodge stays low. Restart with a"
        " mutation of 0, and it cannot move at all.",
        plankton_regrow_after=12,
        prey_dodge=0.1,
        prey_dodge_cost=0.25,
        prey_evolves="dodge",
        prey_mutation=0.1,
    ),
    "arms-race": _with_food(
        "Arms race",
        "Prey evolve to dodge, and predators evolve speed, which gives them more attacks in a"
        " turn. Both traits climb, and both sides pay for them in energy. Charts shows either one.",
        "Restart with the predators' mutation at 0. Against slow hunters, dodge levels off lower.",
        plankton_regrow_after=12,
        prey_dodge_cost=0.4,
        prey_evolves="dodge",
        prey_mutation=0.1,
        predator_gain=5,
        predator_speed_cost=0.35,
        predator_evolves="speed",
        predator_mutation=0.1,
    ),
}
