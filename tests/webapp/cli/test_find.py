import json

import pytest

from domain.game_of_life import identify, loads
from domain.game_of_life.library import CLASSICS
from webapp.cli import main


def answer_to(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_search_is_found_impossible_or_timed_out(capsys):
    ship = "life", "find", "spaceship", "--period", "4", "--move", "1,-1", "--box"
    [pattern] = answer_to(capsys, *ship, "4X4")["patterns"]
    assert identify(loads(pattern).board).displacement == (1, -1)
    assert answer_to(capsys, *ship, "3x3")["status"] == "impossible"
    assert answer_to(capsys, *ship, "9x9", "--timeout", "1e-9")["status"] == "timed-out"


def test_a_template_starts_the_box_and_a_child_is_at_its_middle(tmp_path, capsys):
    (tmp_path / "corner").write_text("oo?\n???\n???\n")
    found = answer_to(capsys, "life", "find", "still-life", str(tmp_path / "corner"), "--all")
    assert sorted(loads(each).board.count() for each in found["patterns"]) == [4, 5, 6]
    (tmp_path / "child").write_text("#CXRLE Pos=50,50\nx=3,y=1\n3o!")
    found = answer_to(capsys, "life", "find", "parent", str(tmp_path / "child"), "--fewest")
    assert found["proved_best"]
    assert loads(found["patterns"][0]).board.advance(1).bounds == (50, 50, 3, 1)


@pytest.mark.parametrize(
    "arguments", [["--box", "7"], ["--box", "99x99"], ["--box", "4x4", "--fewest", "--densest"], []]
)
def test_a_bad_request_is_one_line(arguments, capsys):
    assert main(["life", "find", "still-life", *arguments]) != 0
    assert capsys.readouterr().err.count("\n") == 1


def test_the_mirrored_still_lifes_are_counted_and_listed(tmp_path, capsys):
    options = "23", "--mirrored", "--data-dir", str(tmp_path)
    counts = answer_to(capsys, "still-lifes", "count", *options)
    assert counts["strict"] == sum(counts["symmetry"].values()) == 851
    for unsearched in ["--kind", "pseudo"], ["--symmetry", "C1"], ["--symmetry", "none"]:
        assert main(["still-lifes", "list", *options, *unsearched]) != 0
        assert "only for strict" in capsys.readouterr().err
    assert main(["still-lifes", "list", *options]) == 0
    assert capsys.readouterr().out.count("\n23,strict,xs23_") == 851


def test_a_template_of_generations_gives_its_own_period(tmp_path, capsys):
    (tmp_path / "rotor").write_bytes(b"*,0,*\r\n1,a,1\r\n*,0,*\r\n\r\n*,1,*\r\n0,a,0\r\n*,1,*\r\n")
    [pattern] = answer_to(capsys, "life", "find", "oscillator", str(tmp_path / "rotor"))["patterns"]
    assert identify(loads(pattern).board).name == "Blinker"


def test_identify_has_the_numbers_and_a_census_has_what_a_gun_emits(tmp_path, capsys):
    (tmp_path / "blinker").write_text("3o!")
    found = answer_to(capsys, "life", "identify", str(tmp_path / "blinker"))
    assert [found[key] for key in ("heat", "rotor", "stator", "volatility")] == [4, 4, 1, 0.8]
    assert found["rule_range"] == ["B3i/S2i", "B2-a345678/S01c2345678"]
    (tmp_path / "gun").write_text(CLASSICS["gosper-glider-gun"].rle)
    found = answer_to(capsys, "life", "census", str(tmp_path / "gun"))
    assert (found["settles_at"], found["objects"], found["period"]) == (None, {"xq4_153": 1}, 30)
