"""Who is missing from an ocean, in sentences that the page and the command line share."""

from domain.ocean.run.simulation import Simulation

HUNTS = {"prey": False, "predators": True}


def describe_losses(simulation: Simulation) -> list[str]:
    """Say when each species died out, and then which were never there."""
    scenario, extinct_at = simulation.scenario, simulation.extinct_at
    deaths = [
        f"{scenario.label(name)} died out at step {step:,}." for name, step in extinct_at.items()
    ]
    told = {scenario.species[name].is_hunter for name in extinct_at}
    groups = [gone.reason for gone in simulation.extinctions if HUNTS[gone.group] not in told]
    return [*deaths, *groups, *_absences(simulation)]


def _absences(simulation: Simulation) -> list[str]:
    species, absent = simulation.scenario.species, simulation.absent
    known = {species[name].is_hunter for name in simulation.populations if name not in absent}
    known |= {HUNTS[gone.group] for gone in simulation.extinctions}
    if not known:
        return ["There are no creatures."]
    groups = [f"There are no {group}." for group, hunts in HUNTS.items() if hunts not in known]
    named = (name for name in absent if species[name].is_hunter in known)
    return groups + [f"{simulation.scenario.label(name)} is absent." for name in named]
