"""The jobs of a lesson: reading it, trying and opening its worlds, and writing a world into it."""

import re
from dataclasses import replace

from domain.errors import InputError, TidelifeError
from domain.game_of_life import Pattern, dumps, loads
from domain.ocean import CodeError, Recording, Scenario, SpeciesError
from domain.ocean.sandbox.module import module_of
from domain.ocean.scripting.species_code import SpeciesCode
from domain.words import as_sentence
from webapp.jobs.process import JobContext
from webapp.lessons.lesson import Lesson, Mistake, PreparedWorld
from webapp.lessons.reading import read_lesson
from webapp.limits import Refused
from webapp.processes.sealed import Sealed
from webapp.worlds.life.jobs import world_of_figure
from webapp.worlds.life.replay import opened_in, store_for
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.ocean.jobs import world_of_recording
from webapp.worlds.ocean.starts import check_room
from webapp.worlds.ocean.world import OceanWorld

LINE_IN_A_MESSAGE = re.compile(r"^line (\d+): | \(at line (\d+), column \d+\)", re.IGNORECASE)
KEY_IN_A_MESSAGE = re.compile(r"(?:([\w-]+)\.)?([\w-]+): ")


def lesson_in(context: JobContext, source: str) -> Lesson:
    return read_lesson(source)


# ----- From a lesson to a world -----


def mistakes_in_worlds(
    context: JobContext, worlds: list[PreparedWorld], code: SpeciesCode
) -> list[Mistake]:
    """Read each prepared world, and tell on which line of the lesson any of them goes wrong."""
    mistakes = []
    for nth, world in enumerate(worlds):
        context.on_progress(nth / len(worlds))
        try:
            if world.kind == LifeWorld.kind:
                loads(world.text, store=store_for(context))
            else:
                _recording_in(context, world, code)
        except (InputError, SpeciesError, Refused) as error:
            mistakes.append(_located(error, world))
    return mistakes


def state_of(context: JobContext, world: PreparedWorld, code: SpeciesCode) -> bytes:
    """Give the saved state of a new world that holds a prepared one."""
    try:
        if world.kind == LifeWorld.kind:
            return world_of_figure(context, world.text)[1]
        files = tuple(file.version for file in code.files if file.version)
        return world_of_recording(context, _recording_in(context, world, code), files)
    except (InputError, SpeciesError) as error:
        raise InputError(f"The lesson has a mistake. {_located(error, world).sentence}") from None


def _recording_in(context: JobContext, world: PreparedWorld, code: SpeciesCode) -> Recording:
    recording = Recording.from_toml(world.text, code.classes)
    for text in recording.codes:
        module_of(text)
    check_room(recording.scenario, context.memory_cap)
    return recording.fitted_to(code)[0]


def _located(error: TidelifeError, world: PreparedWorld) -> Mistake:
    """Make a mistake of an error, whose message may name a line or a key of the world's text."""
    message, lines = error.sentence, world.text.split("\n")
    if found := LINE_IN_A_MESSAGE.search(message):
        start = _line_of_key(lines, "code") if isinstance(error, CodeError) else 0
        words = LINE_IN_A_MESSAGE.sub("", message)
        return Mistake(world.line + start + int(found[1] or found[2]), as_sentence(words))
    if found := KEY_IN_A_MESSAGE.match(message):
        return Mistake(world.line + _line_of_key(lines, found[2], found[1]), message)
    return Mistake(world.line, message)


def _line_of_key(lines: list[str], key: str, table: str | None = None) -> int:
    """Find the number of the line that sets a TOML key, or else of its table's, or else 0."""

    def first(pattern: str, after: int) -> int:
        numbers = (n for n, line in enumerate(lines, 1) if n > after and re.match(pattern, line))
        return next(numbers, after)

    start = first(rf"(?i)\s*\[(species\.)?{re.escape(table)}\]", 0) if table else 0
    return first(rf"(?i)\s*(\[(species\.)?)?{re.escape(key)}\s*[=\]]", start)


# ----- From a world to a lesson -----


def present_of(world: LifeWorld | OceanWorld) -> Sealed[Pattern | Scenario]:
    """Give a world as it is now. An ocean that has not begun needs only its seed, and no map."""
    if isinstance(world, LifeWorld):
        return Sealed(world.pattern)
    simulation = world.simulation
    is_untouched = simulation.step == 0 and not world.setup()["painted"]
    scenario = simulation.chosen_scenario if is_untouched else simulation.painted_scenario()
    return Sealed(scenario.with_settings({"seed": simulation.seed, "notes": None}))


def prepared_block(context: JobContext, sealed: Sealed[Pattern | Scenario], name: str) -> str:
    """Write a world as a block of Markdown. It is given the `name` if it has none of its own."""
    present = opened_in(store_for(context), sealed)
    if isinstance(present, Pattern):
        language, text = "rle", dumps(replace(present, name=present.name or name))
    else:
        language, text = "toml", present.with_setting("title", present.title or name).to_toml()
    fence = "`" + max(["``", *re.findall("`+", text)], key=len)
    return f"{fence}{language}\n{text.strip()}\n{fence}\n"
