"""Programs written for version 0.1.0 keep working: the product may gain, and never lose.

`interface.json` was made by running that version, and is never regenerated. It leaves out only
the members of `Store` that its docstring kept for the engines.
"""

import json
import re
from itertools import takewhile
from pathlib import Path

import pytest

from tests.released.describing import commands_of, find, keys_of_a_frame, parameters_of
from tests.serving import PATIENCE, VIEW
from webapp.cli import main, tidelife

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text(encoding="utf-8"))
NAMES, WORLDS = RELEASED["names"], RELEASED["worlds"]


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


def test_every_route_keeps_its_methods(server):
    routes = server.app.url_map.bind("127.0.0.1")
    for route, methods in RELEASED["routes"].items():
        path = re.sub("<.*?>", "8", route)
        for method in methods:
            rule, _ = routes.match(path, method, return_rule=True)
            assert is_a_worlds_page(route) or not rule.rule.startswith("/<"), route


def is_a_worlds_page(route):
    """Their rules begin with a variable, and so would also match other routes that were lost."""
    return re.fullmatch("/(life|ocean|watch)(/<item_id>)?", route) is not None


def assert_nothing_was_refused(tab):
    """Problems come in order, so the first must be the one that this asks for."""
    tab.send("the end")
    assert "the end" in tab.problem()


@pytest.mark.parametrize("kind", WORLDS)
def test_a_world_obeys_its_commands_with_all_their_fields(server, kind):
    tab = server.visitor().open(f"/{kind}")
    for command in WORLDS[kind]["commands"]:
        tab.do(**command)
    assert_nothing_was_refused(tab)


@pytest.mark.parametrize("kind", WORLDS)
def test_a_frame_keeps_the_keys_of_its_header_status_and_setup(server, kind):
    tab = server.visitor().open(f"/{kind}")
    assert set(WORLDS[kind]["frame"]) <= keys_of_a_frame(tab, WORLDS[kind])


def test_a_page_joins_looks_acknowledges_and_leaves(server):
    owner = server.visitor().open("/life")
    owner.do("pause")
    watcher = server.visitor().open(f"/watch/{owner.id}", acknowledges=False)
    for shrink in range(1, 5):  # more frames than may go unacknowledged
        watcher.socket.emit("ack")
        watcher.socket.emit("look", VIEW | {"shrink": shrink})
        watcher.wait(lambda frame, shrink=shrink: frame["picture"]["shrink"] == shrink)
    watcher.socket.emit("leave")
    watcher.socket.emit("look", VIEW)
    problem = watcher.problems.get(timeout=PATIENCE)
    assert problem.items() >= {"message": "Join a world first.", "final": False}.items()
