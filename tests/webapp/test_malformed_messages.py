"""Whatever a socket sends, it gets a clear error, and the world stays as it was."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from domain.game_of_life import Rect
from tests.serving import VIEW, live_pixels
from webapp.app import WORLDS
from webapp.limits import Limits
from webapp.web.sockets import Connection
from webapp.worlds.playback import PLAYBACK

EXTREMES = [-1, 2**31, 2**63, -(2**63) - 1, 10**40, str(10**400), "9" * 5000, 1e308, "NaN", ""]
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-9, 300),
    st.floats(),
    st.text(max_size=8),
    st.binary(max_size=4),
    st.sampled_from(EXTREMES),
)


def nested(keys):
    def containers(inner):
        return st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=5)

    return st.recursive(scalars, containers, max_leaves=10)


@pytest.fixture(params=WORLDS, ids=lambda world: world.kind)
def joined(request, serve):
    server = serve(limits=Limits(messages_each=10**6, messages=10**6))
    tab = server.visitor().open(f"/{request.param.kind}")
    tab.do("pause")
    return tab, server.run(tab.id)


def life_pixels_wanted(world, view):
    pixels = {(x >> view.shrink, y >> view.shrink) for x, y in world.board}
    return {pixel for pixel in pixels if view.window.holds(*pixel)}


def ocean_pixels_wanted(world, view):
    cells, side = world.simulation.map, 2**view.shrink
    sampled = ((x, y) for y, x in np.argwhere(cells).tolist() if x % side == y % side == 0)
    return {
        (x, y, cells[y, x])
        for x, y in sampled
        if Rect(view.x, view.y, view.width, view.height).holds(x // side, y // side)
    }


def ocean_pixels_shown(picture):
    left, top, width, stride, base, digits = (
        picture.about[key] for key in ("x", "y", "width", "stride", "base", "digits")
    )
    codes = (byte // base**place % base for byte in picture.pixels for place in range(digits))
    return {
        (left + nth % width * stride, top + nth // width * stride, code)
        for nth, code in enumerate(codes)
        if code
    }


PIXELS = {
    "life": (lambda picture: live_pixels(*picture), life_pixels_wanted),
    "ocean": (ocean_pixels_shown, ocean_pixels_wanted),
}


def kind_of(run):
    return run.read(type).result()


def state_of(run):
    view = kind_of(run).view_type(**VIEW)
    return run.read(lambda world: (world.time, world.setup(), world.picture(view))).result()


def test_junk_at_any_event_gets_an_error_and_changes_nothing(joined):
    tab, run = joined
    before = state_of(run)
    events = st.sampled_from([*Connection.EVENTS, "message", "connect", "disconnect", "nonsense"])

    @settings(max_examples=250)
    @given(events, st.lists(nested(st.sampled_from(["type", "id", "x", "_"])), max_size=2))
    def throw(event, arguments):
        assume(event not in ("leave", "ack") or arguments not in ([], [None]))
        tab.socket.emit(event, tuple(arguments))
        assert "went wrong" not in tab.problem()

    throw()
    assert state_of(run) == before
    tab.socket.emit("command", {"type": "play"})
    tab.wait(lambda frame: frame["playing"])


def test_a_command_with_wild_fields_is_obeyed_or_refused_whole(joined):
    tab, run = joined
    commands = PLAYBACK | WORLDS[kind_of(run)]
    for endless in "play", "seek", "go_to":
        commands.pop(endless, None)
    inner = nested(st.sampled_from(["x", "y", "width", "height", "type", "name"]))
    shaped = st.fixed_dictionaries(dict.fromkeys(["x", "y", "width", "height"], scalars))

    @settings(max_examples=250)
    @given(st.data(), st.sampled_from(sorted(commands)))
    def throw(data, name):
        before = state_of(run)
        fields = {
            field: data.draw(scalars | shaped | inner) for field in commands[name].model_fields
        }
        tab.socket.emit("command", fields | {"type": name})
        tab.socket.emit("command", {"type": "the end"})
        problems = [tab.problem()]
        while "the end" not in problems[-1]:
            problems.append(tab.problem())
        run.command(PLAYBACK["pause"]()).result()
        tab.socket.emit("command", {"type": "the very end"})
        while "the very end" not in problems[-1]:
            problems.append(tab.problem())
        assert not any("went wrong" in problem for problem in problems)
        assert len(problems) == 2 or state_of(run) == before

    throw()


def test_a_wild_view_shows_what_is_in_it_and_nothing_else(joined):
    _, run = joined
    corners = st.sampled_from([0, 0, -7, -7, 2**31, -(2**63), 10**40, -(2**1000)])
    sizes, shrinks = st.integers(1, 300), st.sampled_from([0, 0, 1, 5, 31, 64, 1000])
    shown, wanted = PIXELS[kind_of(run).kind]
    filled = []

    @given(
        st.builds(
            kind_of(run).view_type, x=corners, y=corners, width=sizes, height=sizes, shrink=shrinks
        )
    )
    def look(view):
        picture, pixels = run.read(
            lambda world: (world.picture(view), wanted(world, view))
        ).result()
        assert shown(picture) == pixels
        filled.append(bool(pixels))

    look()
    assert 10 <= sum(filled) <= len(filled) - 10
