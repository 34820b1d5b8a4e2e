"""What Python does to the ocean for code in the sandbox: adding fish, and setting traits."""

from typing import Any, Protocol

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import POPULATION, WATER
from domain.ocean.model.engine import Engine
from domain.ocean.refusals import unknown
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.errors import CodeError
from domain.ocean.sandbox.memory import Memory, Thing, Value, kind_of
from domain.ocean.sandbox.module import Module, default_of
from domain.ocean.sandbox.services import Service
from domain.ocean.scenario.names import cause_name, standard_key
from domain.ocean.scenario.parameters import COUNT, check_number
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.traits import OFF, REGROW_AFTER, TRAITS
from domain.ocean.scripting.object_cache import MEASURES_ONLY_LOOK
from domain.ocean.scripting.objects import STOCK_CAUSES, STOCK_CLASSES, Object
from domain.ocean.scripting.settings import RunSettings
from domain.ocean.scripting.species_table import SpeciesTable

FUEL_OF_A_CONVERSION, FUEL_OF_AN_ADDITION, FUEL_OF_A_SETTING = 15_000, 30_000, 1_000_000


class Sandbox(Protocol):
    module: Module
    memory: Memory
    engine: Engine
    scenario: Scenario
    species: SpeciesTable
    ocean_class: Any
    hook: str | None

    def follow_the_list(self, *, has_changed: bool = False) -> None: ...

    def identity_of(self, fish: Value) -> tuple[int, int]: ...


class OceanServices:
    def __init__(self, sandbox: Sandbox, run: RunSettings) -> None:
        self._sandbox, self._run, self._engine = sandbox, run, sandbox.engine
        self._is_acting = False  # while newcomers are being born

    @property
    def by_name(self) -> dict[str, Service]:
        return {
            "default": lambda cls, name: default_of(self._sandbox.module.classes[cls.bits], name),
            "trait": self._trait,
            "is off": lambda fish, name: self._trait(fish, name) == OFF[name],
            "checked trait": lambda name, value: TRAITS[name].check(value),
            "checked count": lambda name, value, most: check_number(name, value, 0, most),
            "slots": lambda: int(self._sandbox.memory.state[at.KNOWN]),
            "of the ocean": self._of_the_ocean,
            "is acting": self._set_acting,
            "cause": self._cause,
            "become": self._become,
            "add": self._add,
            "place": self._place,
            "set traits": self._set_traits,
            "set own trait": lambda name, value: self._set_own_traits({name: value}),
            "set regrowth": lambda steps: self._set({REGROW_AFTER.key: steps}),
        }

    def _trait(self, fish: Thing, name: str) -> object:
        code = self._sandbox.identity_of((fish.tag, fish.bits))[1]
        return self._sandbox.species.kinds[code].traits[name]

    def _of_the_ocean(self, name: str) -> object:
        if name == "populations":
            return self._engine.populations
        self._sandbox.memory.burn(self._engine.map.size)
        return int(self._engine.present()[0, WATER, POPULATION])

    def _set_acting(self, is_acting: bool) -> None:
        self._is_acting = is_acting

    def _check_may_change(self, fuel: int) -> None:
        if self._sandbox.memory.state[at.IS_MEASURING]:
            raise InputError(MEASURES_ONLY_LOOK)
        self._sandbox.memory.burn(fuel)

    # ----- Fish -----

    def _cause(self, cause: object) -> int:
        name = cause_name(cause)
        self._check_may_change(0)
        return STOCK_CAUSES.get(name) or self._engine.tally_of_cause(name)

    def _become(self, fish: Thing, kind: object) -> None:
        self._check_may_change(FUEL_OF_A_CONVERSION)
        name = self._species_for(kind)
        self._engine.convert(fish.bits, code := self._engine.codes[name])
        self._sandbox.memory.machine.known[fish.bits, at.SPECIES] = code

    def _add(self, kind: object, count: object, traits: dict[str, object]) -> int:
        """Scatter some fish, and return the first one's id."""
        self._check_may_add("add")
        name, first_id = self._species_for(kind), self._engine.next_id
        self._set_traits(kind, traits)
        self._engine.scatter(name, COUNT.check(count, name))
        if first_id < self._engine.next_id:
            self._sandbox.follow_the_list(has_changed=True)
        return first_id

    def _place(self, kind: object, cell: Thing) -> None:
        self._check_may_add("place")
        self._engine.paint(self._species_for(kind), np.array([cell.bits]))
        self._sandbox.follow_the_list(has_changed=True)

    def _check_may_add(self, method: str) -> None:
        self._check_may_change(FUEL_OF_AN_ADDITION + 5 * self._engine.map.size)
        if self._is_acting or not self._sandbox.hook:
            raise CodeError(f"A fish cannot call ocean.{method}(). Use self.breed(cell) instead.")

    def _species_for(self, kind: Any) -> str:
        """Return the name of a class's species, which joins the ocean if it is new here."""
        sandbox = self._sandbox
        cls = sandbox.module.classes[kind.bits] if getattr(kind, "tag", 0) == at.CLASS else None
        if not (cls and issubclass(cls, Object)):
            raise CodeError(
                f"A species is given as its class, such as Prey, not as {kind_of(kind)}."
            )
        usual, present = str(cls.species), sandbox.species.classes
        if names := [name for name in present if present[name] is cls]:
            return usual if usual in names else names[0]
        python = sandbox.module.declarations.get(usual)
        is_stock = cls in STOCK_CLASSES.values()
        if usual in present or not (is_stock or isinstance(python, PythonClass)):
            raise CodeError(
                f"{cls.__name__} cannot be a species of this ocean. Give it another name."
            )
        sandbox.memory.burn(FUEL_OF_A_SETTING)
        self._run.add_by_code(usual, None if is_stock else python)  # type: ignore[arg-type]
        return usual

    # ----- Traits -----

    def _set_traits(self, kind: Any, traits: dict[str, Any]) -> None:
        self._check_may_change(0)
        classes = self._sandbox.module.classes
        given = {standard_key(key): self._with_classes(it) for key, it in traits.items()}
        if getattr(kind, "tag", 0) == at.CLASS and classes[kind.bits] is self._sandbox.ocean_class:
            self._set_own_traits(given)
            return
        name = self._species_for(kind)
        known = self._sandbox.species.traits[name]
        if stray := sorted(given.keys() - known.keys()):
            raise unknown(f"{name}.{stray[0]}", stray[0], known)
        self._set({f"{name}.{key}": it for key, it in given.items() if it != known[key]})

    def _with_classes(self, value: Any) -> Any:
        """Turn the classes in a diet into their stand-ins."""
        if isinstance(value, list | tuple):
            return [*map(self._with_classes, value)]
        is_class = isinstance(value, Thing) and value.tag == at.CLASS
        return self._sandbox.module.classes[value.bits] if is_class else value

    def _set_own_traits(self, traits: dict[str, object]) -> None:
        ocean = self._sandbox.scenario.ocean
        self._set({f"{ocean.name if ocean else 'ocean'}.{key}": it for key, it in traits.items()})

    def _set(self, settings: dict[str, object]) -> None:
        self._check_may_change(FUEL_OF_AN_ADDITION * len(settings))
        scenario = self._sandbox.scenario
        checked = {key: scenario.parameter(key).check(value) for key, value in settings.items()}
        if changed := {key: it for key, it in checked.items() if it != scenario.value_of(key)}:
            self._sandbox.memory.burn(FUEL_OF_A_SETTING + 20 * len(self._engine.objects))
            self._run.set_by_code(changed)
