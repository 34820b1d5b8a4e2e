"""Clips are tinted as the page is, and the command line keeps a History rule's marks."""

import json

import numpy as np

from domain.game_of_life import Board, Rect, loads
from domain.game_of_life.analysis.identification import Repeat
from domain.game_of_life.trails import with_trails
from tests.domain.game_of_life.boards import GLIDER
from tests.webapp.clips.reading import colours_in, frames_of
from tests.webapp.world_machine import ignore
from webapp.cli import main
from webapp.clips import life


def pictures_of(clip):
    """The colour in the middle of each tile, by [frame, row, column]."""
    tiles = clip.tiles()
    middles = tiles[:, tiles.shape[1] // 2, tiles.shape[2] // 2]
    return np.array([middles[clip.cells_of(frame)] for frame in clip.frames])


def still(board, view=None):
    return pictures_of(life.plain_clip(life.evolving(board, 0), range(1), view, ignore))[0]


def test_a_crowded_pixel_is_darker():
    counts = 0, 1, 4, 16, 64
    board = Board(
        *((8 * n + i % 8, i // 8) for n, count in enumerate(counts) for i in range(count))
    )
    lightness = still(board, Rect(0, 0, 4000, 8))[0, :5].sum(axis=1).tolist()
    assert lightness == sorted(set(lightness), reverse=True)


def test_a_shrunken_clip_has_the_colours_of_its_states():
    wire = loads("x=0,y=0,rule=WireWorld\n" + "8A8B8C$" * 8 + "!").board
    assert (
        still(wire, Rect(0, 0, 4000, 8))[0, :3] == still(wire, Rect(7, 0, 17, 1))[0, 0:17:8]
    ).all()


def test_a_loop_by_age_has_no_seam():
    board = loads("2o3b3o$2o!").board
    frames = pictures_of(life.looped_clip(board, 0, Repeat(2, (0, 0)), 2, ignore, ages=True))
    assert (frames[0] == frames[2]).all()
    block, end, middle = (f"#{bytes(frames[0, 3, x]).hex()}" for x in (2, 7, 8))
    assert (block, end, middle) == (life.INK, life.YOUNG, life.INK)


def test_a_followed_ship_has_the_same_ages_in_each_period():
    clip = life.looped_clip(Board(*GLIDER), 0, Repeat(4, (1, 1)), 2, ignore, ages=True)
    frames = pictures_of(clip)
    assert (frames[:4] == frames[4:]).all()
    assert len(np.unique(frames[0].reshape(-1, 3), axis=0)) > 3


def test_life_run_writes_the_marks_back_and_counts_the_live_cells(tmp_path, capsys):
    source, result = tmp_path / "in.rle", tmp_path / "out.mc"
    source.write_text("x = 3, y = 3, rule = LifeHistory\n.A$2.C$3A!")
    run = ["life", "run", str(source), "--json"]
    assert main([*run, "--generations", "1e6", "--output", str(result)]) == 0
    assert json.loads(capsys.readouterr().out)["population"] == 5
    trails = loads(result.read_text()).trails
    assert trails.layers()[0] == with_trails(Board(*GLIDER)).advance(10**6).layers()[0]
    assert trails.state(2, 1) == 4
    assert main([*run, "--output", str(tmp_path / "loop.gif")]) == 0
    assert main([*run, "--generations", "8", "--output", str(tmp_path / "lane.png")]) == 0
    [picture] = frames_of((tmp_path / "lane.png").read_bytes())
    assert len({colour for row in colours_in(picture) for colour in row}) == 4


def test_life_run_heeds_boundary_cells_even_with_nothing_to_write(tmp_path, capsys):
    (source := tmp_path / "in.rle").write_text("x = 3, y = 2, rule = LifeHistory\n2AF$2A!")
    assert main(["life", "run", str(source), "--generations", "2", "--json"]) == 0
    told = capsys.readouterr()
    assert (json.loads(told.out)["population"], "boundary cells" in told.err) == (0, True)
