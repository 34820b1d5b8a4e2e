"""Programs that follow the users' manual keep working: the product may gain, and never lose.

`interface.json` was made by running release 0a1e838, and is never regenerated from a later one. It
has what the packages export, the members that the manual names, and the commands' flags.
"""

import json
from itertools import takewhile
from pathlib import Path

import pytest

from tests.released.describing import commands_of, find, parameters_of
from webapp.cli import main, tidelife

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text(encoding="utf-8"))
NAMES = RELEASED["names"]
ADDRESSES = [
    *("/", "/life", "/ocean", "/soups", "/experiments", "/life/apgcode/xs4_33"),
    *("/still-lifes?figure=xs7_2596", "/lessons/natural-selection", "/lessons/tour/sheet"),
    *("/life/{world}", "/watch/{world}", "/embed/{world}", "/handout/{handout}"),
]


def takes_every_call(released, today):
    """Both are written as by `parameters_of`."""
    old, new = released.split(), today.split()
    old_places, new_places = (names_by_place(each) for each in (old, new))
    is_in_order = new_places[: len(old_places)] == old_places
    has_them_all = all(word in new or f"{word}=" in new for word in old if word != "*")
    needs_no_more = all(word in old for word in new if word.isidentifier())
    return is_in_order and has_them_all and needs_no_more


def names_by_place(words):
    return [word.rstrip("=") for word in takewhile("*".__ne__, words)]


@pytest.mark.parametrize(
    ("today", "is_compatible"),
    [
        ("x y= * rule=", True),
        ("x= y= z= * store= rule=", True),
        ("x y= rule=", True),
        ("x z= y= * rule=", False),
        ("x y * rule=", False),
        ("x * y= rule=", False),
        ("x y= * rules=", False),
        ("x y= * rule= store", False),
    ],
)
def test_which_changes_of_parameters_break_a_caller(today, is_compatible):
    assert takes_every_call("x y= * rule=", today) == is_compatible


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_parameters_and_members(name):
    released, today = NAMES[name], find(name)
    if "parameters" in released:
        assert takes_every_call(released["parameters"], parameters_of(today))
    for key in released.get("holds", ()):
        assert key in today
    for member, parameters in released.get("members", {}).items():
        assert hasattr(today, member) or member in fields_of(today)
        if parameters is not None:
            assert takes_every_call(parameters, parameters_of(getattr(today, member))), member


def fields_of(kind):
    """Those of a model, and those of a dataclass that have no default, are not on the class."""
    return {*getattr(kind, "model_fields", ()), *getattr(kind, "__dataclass_fields__", ())}


@pytest.mark.parametrize("package", ["game_of_life", "still_lifes", "ocean"])
def test_a_package_still_exports_its_names(package):
    released = {name.partition(":")[2] for name in NAMES if name.startswith(f"domain.{package}:")}
    assert released
    assert released <= set(find(f"domain.{package}:__all__"))


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_flags(command):
    assert set(RELEASED["commands"][command]) <= set(commands_of(tidelife)[command])
    for flag in ("-h", "--help"):
        assert main([*command.split()[1:], flag]) == 0


def test_the_public_module_keeps_its_names():
    assert set(RELEASED["tidelife"]) <= set(find("tidelife:__all__"))


def test_the_addresses_of_the_manual_still_open(server):
    visitor = server.visitor()
    world = visitor.get("/life").url.rpartition("/")[2]
    handout = visitor.post(f"/api/items/{world}/handout").json()["address"].rpartition("/")[2]
    addresses = [each.format(world=world, handout=handout) for each in ADDRESSES]
    assert [each for each in addresses if not visitor.get(each).ok] == []
