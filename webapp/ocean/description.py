"""An ocean's settings as the page builds its controls from them."""

from domain.ocean import Paint, Scenario, Simulation
from domain.ocean.cautions import cautions_for
from webapp.runs.world import Json


def describe(simulation: Simulation) -> Json:
    scenario = simulation.scenario
    parameters = scenario.parameters()
    species = describe_species(scenario, parameters)
    codes = {name: code for code, name in simulation.legend.items()}
    return {
        "title": scenario.title,
        "notes": scenario.notes,
        "seed": simulation.seed,
        "width": scenario.width,
        "height": scenario.height,
        "edges": scenario.edges,
        "painted": bool(scenario.map) or any(isinstance(e.change, Paint) for e in simulation.log),
        "settings": [each for each in parameters if each["species"] is None],
        "species": [each | {"code": codes[each["name"]]} for each in species],
    }


def describe_species(scenario: Scenario, parameters: list[Json]) -> list[Json]:
    return [
        {
            "name": name,
            "label": scenario.label(name),
            "spoken": scenario.spoken(name),
            "base": species.based_on,
            "colour": species.colour,
            "isCreature": species.is_creature,
            "isHunter": species.is_hunter,
            "isStock": scenario.is_stock(name),
            "cautions": [vars(caution) for caution in cautions_for(species)],
            "parameters": {p["key"].split(".")[1]: p for p in parameters if p["species"] == name},
        }
        for name, species in scenario.species.items()
    ]
