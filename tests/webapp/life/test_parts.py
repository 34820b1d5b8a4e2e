"""Stepping a selection or a paste, the ways to paste, and kept parts."""

import pytest

from domain.game_of_life import Board, Pattern, dumps, loads, trails
from domain.game_of_life.editing import stepped, xored
from domain.game_of_life.rewinding.parts import CannotRewind
from tests.serving import ROOT
from tests.webapp.life.worlds import CAP, GLIDER, area
from tests.webapp.world_machine import ignore
from webapp.limits import Limits
from webapp.processes.sealed import Sealed
from webapp.storage import Content
from webapp.worlds.life.commands import Placement, Stamp
from webapp.worlds.life.world import LifeWorld

BLOCK = Board((0, 0), (1, 0), (0, 1), (1, 1))
MARKED = "#CXRLE Pos=5,-7\nx = 4, y = 3, rule = LifeHistory\n.C.D$2.A$3AB!"
R_PENTOMINO = "b2o$2o$bo!"


class Builder:
    """A visitor's paused world, and the requests that its page would make."""

    def __init__(self, server, pattern):
        self.server, self.visitor = server, server.visitor()
        self.tab = self.visitor.open()
        self.tab.do("pause")
        self.post("open", pattern if isinstance(pattern, str) else dumps(pattern))

    def post(self, path, body=None, **fields):
        return self.visitor.post(f"/api/life/{self.tab.id}/{path}", body, params=fields)

    def step(self, steps):
        self.tab.do("claim", ticket=1, area=self.status["selection"])
        return self.post("step-selection", claim=1, steps=steps)

    def keep(self, name, box):
        address = f"/api/life/{self.tab.id}/keep"
        return self.visitor.post(address, json={"name": name}, params=box)

    @property
    def status(self):
        return self.tab.do("pause")["status"]

    @property
    def board(self):
        return self.server.read(self.tab.id, lambda world: world.full_board)


def test_a_selection_is_stepped_alone_passes_over_its_neighbours_and_is_undone(server):
    block = BLOCK.shifted(5, 5)
    builder = Builder(server, GLIDER | block)
    builder.tab.do("select", area=area(0, 0, 3, 3))
    for steps, total in (17, 17), (23, 40), (-81, -41):
        builder.step(steps).raise_for_status()
        assert builder.board == stepped(GLIDER, total) | block
        assert builder.status["selectionOffset"] == ["0", "0", str(total)]
    builder.tab.do("undo")
    builder.tab.do("move_selection", dx=2)
    assert builder.board == GLIDER.shifted(12, 10) | block
    assert builder.status["selectionOffset"] == ["2", "0", "40"]


@pytest.mark.parametrize("box", [area(0, 0, 3, 3), area(-5, -5, 10, 10)])
def test_a_stepped_selection_goes_round_a_torus(server, box):
    start = GLIDER.with_rule("B3/S23:T10,10")
    builder = Builder(server, start)
    builder.tab.do("select", area=box)
    for total in 13, 26, 39:
        builder.step(13).raise_for_status()
        assert builder.board == start.advance(total)
    builder.step(-39).raise_for_status()
    assert builder.board == start


def test_a_selection_that_outgrows_a_torus_loses_no_cell(server):
    start = (GLIDER | BLOCK.shifted(5, -2)).with_rule("B3/S23:T20,20")
    builder = Builder(server, start)
    builder.tab.do("select", area=area(0, -2, 7, 5))
    builder.step(100).raise_for_status()
    assert builder.board == start.advance(100)


def test_what_cannot_be_stepped_is_refused_and_left_alone(server):
    builder = Builder(server, R_PENTOMINO)
    builder.tab.do("select", area=area(0, 0, 3, 3))
    assert "Find a parent" in builder.step(-1).json()["message"]
    assert builder.step("half").status_code == 400
    builder.tab.do("move_selection", dx=1)
    assert "changed" in builder.post("step-selection", claim=1, steps=1).json()["message"]
    builder.tab.do("select", area=area(9, 9, 3, 3))
    assert "no live cells" in builder.step(1).json()["message"]
    assert builder.board == loads(R_PENTOMINO).board.shifted(1, 0)


@pytest.mark.parametrize(("rule", "generations"), [("Brian's Brain", 1), ("B013/S2", 2)])
def test_a_paste_is_stepped_in_the_rule_of_the_board(server, rule, generations):
    builder = Builder(server, BLOCK.with_rule(rule))
    answer = builder.post("step-paste", dumps(GLIDER), steps=1).json()
    assert loads(answer["text"]).board == GLIDER.with_rule(rule).advance(generations)


def test_marks_stay_where_they_are_and_a_step_leaves_no_trail():
    part = loads(MARKED).full_board
    later = stepped(part, 40)
    assert trails.live_cells(later) == GLIDER.shifted(15, 3)
    assert (later.state(6, -7), later.state(8, -7), later.count()) == (4, 4, 8)
    assert stepped(later, -40) == part


def test_a_part_does_not_go_back_through_a_boundary():
    part = loads("x = 9, y = 9, rule = LifeHistory\n3F6$7.A$8.A$6.3A!").full_board
    assert stepped(stepped(part, -4), 4) == part
    for generations in 26, 28, 30, 60:
        with pytest.raises(CannotRewind, match="boundary"):
            stepped(part, -generations)


@pytest.mark.parametrize("has_trails", [False, True])
@pytest.mark.parametrize(
    ("mode", "left"),
    [("or", {(4, 0), (-5, 0), (-5, 1)}), ("xor", {(4, 0), (-5, 1)}), ("replace", {(-5, 0)})],
)
def test_a_paste_meets_what_is_beneath_it_across_a_seam(mode, left, has_trails):
    board = Board((4, 0), (-5, 0), (-5, 1), (0, 0), rule="B3/S23:T10,10")
    world = LifeWorld(CAP, Pattern(board))
    world.switch_trails(has_trails)
    Stamp(pattern=Sealed(loads("bo$o!")), to=Placement(x=4, y=0), mode=mode).apply(world, ignore)
    assert set(world.board) == left | {(4, 1), (0, 0)}


def test_xor_keeps_marks_and_empties_shared_cells_of_any_state():
    marked = loads(MARKED).full_board
    assert xored(marked, marked) == trails.dead_marks(xored(marked, marked))
    assert xored(marked, marked).state(6, -7) == 4
    brain = BLOCK.with_rule("Brian's Brain")
    assert xored(brain.painted(2), brain.shifted(1, 0)).count() == 4


def test_a_kept_part_is_an_item_with_its_place_its_rule_and_its_marks(serve):
    server = serve(shared=True)
    builder = Builder(server, MARKED)
    part = builder.keep("<b>Lane 1</b>", area(0, -9, 20, 20)).json()
    visitor, address = builder.visitor, f"/api/parts/{part['id']}"
    assert visitor.get("/api/parts").json() == {"parts": [part]}
    assert server.visitor().get("/api/parts").json() == {"parts": []}
    assert "&lt;b&gt;Lane 1" in visitor.get("/").text
    visitor.post(f"/api/items/{part['id']}/rename", json={"name": "Lane 2"})
    visitor.post(f"/api/items/{part['id']}/delete")
    assert visitor.get(address).status_code == 404
    visitor.post(f"/api/items/{part['id']}/restore")
    pattern = loads(visitor.get(address).text)
    assert (pattern.name, pattern.full_board) == ("Lane 2", builder.board)
    tab = visitor.open(f"/items/{part['id']}/open")
    assert server.read(tab.id, lambda world: world.full_board) == builder.board


def test_a_vast_part_is_kept_as_macrocell_and_a_rule_file_goes_along(server):
    rule = "@RULE Flicker\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    builder = Builder(server, f"x = 2, y = 1, rule = Flicker\nAB!\n{rule}")
    builder.post("stamp", "x = 1, y = 1, rule = Flicker\nB!", x=10**12, y=3).raise_for_status()
    for width, start in (2, "#N"), (10**13, "[M2]"):
        part = builder.keep("Far", area(0, 0, width, 9)).json()
        text = builder.visitor.get(f"/api/parts/{part['id']}").text
        assert text.startswith(start)
        assert loads(text).board.rule == builder.board.rule
    assert (loads(text).name, loads(text).board) == ("Far", builder.board)


def test_a_part_needs_a_name_some_cells_and_room(serve):
    builder = Builder(serve(limits=Limits(saved_each=2)), GLIDER)
    assert "blank" in builder.keep(" ", area(0, 0, 3, 3)).json()["message"]
    assert "no cells" in builder.keep("None", area(9, 9, 3, 3)).json()["message"]
    assert builder.keep("One", area(0, 0, 3, 3)).ok
    assert "saved items" in builder.keep("Two", area(0, 0, 3, 3)).json()["message"]


def test_a_stored_part_of_version_1_opens(server):
    text = (ROOT / "tests" / "webapp" / "stored" / "part-1.rle").read_bytes()
    item = server.services.storage.create("part", "ann", "Lane", Content(state=text))
    tab = server.visitor().open(f"/part/{item.id}")
    assert server.read(tab.id, lambda world: world.full_board) == loads(MARKED).full_board
