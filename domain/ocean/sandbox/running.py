"""A run's species and ocean in the sandbox. It does for a run what `PythonSpecies` does."""

from typing import Any

from domain.ocean.analysis.history import SpeciesLoss
from domain.ocean.model.arrays import ENERGY, MOST_ENERGY, WATER, Array
from domain.ocean.model.bodies import in_units
from domain.ocean.model.kernel_calls import LAST, NEXT
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox import saving
from domain.ocean.sandbox.errors import CodeError
from domain.ocean.sandbox.interpreter import Interpreter
from domain.ocean.sandbox.memory import Memory, Thing, Value, kind_of
from domain.ocean.sandbox.module import module_of
from domain.ocean.sandbox.ocean_services import OceanServices
from domain.ocean.sandbox.saving import HeapImage
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import Attributes
from domain.ocean.scripting.creature_table import class_defaults
from domain.ocean.scripting.objects import STOCK_CLASSES
from domain.ocean.scripting.quantities import LARGEST_MEASURE, Measure
from domain.ocean.scripting.running import RunningOcean
from domain.ocean.scripting.settings import RunSettings
from domain.ocean.scripting.species_table import SpeciesTable
from domain.ocean.scripting.subclasses import members_of

# Fuel counts instructions. These come to some 20 and 250 milliseconds.
FUEL_OF_A_TURN, FUEL_OF_A_STEP = 3_000_000, 40_000_000
FUEL_FOR_EACH_OBJECT, FUEL_FOR_EACH_CELL = 500, 100  # besides, in a step's turns and in a hook


class SandboxSpecies(Interpreter):
    has_late_classes = False

    def __init__(
        self,
        running: RunningOcean,
        run: RunSettings,
        seed: int,
        scenario: Scenario,
        saved: Attributes | HeapImage,
    ) -> None:
        self.module = module = module_of(scenario.code or "")
        memory = Memory(module.memory.program, module.memory)
        is_copy = isinstance(saved, HeapImage) and saved.source == module.source
        data = saved.as_data() if isinstance(saved, HeapImage) and not is_copy else saved
        if isinstance(data, HeapImage):
            data.restore_into(memory)
        self.columns = (
            data.columns if isinstance(data, HeapImage) else saving.columns_for(module, data)
        )
        super().__init__(memory, running.engine)
        self.running, self.scenario, self._seed = running, scenario, seed
        self.species = SpeciesTable()
        self.hook: str | None = None  # the method of the ocean's class that is running
        self._listed: object = None
        self.services |= OceanServices(self, run).by_name
        running.cache = running.hooks = None
        self._set_columns()
        self.take_traits(scenario)
        self.follow_the_list()
        if not isinstance(data, HeapImage):
            saving.read_into(memory, module, self.columns, data)

    def _set_columns(self) -> None:
        self.memory.state[at.RECORD_SIZE] = at.FIRST_ATTRIBUTE + len(self.columns)
        for column, name in enumerate(self.columns, at.FIRST_ATTRIBUTE):
            if (number := self.program.texts.get(name, at.MAX_NAMES)) < at.MAX_NAMES:
                self.memory[at.COLUMNS + number] = at.INT, column

    # ----- Settings -----

    def fits(self, scenario: Scenario) -> bool:
        return (
            scenario.code == self.module.source
            and scenario.ocean_class == self.scenario.ocean_class
        )

    def take_traits(self, scenario: Scenario) -> None:
        """Write the classes and traits of the species and the ocean into the machine."""
        self.scenario, engine = scenario, self.engine
        self.bind_arrays()
        numbers = {name: self._class_of(name) for name in scenario.species}
        classes = {name: self.module.classes[number] for name, number in numbers.items()}
        self.species.bind(
            engine, classes, {name: it.settings for name, it in scenario.species.items()}
        )
        for name, code in engine.codes.items():
            self.memory[at.CLASS_OF_SPECIES + code] = at.INT, numbers[name]
            self._write_settings(code, self._settings_of(name))
            self._write_limits(name)
        self._write_holders({engine.codes[name]: it for name, it in numbers.items()})
        ocean = self.module.number_of(scenario.ocean.python.name) if scenario.ocean else at.OCEAN
        self.ocean_class = self.module.classes[ocean or at.OCEAN]
        self.memory[at.CLASS_OF_SPECIES + WATER] = at.INT, ocean or at.OCEAN
        self._write_settings(WATER, self._settings_of_the_ocean())
        for name in engine.fields.keys() & self.program.texts.keys():  # a cell has them too
            member = self.memory[(ocean or at.OCEAN) * at.MAX_NAMES + self.program.texts[name]]
            self.memory[at.CELL * at.MAX_NAMES + self.program.texts[name]] = member

    def _write_holders(self, classes: dict[int, int]) -> None:
        """Note for each class the species that are of it, given the class of each species."""
        with_water = classes | {WATER: at.NONE}
        ancestors = {code: self.memory[at.ANCESTORS + it][1] for code, it in with_water.items()}
        for cls in self.module.classes:
            holders = sum(1 << code for code, bits in ancestors.items() if bits >> cls & 1)
            self.memory[at.HOLDERS + cls] = at.INT, holders

    def _class_of(self, name: str) -> int:
        species, classes = self.scenario.species[name], self.module.classes
        if species.python is None:
            return next(it for it in classes if classes[it] is STOCK_CLASSES[species.based_on])
        declared = self.module.declarations.get(species.python.key)
        if declared is None or getattr(declared, "layout", None) != species.layout:
            raise CodeError(f"The code has no class {species.python.name} as this ocean knows it.")
        return self.module.number_of(declared.name) or at.FISH

    def _settings_of(self, name: str) -> dict[str, object]:
        code = self.engine.codes[name]
        kind, row = self.species.kinds[code], self.engine.world.traits[code]
        own = [*self.engine.layouts[code].own_genes, *self.engine.layouts[code].states]
        return {
            **{key: it for key, it in kind.traits.items() if not isinstance(it, tuple)},
            **{key: kind.columns[key] for key in own},
            **{" _role": int(row["role"]), " _evolves": int(row["evolves"]), " _bit": 1 << code},
            **{" _diet": kind.diet, " _may_see": kind.may_see, " _has_birth": kind.has_birth},
            " _has_stock_turn": bool(row["role"]) and not kind.has_own_actions,
            " _is_plain": self.engine.world.is_plain,
        }

    def _settings_of_the_ocean(self) -> dict[str, object]:
        scenario = self.scenario
        return {
            **(scenario.ocean.settings if scenario.ocean else {}),
            **{name: nth for nth, name in enumerate(self.engine.fields)},
            **{"width": scenario.width, "height": scenario.height, "seed": self._seed},
            **{"regrow_after": scenario.regrow_after, "random": Thing(at.RANDOM, 0)},
            **{" _wraps": scenario.edges == "wrap", " _has_diagonals": scenario.neighbours == 8},
        }

    def _write_settings(self, code: int, settings: dict[str, object]) -> None:
        for key, value in (settings | {"ocean": Thing(at.OCEAN, 0)}).items():
            if (number := self.program.texts.get(key, at.MAX_NAMES)) < at.MAX_NAMES:
                self.memory[at.SETTINGS + code * at.MAX_NAMES + number] = self.memory.value_of(
                    value
                )

    def _write_limits(self, name: str) -> None:
        """Note what each column of a body may hold, since the kernel would trust any number."""
        layout, limits = (
            self.engine.layout(name),
            self.memory.machine.body_limits[self.engine.codes[name]],
        )
        limits[:] = 0
        limits[ENERGY] = 0, in_units(MOST_ENERGY)
        for gene, both in layout.genes.items():
            limits[layout.columns[gene]] = [*map(in_units, both)]
        for state, values in layout.states.items():
            limits[layout.columns[state]] = 0, len(values) - 1

    def follow_the_list(self, *, has_changed: bool = False, first_root: int = at.STACK) -> None:
        """Catch up with objects that have come or gone, and collect the garbage if any have."""
        listed = len(self.engine.objects), self.engine.next_id
        if has_changed or listed != self._listed:
            self.bind_arrays()
            self.memory.collect(first_root, has_renumbered=True)
            self._listed = listed

    # ----- Steps -----

    def check_classes(self) -> None:
        """Do nothing, since the code is part of the run."""

    check_shared_variables = check_classes  # the machine refuses a change as it is made

    def take_steps(self, most: int) -> tuple[Array, list[SpeciesLoss]]:
        engine, running = self.engine, self.running
        self.follow_the_list()
        if not (engine.scripted or self.scenario.ocean):
            result = running.take_steps(most)
            self._tidy_up()
            return result
        engine.begin_step()
        self.turn[NEXT], self.turn[LAST] = 0, len(engine.objects) - 1
        self.bind_arrays(more=len(engine.objects))
        fuel = FUEL_OF_A_STEP + FUEL_FOR_EACH_OBJECT * len(engine.objects)
        self._set_steps(running.step)
        self.call("_take_turns", fuel=fuel, turn_fuel=FUEL_OF_A_TURN)
        if self.scenario.ocean:
            self._set_steps(running.step + 1)
            self._call_hook("on_step")
        rows = engine.end_step()
        self._tidy_up()
        losses = running.note_steps(rows)
        if self.scenario.ocean:
            running.measured = self._measure(may_be_too_early=False)
        return rows, losses

    def start(self) -> None:
        """Call `on_start`, unless that has been done. Deaths and births in it are not counted."""
        if not self.running.has_started:
            self.running.has_started = True
            self.follow_the_list()
            self._set_steps(self.running.step)
            self._call_hook("on_start")
            self.engine.end_step()
            self._tidy_up()

    def call_on_birth(self, first_id: int) -> None:
        self.follow_the_list()
        if first_id < self.engine.next_id and any(
            it.has_birth for it in self.species.kinds.values()
        ):
            self._set_steps(self.running.step)
            self.call("_first_generation", first_id, fuel=self._fuel_of_a_hook)
            self.engine.compact()  # `on_birth` may have killed
            self._tidy_up()

    def measure_before_a_step(self) -> None:
        if self.scenario.ocean:
            self.follow_the_list()
            self._set_steps(self.running.step)
            self.running.measured = self._measure(may_be_too_early=True)

    def _set_steps(self, steps: int) -> None:
        self.memory[at.SETTINGS + self.program.texts["steps"]] = at.INT, steps

    @property
    def _fuel_of_a_hook(self) -> int:
        return FUEL_OF_A_STEP + FUEL_FOR_EACH_CELL * self.engine.map.size

    def _call_hook(self, name: str) -> None:
        self.hook = name
        try:
            self.call("_call_hook", name, fuel=self._fuel_of_a_hook)
        finally:
            self.hook = None

    def _measure(self, may_be_too_early: bool) -> dict[str, float | None]:
        """Take the measures, which share one tank of fuel, with all older blocks made read-only."""
        state, fuel = self.memory.state, self._fuel_of_a_hook
        values: dict[str, float | None] = {}
        for name, measure in members_of(self.ocean_class, Measure).items():
            state[at.IS_MEASURING], state[at.CHANGEABLE] = True, state[at.FREE]
            try:
                result = self.call("_take_measure", name, fuel=fuel)
            except CodeError as error:
                if not may_be_too_early or "may look" in error.words:
                    raise
                result = at.NONE, 0
            finally:
                state[at.IS_MEASURING], state[at.CHANGEABLE] = False, state[at.FIXED_END]
            fuel = max(int(state[at.FUEL]), 0)
            values[name] = self._measured(measure, result)
        if values:
            self._tidy_up()
        return values

    def _measured(self, measure: Measure, result: Value) -> float | None:
        number = self.memory.scalar(result) if result[0] <= at.FLOAT else Thing(*result)
        if isinstance(number, Thing) or abs(number or 0) > LARGEST_MEASURE:
            what = kind_of(number) if isinstance(number, Thing) else "so large a one"
            words = f"The measure {measure.name} must return a number or None, and not {what}."
            raise CodeError(words, measure.place[1])
        return None if number is None else float(number)

    def _tidy_up(self) -> None:
        """Leave only the attributes in the heap, and refuse any that could not be saved."""
        memory = self.memory
        memory.machine.tags[at.STACK : at.HEAP] = at.UNSET
        self.follow_the_list(has_changed=True, first_root=at.HEAP)
        memory.drop_unused_texts()
        saving.check_all_can_be_kept(memory)

    # ----- Reading -----

    def attributes(self) -> HeapImage:
        self.follow_the_list()
        return HeapImage.of(self.module.source, self.memory, self.columns)

    def attributes_in(self, slots: list[int]) -> list[dict[str, Any]]:
        """Give each object's attributes, after its class's plain values."""
        known = self.memory.machine.known[slots].tolist()
        defaults = {code: class_defaults(kind.cls) for code, kind in self.species.kinds.items()}
        owns = (saving.own_attributes(self.memory, self.columns, it[at.ATTRIBUTES]) for it in known)
        return [
            defaults[row[at.SPECIES]] | {name: self._in_python(it) for name, it in own.items()}
            for row, own in zip(known, owns, strict=True)
        ]

    def _in_python(self, value: Value) -> object:
        try:
            return self.memory.read(value, self._brief_text_of, most=200)
        except CodeError:
            return Thing(*value, text=kind_of(Thing(*value)))

    def _brief_text_of(self, value: Value) -> str:
        if value[0] == at.CELL:
            return "cell {}, {}".format(*self.engine.position_of(value[1]))
        return (self.text_of(value) or kind_of(Thing(*value))).strip("<>")

    def text_of(self, value: Value) -> str | None:
        if value[0] not in (at.FISH, at.DEAD_FISH):
            return super().text_of(value)
        id, code = self.identity_of(value)
        kind = self.species.kinds.get(code)
        return f"<{kind.traits['species'] if kind else 'object'} {id}>"

    def identity_of(self, fish: Value) -> tuple[int, int]:
        """Return a fish's id, and its species' code."""
        tag, bits = fish
        if tag == at.FISH:
            return tuple(self.memory.machine.known[bits, : at.SPECIES + 1].tolist())
        return self.memory[bits + at.RECORD_ID][1], self.memory[bits + at.RECORD_KIND][1]

    def class_number(self, thing: object) -> int:
        if not (isinstance(thing, Thing) and at.OCEAN <= thing.tag <= at.DEAD_FISH):
            return super().class_number(thing)
        code = WATER if thing.tag == at.OCEAN else self.identity_of((thing.tag, thing.bits))[1]
        return self.memory[at.CLASS_OF_SPECIES + code][1]

    @staticmethod
    def most_bytes(objects: int) -> int:
        """Estimate what `nbytes` can grow to, with a copy to roll back to."""
        return 3 * (9 * at.LARGEST_MEMORY + 2 * 32 * objects)

    @property
    def nbytes(self) -> int:
        return self.memory.nbytes
