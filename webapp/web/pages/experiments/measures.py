"""The numbers of a row that a map or a line can show, in words."""

from domain.ocean import Scenario
from domain.ocean.analysis.columns import Column, Columns
from domain.ocean.scenario.names import words_of
from domain.ocean.sweeps.numbers import Number, numbers_for
from domain.ocean.sweeps.row import EXTINCT_AT, zeros_for
from webapp.worlds.world import Json

STATISTICS = {"mean": "mean", "final": "final", "min": "least", "max": "greatest"}
ORDER = (*STATISTICS, "cv", "total")
DEATHS = {"eaten": "total eaten", "starved": "total starved", "aged": "total deaths of old age"}


def measures_of(scenario: Scenario, columns: Columns, planned: Columns) -> list[Json]:
    """Describe each number, under the `key` of its column. A model's own measures come first.

    `late` says that it is of a run's second half, and `otherwise` what a run that lacks it has.
    """
    zeros = zeros_for(columns, planned)
    places = {column: (column.kind != "measure", nth) for nth, column in enumerate(columns)}
    numbers = sorted(
        numbers_for(columns), key=lambda it: (places[it.column], ORDER.index(it.statistic))
    )
    described = [
        _described(
            it.key, _whose(scenario, it.column), _words(it), it.statistic not in ("final", "total")
        )
        for it in numbers
    ]
    for name in columns.creatures:
        described.append(
            _described(EXTINCT_AT.format(name), scenario.label(name), "step of extinction", False)
        )
    return [each | {"otherwise": zeros.get(each["key"])} for each in described]


def _described(key: str, whose: str, words: str, is_late: bool) -> Json:
    return {"key": key, "group": whose, "label": f"{whose}: {words}", "late": is_late}


def _whose(scenario: Scenario, column: Column) -> str:
    if column.kind == "measure":
        return words_of(column.name)
    return scenario.label(column.species) if column.species else "Plankton"


def _words(number: Number) -> str:
    column = number.column
    name, value = (each.replace("_", " ") for each in (column.name, column.value))
    if number.statistic == "total":
        return DEATHS.get(column.kind, f"total deaths of {name}")
    if column.kind in ("mean", "gene"):
        return f"final mean {name}"
    which = f" with {name} {value}" if column.kind == "state" else ""
    if number.statistic == "cv":
        return f"coefficient of variation{which}"
    noun = "value" if column.kind == "measure" else "number"
    return f"{STATISTICS[number.statistic]} {noun}{which}"
