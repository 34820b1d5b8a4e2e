"""The product's interface as plain data, in the form that `interface.json` holds it."""

import inspect
import pkgutil
from inspect import Parameter

import click

from domain.game_of_life import Store
from domain.game_of_life.library import CLASSICS
from domain.ocean import PRESETS, Ocean, Prey, Simulation, Sweep
from domain.still_lifes import census

SCENARIO = PRESETS["classroom"].scenario

# Some attributes are only on instances, and some classes are only reached through one.
EXAMPLES = {
    "a store": Store,
    "a classic": lambda: CLASSICS["acorn"],
    "a census": lambda: census(4),
    "a figure's symmetry": lambda: census(4)[0].symmetry,
    "an ocean": Ocean,
    "an ocean's generator": lambda: Ocean().random,
    "a creature": lambda: Ocean().place(Prey, 0, 0),
    "a simulation": lambda: Simulation(SCENARIO, seed=1),
    "a sweep": lambda: Sweep(SCENARIO, {"prey.lifespan": "3,4"}, runs=1, steps=1, seed=1),
}


def find(name):
    return EXAMPLES[name]() if name in EXAMPLES else pkgutil.resolve_name(name)


def parameters_of(function):
    """Such as "x y= * rule=", where "=" marks a default, and keywords follow the star."""
    parameters = inspect.signature(function).parameters.values()
    by_place = [_written(each) for each in parameters if each.kind < Parameter.KEYWORD_ONLY]
    by_name = [_written(each) for each in parameters if each.kind >= Parameter.KEYWORD_ONLY]
    return " ".join([*by_place, "*", *by_name] if by_name else by_place)


def _written(parameter):
    stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    return stars + parameter.name + ("" if parameter.default is Parameter.empty else "=")


def commands_of(command, path="tidelife"):
    """Each command's flags, each with each of its choices, and its arguments by their places."""
    context = click.Context(command)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    words = [f"argument {place}" for place, _ in enumerate(arguments, 1)]
    for option in (each for each in command.params if isinstance(each, click.Option)):
        words += [*option.opts, *option.secondary_opts]
        words += [f"{option.opts[0]} {choice}" for choice in getattr(option.type, "choices", ())]
    found = {path: words}
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= commands_of(command.get_command(context, name), f"{path} {name}")
    return found
