"""The species of one ocean: each one's class and traits, and what the kernel is told of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from domain.ocean.model.engine import Engine
from domain.ocean.scripting.subclasses import ACTIONS, BIRTH, overrides

Traits = dict[str, Any]


@dataclass(slots=True)
class Kind:
    """A species as it is in one ocean. Its members share this."""

    cls: Any
    code: int
    traits: Mapping[str, Any]
    columns: Mapping[str, int] = field(default_factory=dict)  # of its genes and states
    diet: int = 0  # a bit for each code
    may_see: bool = False
    has_birth: bool = False  # its class overrides `__init__` or `on_birth`
    has_own_actions: bool = False  # its turn must go through its methods, and not the compiled ones


@dataclass
class SpeciesTable:
    classes: dict[str, Any] = field(default_factory=dict)  # by name, like the traits
    traits: dict[str, Traits] = field(default_factory=dict)
    kinds: dict[int, Kind] = field(default_factory=dict)  # by code

    def bind(self, engine: Engine, classes: dict[str, Any], traits: dict[str, Traits]) -> None:
        """Give each of the engine's species its class, and tell the kernel whom Python moves."""
        self.classes, self.traits = classes, traits
        with_own_die = sum(
            1 << code for name, code in engine.codes.items() if overrides(classes[name], "die")
        )
        for name, code in engine.codes.items():
            cls, row = classes[name], engine.world.traits[code]
            kind = self.kinds.setdefault(code, Kind(cls, code, {}))
            kind.traits = own = traits[name] | {"species": name}
            kind.columns = engine.layouts[code].columns
            kind.diet = int(row["eats"])
            kind.may_see = bool(own.get("sight")) or "sight" in own.get("evolves", ())
            kind.has_birth = overrides(cls, *BIRTH)
            kind.has_own_actions = overrides(cls, *ACTIONS) or bool(kind.diet & with_own_die)
            row["scripted"] = kind.has_birth or kind.has_own_actions or overrides(cls, "live")
