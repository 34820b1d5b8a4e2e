"""The creatures of an experiment's plan, and what they imply about a row."""

from dataclasses import replace

from domain.ocean import Row, Species
from domain.ocean.analysis.history import Group
from webapp.worlds.world import Json

GROUPS: tuple[Group, ...] = ("prey", "predators")


class Creatures:
    def __init__(self, scenario: Json) -> None:
        species = {name: Species(**table) for name, table in scenario["species"].items()}
        self._species = {name: each for name, each in species.items() if each.is_creature}
        picture = scenario.get("map", "")
        self._painted = {name for name, each in self._species.items() if each.symbol in picture}
        self.names = list(self._species)

    def missing_groups(self, row: Row) -> list[Group]:
        """Those that a run lacked from its start."""
        return [group for group in GROUPS if not self._members(group, row.absent)]

    def completed(self, row: Row) -> Row:
        """A row of format 1, which told of groups only, with what can be inferred of species."""
        absent = [name for name in self.names if not self._is_at_start(name, row)]
        prey, predators = (self._members(group, absent) for group in GROUPS)
        # A lone species shares its group's fate, but "prey-extinct" hides predators who died too.
        known = {"prey-extinct": prey} if len(prey) == 1 else {}
        if len(predators) == 1 and row.outcome != "prey-extinct":
            known["predators-extinct"] = predators
        return replace(
            row,
            outcome=row.outcome if prey or predators else "empty",
            extinct_at=dict.fromkeys(known.get(row.outcome, []), row.steps),
            absent=absent,
            creatures=self.names,
            unrecorded=[name for name in prey + predators if [name] not in known.values()],
        )

    def _is_at_start(self, name: str, row: Row) -> bool:
        count = row.settings.get(f"{name}.count", self._species[name].count)
        return bool(count) or name in self._painted

    def _members(self, group: Group, absent: list[str]) -> list[str]:
        present = (name for name in self.names if name not in absent)
        return [name for name in present if self._species[name].is_hunter == (group == "predators")]
