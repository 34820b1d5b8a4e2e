"""Calling the machine: answering what it asks, giving it room, and telling why it has stopped."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NoReturn

import numba
import numpy as np

from domain.errors import InputError
from domain.ocean.model.engine import Engine
from domain.ocean.model.kernel_calls import KernelCalls, Shared
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox import machine
from domain.ocean.sandbox.checker import SHARED
from domain.ocean.sandbox.errors import FILE, CodeError, guess, not_here
from domain.ocean.sandbox.memory import TAGS, Memory, Thing, Value, kind_of, tag_of
from domain.ocean.sandbox.program import LIBRARY_LINE, Signature
from domain.ocean.sandbox.services import SERVICES, Service, in_plain_words
from domain.ocean.scripting.object_cache import MEASURES_ONLY_LOOK
from domain.ocean.scripting.objects import Predator
from domain.words import as_sentence, counted

FUEL_OF_A_QUESTION = 3000
SLOW_SERVICES = {"stdev": 8, "pstdev": 8, "comb": 3}  # each burns so many times the usual fuel
BUILT_IN_CLASSES = {tag: cls for cls, tag in TAGS.items()}
ENDLESS = "This goes on too long. Is it a loop that never ends?"
TOO_MUCH_WORK = "One step takes too much work. Let each fish do less, or have fewer fish."
ONLY_IN_A_CLASS = "Declare this in the class itself, before its methods, and not within one."
NO_OCEAN_YET = "There is no ocean yet while this line runs. Do it in a method, such as on_start."
ASK_IF_NONE = "An empty cell's object is None, and so is a first fish's parent. Ask `if` first."
SET_AT_BIRTH = (
    " Set it in on_birth, and press Run and restart so that all fish get it. If this may be another"
    " species, ask isinstance() first."
)
SET_AT_THE_START = " Set it in on_start, and press Run and restart."
STOPS = {
    at.TOO_DEEP: "Functions call each other too deeply. Does one call itself without end?",
    at.IS_DEAD: "That fish is dead. Ask `if self.alive` after super().live(), before you use it.",
    at.UNCERTAIN_IDENTITY: "Compare numbers, texts and tuples with == or !=, and not with `is`.",
    at.MALFORMED: "The machine cannot take this instruction.",
}


class Interpreter:
    """A machine at work on one ocean's arrays."""

    def __init__(self, memory: Memory, engine: Engine) -> None:
        self.memory, self.engine = memory, engine
        self.program = memory.program
        self.turn = np.array([0, -1, 0, 0])  # as `kernel_calls.py` has it
        self._calls, self._world = KernelCalls(), engine.world._replace()
        self._watched = np.zeros(len(engine.world.grid), np.uint8)
        self.services: dict[str, Service] = SERVICES | {
            "no attribute": self._lacks_attribute,
            "cannot set": self._cannot_set,
            "not here": self._is_not_here,
            "wrong choice": self._wrong_choice,
            "check member": self._check_member,
            "is own": lambda thing: getattr(thing, "tag", None) == at.INSTANCE,
        }
        self.bind_arrays()

    def bind_arrays(self, more: int = 0) -> None:
        """Show the machine the engine's arrays, with room for so many more objects."""
        engine, m = self.engine, self.memory.machine
        engine.reserve(more + 1)
        if engine.world is not self._world or engine.field_table is not m.fields:
            self._world = engine.world
            self._calls.pin(Shared(engine.world, self._watched, self.turn))
            m.state[at.WORLD] = self._calls.address
            known = m.known
            if len(known) < len(engine.world.objects):
                known = np.pad(known, [(0, len(engine.world.objects) - len(known)), (0, 0)])
            self.memory.machine = m._replace(known=known, fields=engine.field_table)

    # ----- Running -----

    def call(self, function: str, *arguments: object, fuel: int, turn_fuel: int = 0) -> Value:
        """Call one of the library's functions, with fuel for all of it and for each turn in it."""
        block = self.memory[self.program.library[function]][1]
        for register, argument in enumerate(arguments, at.STACK + 1):
            self.memory.write(register, argument)
        return self.run(self.memory[self.memory[block + 1][1] + at.ENTRY][1], fuel, turn_fuel)

    def run(self, entry: int, fuel: int, turn_fuel: int = 0) -> Value:
        state = self.memory.state
        state[at.COUNTER], state[at.BASE], state[at.DEPTH] = entry, at.STACK + 1, 0
        state[at.FUEL], state[at.SPARE_FUEL], state[at.TURN_FUEL] = fuel, 0, turn_fuel
        try:
            while (status := _compiled()(self.memory.machine)) != at.FINISHED:
                self._handle(status)
        except CodeError as error:
            raise (error if error.line else CodeError(error.words, self.line)) from None
        except InputError as error:
            file, line, _ = getattr(error, "place_in_species", ("", 0, ""))
            words = as_sentence(re.sub("<Thing instance.*?>", "an object", error.sentence))
            raise CodeError(words, line if file == FILE else self.line) from None
        return self.memory[at.DISCARD]

    def _handle(self, status: int) -> None:
        memory, state = self.memory, self.memory.state
        if status == at.ASKS:
            self._answer()
        elif status == at.NEEDS_MEMORY:
            memory.collect()
            memory.grow_to(self._room_wanted())
        elif status == at.NEEDS_SLOTS:
            self.bind_arrays(more=2 * len(self.engine.objects))
        else:
            raise CodeError(self._why_it_stopped(status))
        debt = min(state[at.SPARE_FUEL], 0)
        state[at.FUEL] += debt
        state[at.SPARE_FUEL] -= debt

    def _room_wanted(self) -> int:
        """Count the memory in use and what the instruction may need, such as a longer list."""
        tag, block = self._operand(2)
        length = self.memory[block + at.LIST_LENGTH][1] if tag == at.LIST else 0
        is_append = self._instruction[0] == at.APPEND
        return int(self.memory.state[at.FREE]) + 1000 + (2 * length if is_append else 0)

    def _answer(self) -> None:
        memory = self.memory
        name, fuel = memory.text(self._operand(2)[1]), int(memory.state[at.FUEL])
        memory.burn(FUEL_OF_A_QUESTION)
        if name not in self.services:
            raise CodeError(ONLY_IN_A_CLASS if name == "declare" else NO_OCEAN_YET)
        try:
            if name in ("class", "fail"):  # they need no more than the top of what they are given
                answer = self.services[name](*self._shallow(self._operand(3), name))
            else:
                answer = self.services[name](*memory.read(self._operand(3), self.text_of))
        except InputError:
            raise
        except (ArithmeticError, TypeError, ValueError) as error:
            raise CodeError(in_plain_words(error)) from None
        memory.burn((SLOW_SERVICES.get(name, 1) - 1) * (fuel - int(memory.state[at.FUEL])))
        memory.burn(len(answer) if isinstance(answer, str) else 0)
        memory.write(self._address(1), answer)
        memory.state[at.COUNTER] += 1

    def _shallow(self, arguments: Value, service: str) -> list[Any]:
        items = self.memory.items(arguments[1])
        if service == "class":
            return items
        return [
            self.memory.text(bits) if tag == at.TEXT else [Thing(*self.memory.items(bits)[0])]
            for tag, bits in items
        ]

    def text_of(self, value: Value) -> str | None:
        """Give CPython's text for a cell or a built-in class. A subclass adds that of a fish."""
        if value[0] == at.CLASS and value[1] in BUILT_IN_CLASSES:
            return repr(BUILT_IN_CLASSES[value[1]])
        if value[0] != at.CELL:
            return None
        return "Cell(x={}, y={})".format(*self.engine.position_of(value[1]))

    # ----- Where it is -----

    @property
    def _instruction(self) -> list[int]:
        first = self.memory.state[at.COUNTER] * at.INSTRUCTION_SIZE
        found: list[int] = self.memory.machine.code[first : first + at.INSTRUCTION_SIZE].tolist()
        return found

    def _address(self, nth: int) -> int:
        operand = self._instruction[nth]
        return operand + int(self.memory.state[at.BASE]) if operand >= 0 else operand

    def _operand(self, nth: int) -> Value:
        return self.memory[self._address(nth)]

    @property
    def line(self) -> int | None:
        """Return the line of the user's code that is running, or that has called the library."""
        m = self.memory.machine
        callers = m.frames[: m.state[at.DEPTH], at.RETURN_TO][::-1] - 1
        lines = (self.program.lines[counter] for counter in (m.state[at.COUNTER], *callers))
        return next(filter(None, lines), None)

    # ----- Why it has stopped -----

    def _why_it_stopped(self, status: int) -> str:
        state = self.memory.state
        if status == at.OUT_OF_FUEL:
            is_of_the_step = state[at.TURN_FUEL] and state[at.SPARE_FUEL] <= 0
            return TOO_MUCH_WORK if is_of_the_step else ENDLESS
        if status == at.IS_UNSET:
            name = self.memory.scalar(self._operand(2))
            return f"{name} has no value yet. Give it one on an earlier line that is sure to run."
        if status == at.NOT_CALLABLE:
            return (
                f"This is {kind_of(Thing(*self._operand(2)))}, so leave out the brackets after it."
            )
        if status == at.WRONG_ARGUMENTS:
            return _what_it_needs(self.program.signatures[state[at.CALLEE]], self._is_method_call)
        if status == at.NO_SUPER:
            return self._why_super_failed()
        if status == at.IS_FIXED:
            return as_sentence(MEASURES_ONLY_LOOK) if state[at.IS_MEASURING] else SHARED
        return STOPS[status]

    @property
    def _is_method_call(self) -> bool:
        return self._instruction[0] == at.CALL_METHOD

    def _why_super_failed(self) -> str:
        name, cls = self.memory.scalar(self._operand(3)), self._operand(4)[1]
        members = [*self._members_of(self.memory[at.BASES + cls][1])]
        if name in members:
            return "After become(), return without using super()."
        return f"super() has no method {name}.{guess(name, members)}"

    def _lacks_attribute(self, thing: object, name: str) -> NoReturn:
        if thing is None:
            raise CodeError(f"This is None, which has no {name}. {ASK_IF_NONE}")
        what = kind_of(thing)
        raise CodeError(
            f"{what[0].upper()}{what[1:]} here has no {name}.{self._advice(thing, name)}"
        )

    def _advice(self, thing: object, name: str) -> str:
        """Say where a missing attribute may be found, in a sentence that begins with a space."""
        tag, is_set_somewhere = tag_of(thing), name in self.program.attributes
        is_fish = tag in (at.FISH, at.DEAD_FISH)
        if tag == at.OCEAN and name == "ocean":
            return " In the ocean's own methods, self is the ocean."
        if is_fish and name in self._members_of(at.CELL):
            return f" Did you mean cell.{name}?"
        if is_fish and name in self._members_of(at.OCEAN):
            return f" Did you mean ocean.{name}?"
        if tag == at.CELL and (hasattr(Predator, name) or is_set_somewhere):
            return f" For the fish in it, write object.{name}."
        if tag in (at.LIST, at.TUPLE) and (
            hasattr(Predator, name) or name in self._members_of(at.CELL)
        ):
            return " Take one of its items first, with `for` or [0]."
        if is_set_somewhere and (is_fish or tag == at.OCEAN):
            return SET_AT_BIRTH if is_fish else SET_AT_THE_START
        known = [*self._members_of(self.class_number(thing)), *self.program.attributes]
        return guess(name, known) or (SET_AT_BIRTH if is_fish else "")

    def _members_of(self, cls: int) -> Iterator[str]:
        for name, number in self.program.texts.items():
            if number < at.MAX_NAMES and self.memory[cls * at.MAX_NAMES + number][0]:
                yield name

    def class_number(self, thing: object) -> int:
        return tag_of(thing)

    def _cannot_set(self, thing: object, name: str) -> NoReturn:
        tag = getattr(thing, "tag", None)
        if tag == at.CLASS:
            raise CodeError(SHARED.replace("outside the classes", "of a class"))
        if tag == at.CELL and name == "object":
            raise CodeError("A cell's object cannot be set. Use a fish's move(), breed() or die().")
        if tag == at.CELL:
            advice = "To keep a number in every cell, declare a Field in a subclass of Ocean."
            raise CodeError(f"A cell's {name} cannot be set. {advice}")
        advice = {"cell": " Use move() to go to another cell.", "alive": " Use die()."}.get(
            name, ""
        )
        raise CodeError(f"The {name} of {kind_of(thing)} cannot be set.{advice}")

    def _is_not_here(self, thing: object, name: str) -> NoReturn:
        raise CodeError(not_here(f"The {name} of {kind_of(thing)}"))

    def _check_member(self, function: Thing) -> None:
        signature = self.program.signatures[self.memory[function.bits + 1][1]]
        if signature.line == LIBRARY_LINE and signature.required[:1] != ("self",):
            raise CodeError(not_here("Keeping a built-in function in a class"))

    def _wrong_choice(self, method: Thing, choice: object) -> NoReturn:
        function = self.memory[method.bits + 1][1]
        name, line, *_ = self.program.signatures[self.memory[function + 1][1]]
        words = f"{name} must return one from its list, or None, and this is {kind_of(choice)}"
        raise CodeError(f"{words} that is not in it.", line)


def _what_it_needs(function: Signature, is_method_call: bool) -> str:
    """Say which arguments a function takes, after a call that gave others."""
    name, line, required, optional, *_ = function
    if is_method_call and line != LIBRARY_LINE and required[:1] != ("self",):
        advice = " A method needs self first in its def."
    else:
        advice = " Python gives it self, so leave that out." if required == ("self",) else ""
    wanted = [each for each in required if each != "self"]
    takes = f"{counted(len(wanted), 'argument')}: {', '.join(wanted)}" if wanted else "no argument"
    may = f" It may also be given {', '.join(optional)}." if optional else ""
    return f"{name}() needs {takes}.{may}{advice}"


@cache
def _compiled() -> Callable[[at.Machine], int]:
    """Return the machine's code, which skips Numba's check of the argument's type."""
    arrays = [np.zeros(0, kind) for kind in (np.uint8, np.int64, np.int32, np.int64)]
    tables = [np.zeros((0, 0), np.int64)] * 2
    example = at.Machine(*arrays, *tables, np.zeros((0, 0, 0), np.int64), np.zeros((0, 0)))  # type: ignore[call-arg]
    compiled: Callable[[at.Machine], int] = machine.run.compile((numba.typeof(example),))  # type: ignore[attr-defined]
    return compiled
