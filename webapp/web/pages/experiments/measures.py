"""The numbers of a row that a map or a line can show, in words."""

from domain.ocean import Scenario
from domain.ocean.analysis.history import MEAN_HEADING, Columns
from domain.ocean.sweeps.row import EXTINCT_AT
from webapp.worlds.world import Json

WORDS = {
    "mean": "mean number",
    "final": "final number",
    "min": "least number",
    "max": "greatest number",
    "cv": "coefficient of variation",
}


def measures_of(scenario: Scenario, columns: Columns) -> list[Json]:
    """Each has the `key` of its column. `late` says that it is of a run's second half."""
    measures = []
    for name in columns.counted:
        who = scenario.label(name) if name in columns.creatures else "Plankton"
        own = {f"{name}_{key}": (words, key != "final") for key, words in WORDS.items()}
        for trait in (trait for whose, trait in columns.evolving if whose == name):
            own[MEAN_HEADING.format(name, trait)] = f"final mean {trait}", False
        if name in columns.creatures:
            own[EXTINCT_AT.format(name)] = "step of extinction", False
        measures += [
            {"key": key, "group": who, "label": f"{who}: {words}", "late": is_late}
            for key, (words, is_late) in own.items()
        ]
    return measures
