"""An ocean's settings as the page builds its controls from them."""

from domain.ocean import Scenario, Simulation
from domain.ocean.analysis.columns import Column
from domain.ocean.analysis.equations import Fit
from domain.ocean.run.colouring import colour_of_field
from domain.ocean.run.defaults import Defaults
from domain.ocean.run.losses import describe_losses
from domain.ocean.scenario.cautions import cautions_for
from domain.ocean.scenario.names import label_of
from domain.ocean.scenario.stock import STOCK
from webapp.worlds.ocean.chart import OceanChart
from webapp.worlds.ocean.examples import is_an_example
from webapp.worlds.world import Json


def describe(simulation: Simulation, defaults: Defaults) -> Json:
    scenario = simulation.scenario
    parameters = scenario.parameters()
    species = describe_species(scenario, parameters)
    codes = {name: code for code, name in simulation.legend.items()}
    living = (name for name, count in simulation.populations.items() if count)
    return {
        "title": scenario.title,
        "notes": scenario.notes,
        "code": scenario.code,
        "seed": simulation.seed,
        "width": scenario.width,
        "height": scenario.height,
        "edges": scenario.edges,
        "losses": describe_losses(simulation),
        "hasBothGroups": len({scenario.species[name].is_hunter for name in living}) > 1,
        "settings": [each for each in parameters if each["species"] is None],
        "species": [each | {"code": codes[each["name"]]} for each in species],
        "ownOcean": _describe_own_ocean(scenario),
        "startingNumbers": _starting_numbers(scenario, defaults),
        "lacksOfFood": dict(scenario.lacks_of_food(_present_or_extinct(simulation))),
    }


def _describe_own_ocean(scenario: Scenario) -> Json | None:
    if not scenario.ocean:
        return None
    return {
        "label": label_of(scenario.ocean.name),
        "hash": scenario.ocean.python.hash,
        "keys": [parameter.key for parameter in scenario.ocean.parameters()],
        "fields": [
            field.model_dump() | {"colour": colour_of_field(scenario, name)}
            for name, field in scenario.fields.items()
        ],
    }


def describe_measures(scenario: Scenario, chart: OceanChart) -> list[Json]:
    return [
        measure.model_dump() | {"column": chart.place_of(Column("measure", name=measure.name))}
        for measure in (scenario.ocean.python.measures if scenario.ocean else ())
    ]


def describe_fit(fit: Fit | None) -> Json | None:
    return vars(fit) | {"period": fit.period, "fault": fit.fault} if fit else None


def _starting_numbers(scenario: Scenario, defaults: Defaults) -> Json:
    """Give the size and the counts that Restore defaults fills in."""
    keys = ["width", "height", *(f"{name}.count" for name in scenario.species)]
    return {key: defaults[key] for key in keys if key in defaults}


def _present_or_extinct(simulation: Simulation) -> list[str]:
    """List the creatures that are present or have died out, which is reported elsewhere."""
    absent = simulation.absent
    return [name for name in simulation.populations if name not in absent]


def what_is_missing(before: Json, now: Json) -> str:
    """Say what of a user's own work the new ocean lacks, given both oceans' descriptions."""
    kept = {each["name"] for each in now["species"]}
    own = (each for each in before["species"] if not (each["name"] in STOCK or each["python"]))
    lost = ["your painting"] if before["painted"] and not now["painted"] else []
    lost += [each["label"] for each in own if each["name"] not in kept]
    code = before["code"]
    if code and code.strip() != (now["code"] or "").strip() and not is_an_example(code):
        lost.append("your code")
    return f"The new ocean is without {_listed(lost)}." if lost else ""


def what_code_removed(before: Scenario, now: Scenario) -> str:
    """Say which species an ocean has lost to new code, and why."""
    gone = {name: it for name, it in before.classes.items() if name not in now.species}
    if not gone:
        kept = {name: it.based_on for name, it in now.species.items()}
        anew = [name for name, it in before.classes.items() if kept[name] != it.based_on]
        names = _listed([*map(before.spoken, anew)]) if anew else ""
        return names and f"Scattered {names} anew, since a fish cannot change its kind."
    why = "An ocean with code of its own takes no classes from files."
    if before.code:
        why = f"The code no longer has {'their classes' if len(gone) > 1 else 'its class'}."
    return f"Removed {_listed([*map(before.spoken, gone)])}. {why}"


def _listed(things: list[str]) -> str:
    return f"{', '.join(things[:-1])} and {things[-1]}" if len(things) > 1 else things[0]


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
            "python": species.python and species.python.model_dump(mode="json"),
            "genes": [*species.genes],
            "states": [state.model_dump(mode="json") for state in species.states],
            "cautions": [vars(caution) for caution in cautions_for(species)],
            "parameters": {p["key"].split(".")[1]: p for p in parameters if p["species"] == name},
        }
        for name, species in scenario.species.items()
    ]
