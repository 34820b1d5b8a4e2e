"""A world in the other families: drawing, undo, rule files, saves and the routes."""

import pytest

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rule, loads
from domain.game_of_life.rules.gallery import GALLERY
from tests.domain.game_of_life.formats.test_other_rules import HEAP, SAND, zipped
from tests.webapp.life.test_nothing_is_lost import STORED
from tests.webapp.life.worlds import CAP, GLIDER, area, do, glider, notices, paint
from tests.webapp.world_machine import ignore
from webapp.cli import main
from webapp.worlds.life.pictures import LifeView
from webapp.worlds.life.world import MOST_RULE_FILES, LifeWorld


def reloaded(world):
    return LifeWorld.from_bytes(world.to_bytes(), CAP)


def sand_with_a_past():
    """What the stored sample of version 3 holds."""
    world = LifeWorld(CAP, Pattern(Board(*GLIDER, rule="B03/S23")))
    world.advance(3, ignore)
    paint(world, (9, 9), stroke=1)
    world.advance(2, ignore)
    world.change_rule(Rule.parse(SAND), ignore)
    do(world, "paint", cells=[(0, 20)], alive=True, state=2, stroke=2)
    world.advance(4, ignore)
    return world


def test_states_are_painted_moved_and_undone():
    world = LifeWorld(CAP, loads("x=0,y=0,rule=WireWorld\nABC!"))
    assert do(world, "paint", cells=[(0, 0)], alive=True, state=3, stroke=1).state(0, 0) == 3
    do(world, "select", area=area(0, 0, 2, 1))
    assert do(world, "move_selection", dx=1).states().tolist() == [3, 2]
    assert do(world, "move_selection", dy=1).states().tolist() == [3, 3, 2]
    for _ in range(3):
        do(world, "undo")
    assert world.board.states().tolist() == [1, 2, 3]
    with pytest.raises(InputError, match="from 1 to 3"):
        do(world, "paint", cells=[(0, 0)], alive=True, state=4, stroke=2)


def test_a_rule_with_fewer_states_says_what_became_of_the_rest():
    world = LifeWorld(CAP, loads("x=0,y=0,rule=WireWorld\nABC!"))
    do(world, "rule", rule="Life")
    assert "every cell that was not empty is now alive" in notices(world)[-1]
    assert do(world, "undo").states().tolist() == [1, 2, 3]


def test_going_back_to_a_rule_never_flattens_what_was_drawn_since():
    world = glider()
    do(world, "rule", rule="Wireworld")
    do(world, "paint", cells=[(9, 9)], alive=True, state=3, stroke=1)
    assert not world.take_back_alone(0)


def test_b0_follows_the_generation_through_an_edit_and_a_change_of_rule():
    world = glider()
    world.advance(3, ignore)
    assert do(world, "rule", rule="B03/S23").phase == 1
    assert paint(world, (9, 9), stroke=1).phase == reloaded(world).board.phase == 1
    assert do(world, "clear").phase == 0


def test_a_tube_keeps_a_pattern_where_it_is_along_its_length():
    world = LifeWorld(CAP, Pattern(GLIDER.shifted(10**30, 50)))
    assert do(world, "rule", rule="Life:T0,8").bounds == (10**30, -1, 3, 3)
    assert (
        world.setup()["ruleInBrief"] == "Life B3/S23 · \N{INFINITY} \N{MULTIPLICATION SIGN} 8 tube"
    )


def test_a_frame_has_a_layer_for_each_digit_of_the_states_and_tints_when_shrunk():
    world = LifeWorld(CAP, loads("x=0,y=0,rule=WireWorld\nABC!"))
    about, pixels = world.picture(LifeView(x=0, y=0, width=3, height=1, fates=True))
    assert (about["layers"], [*pixels]) == (3, [0b111, 0b010, 0b100, 0b111, 0b001, 0b110])
    about, pixels = world.picture(LifeView(x=0, y=0, width=2, height=1, shrink=1))
    assert (about["layers"], about["tints"], pixels[0]) == (1, {"shade": 4, "state": 2}, 0b11)


@pytest.mark.parametrize("saved", ["now", "by version 3"])
def test_a_save_keeps_states_phases_and_the_rule_file(saved):
    world = sand_with_a_past()
    content = world.to_bytes() if saved == "now" else (STORED / "life-3.npz").read_bytes()
    back = LifeWorld.from_bytes(content, CAP)
    assert (back.board, back.board.state(0, 20)) == (world.board, 2)
    assert do(back, "seek", time=4) == do(world, "seek", time=4)
    assert do(back, "rule", rule="sand:T50").rule.states == 3


def test_an_uploaded_rule_file_serves_its_world_alone(server):
    visitor = server.visitor()
    tab, other = visitor.open(), visitor.open()
    assert visitor.post(f"/api/life/{tab.id}/open", SAND).json()["isRuleFile"]
    for route in "ghost", "stamp?x=0&y=0", "open":
        visitor.post(f"/api/life/{tab.id}/{route}", HEAP).raise_for_status()
    visitor.post(f"/api/life/{tab.id}/ghost", ".B$A!").raise_for_status()
    assert visitor.get(f"/api/life/{tab.id}/rule-file").text == SAND
    assert "add Sand.rule" in visitor.post(f"/api/life/{other.id}/open", HEAP).json()["message"]
    assert visitor.get(f"/api/life/{other.id}/rule-file").status_code == 400


def test_each_rule_of_the_gallery_has_a_picture_and_a_pattern(server):
    visitor = server.visitor()
    for slug, named in GALLERY.items():
        assert visitor.get(f"/life/rules/{slug}.png").content.startswith(b"\x89PNG")
        assert loads(visitor.get(f"/api/life/rules/{slug}.rle").text).name == named.name
    assert visitor.get("/life/rules/none.png").status_code == 404


def test_the_command_line_takes_a_folder_of_rules_and_a_member(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TIDELIFE_RULES", "")
    (tmp_path / "Sand.rule").write_text(SAND)
    (tmp_path / "both.zip").write_bytes(zipped({"a.rle": "o$!", "heap.rle": HEAP}))
    arguments = ["life", "run", str(tmp_path / "both.zip"), "--member", "heap.rle", "--output", "-"]
    assert main(arguments) != 0
    assert main([*arguments, "--rules", str(tmp_path), "--generations", "9"]) == 0
    assert capsys.readouterr().out.endswith("rule = Sand\nA$B!\n")


def test_passing_through_other_rules_keeps_a_circuits_states():
    world = LifeWorld(CAP, circuit := loads("x=0,y=0,rule=WireWorld\nABC!"))
    for rule in "B3/S23", "/2/3", "B36/S23", "WireWorld":
        do(world, "rule", rule=rule)
    assert world.board == circuit.board
    do(world, "undo")
    assert do(world, "rule", rule="WireWorld") == circuit.board


def test_a_rewind_keeps_the_edited_rule_file_and_undo_brings_back_the_old_one():
    world = LifeWorld(CAP, Pattern(Board(*GLIDER, rule=SAND)))
    old, new = world.board.rule, Rule.parse(SAND.replace("@TABLE", "Edited.\n@TABLE"))
    world.advance(3, ignore)
    world.change_rule(new, ignore)
    do(world, "seek", time=1)
    assert (world.board.rule, reloaded(world).rule_files) == (old, (new.transition,))
    do(world, "undo"), do(world, "undo")
    assert world.rule_files == (old.transition,)


def test_a_world_forgets_no_rule_file_and_refuses_one_too_many():
    world, name = glider(), Rule.parse(SAND).transition.name
    rules = [Rule.parse(SAND.replace(name, f"Rule{n}")) for n in range(MOST_RULE_FILES + 1)]
    for rule in rules[:-1]:
        world.change_rule(rule, ignore)
    with pytest.raises(InputError, match="at most 100 rule files"):
        world.change_rule(rules[-1], ignore)
    assert (world.board.rule, len(reloaded(world).rule_files)) == (rules[-2], MOST_RULE_FILES)
