"""An edit of a species that was begun some time ago, while others may have changed the ocean."""

from collections.abc import Collection, Mapping
from typing import Any

from domain.errors import InputError
from domain.ocean import Change, EditSpecies, Scenario
from domain.ocean.scenario.diets import LISTS
from domain.ocean.scenario.edits import present_name

EATEN_BY = "eaten_by"


def brought_up_to_date(change: Change, seen: Mapping[str, Any], scenario: Scenario) -> Change:
    """Fit an edit of a species to what others have changed since its fields were `seen`.

    A list gains and loses what was ticked and unticked. Any other field that has been changed
    since is refused, so that the change is not written over unseen.
    """
    if not seen or not isinstance(change, EditSpecies):
        return change
    name = present_name(change.name, scenario)
    settings = dict(change.settings)
    present = scenario.species[name].settings
    conflicts = []
    for key in sorted(seen.keys() & settings.keys() & present.keys()):
        if key in LISTS:
            settings[key] = _reticked(present[key], seen[key], settings[key])
        elif present[key] not in (seen[key], settings[key]):
            label = scenario.parameter(f"{name}.{key}").label
            conflicts.append(f"{label} has become {present[key]}")
    if conflicts:
        changes = " and ".join(conflicts)
        raise InputError(f"{changes} since you opened this. Save again to replace that.")
    eaten_by = change.eaten_by
    if eaten_by is not None and EATEN_BY in seen:
        hunters = [other for other, it in scenario.species.items() if name in (it.eats or ())]
        eaten_by = _reticked([*set(hunters) - {name}], seen[EATEN_BY], eaten_by)
    return change.model_copy(update={"settings": settings, "eaten_by": eaten_by})


def _reticked(present: Collection[str], seen: Any, wanted: Any) -> tuple[str, ...]:
    if not isinstance(seen, tuple) or not isinstance(wanted, tuple):
        raise InputError("A diet or a shelter is a list of names.")
    ticked, unticked = set(wanted) - set(seen), set(seen) - set(wanted)
    return tuple(sorted((set(present) - unticked) | ticked))
