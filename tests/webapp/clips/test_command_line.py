import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from domain.game_of_life import loads
from domain.game_of_life.library import CLASSICS
from domain.ocean import Simulation
from tests.webapp.clips.reading import CELL, cornered, frames_of, live_cells
from webapp.cli import main

GLIDER, R_PENTOMINO = "bo$2bo$3o!", "b2o$2o$bo!"
POND = "seed = 4\nwidth = 16\nheight = 12\n[species.stone]\n[species.prey]\n[species.predator]\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def life(pattern, options="", output="x.gif"):
    Path("in.rle").write_text(pattern)
    assert main(["life", "run", "in.rle", "--output", output, *options.split()]) == 0
    return frames_of(Path(output).read_bytes())


def ocean(options, output="x.gif", scenario=POND):
    Path("in.toml").write_text(scenario)
    assert main(["ocean", "run", "in.toml", f"--{output[-3:]}", output, *options.split()]) == 0
    return frames_of(Path(output).read_bytes())


@pytest.mark.parametrize("every", [1, 3])
def test_frame_k_is_generation_k(every):
    frames, board = life(R_PENTOMINO, f"--generations 12 --every {every}"), loads(R_PENTOMINO).board
    assert cornered(map(live_cells, frames)) == cornered(map(board.advance, range(0, 13, every)))


def test_frames_that_are_alike_are_kept_and_it_loops_for_ever():
    assert [len(live_cells(it)) for it in life("2o$o!", "--generations 4 --fps 5")] == [
        3,
        4,
        4,
        4,
        4,
    ]
    assert {"loop": 0, "duration": 200}.items() <= Image.open("x.gif").info.items()


@pytest.mark.parametrize(("slug", "period"), [("block", 1), ("pulsar", 3), ("glider", 4)])
def test_what_repeats_is_one_period_unless_more_is_asked_for(slug, period):
    once, often = life(CLASSICS[slug].rle), life(CLASSICS[slug].rle, "--generations 11")
    assert len(once) == period
    assert np.array_equal(often, once * -(-11 // period))


def test_the_camera_glides_with_a_ship_unless_it_is_told_to_stand_still():
    board, glide = loads(GLIDER).board, CELL // 4
    unglided = [
        np.pad(it, ((n * glide, 0), (n * glide, 0), (0, 0)), "edge")
        for n, it in enumerate(life(GLIDER))
    ]
    assert cornered(map(live_cells, unglided)) == cornered(map(board.advance, range(4)))
    frames = life(GLIDER, "--generations 8 --no-loop")
    assert cornered(map(live_cells, frames)) == cornered(map(board.advance, range(9)))


def test_a_glider_goes_all_round_its_torus():
    frames = life(GLIDER, "--rule Life:T8,8")
    assert (len(frames), frames[0].shape) == (32, (8 * CELL, 8 * CELL, 3))


def test_a_png_is_the_last_generation_however_far_and_may_have_its_chart():
    [near] = life(R_PENTOMINO, "--generations 12", "X.PNG")
    assert cornered([live_cells(near)]) == cornered([loads(R_PENTOMINO).board.advance(12)])
    [far] = life(GLIDER, "--generations 1e30", "x.png")
    assert cornered([live_cells(far)]) == [set(loads(GLIDER).board)]
    [charted] = life(R_PENTOMINO, "--generations 12 --chart", "x.png")
    assert len(charted) > len(near) + 150
    [flown] = life(GLIDER, "--generations 1000 --chart", "x.png")
    assert (flown[: len(far), :, 0] < 99).sum() == (far[..., 0] < 99).sum()


def test_states_have_their_colours_and_hexagons_lie_like_bricks():
    [wire] = life("x = 3, y = 1, rule = WireWorld\nABC!", output="x.png")
    assert len({tuple(pixel) for pixel in wire[2 * CELL + 9, 9::CELL]}) == 4
    [pair] = life("o$o!", "--rule B2/S34H", "x.png")
    upper, lower = sorted({np.flatnonzero(row < 99)[0] for row in pair[..., 0] if row.min() < 99})[
        ::-1
    ]
    assert upper - lower == CELL // 2


def species_in(frame, simulation):
    """A figure covers the middle of its cell."""
    cells = frame[CELL // 2 : 12 * CELL : CELL, CELL // 2 :: CELL]
    codes = np.zeros(cells.shape[:2], int)
    for code, colour in simulation.colours.items():
        codes[(cells == ImageColor.getrgb(colour)).all(axis=2)] = code
    return codes


def test_frame_k_is_step_k_of_an_ocean_and_the_png_is_its_end():
    frames, simulation = ocean("--steps 6 --png end.png"), Simulation.from_toml(POND)
    assert len(frames) == 7
    for frame in frames:
        assert np.array_equal(species_in(frame, simulation), simulation.map)
        simulation.advance()
    assert np.array_equal(frames_of(Path("end.png").read_bytes()), frames[-1:])
    assert np.array_equal(ocean("--steps 7 --every 3"), frames[::3])
    assert np.array_equal(ocean("--steps 6", "x.png"), frames[-1:])


def test_the_chart_has_each_species_line_as_far_as_the_frame():
    first, *_, last = (it[12 * CELL + 40 :] for it in ocean("--steps 6 --chart"))
    for colour in "#e69f00", "#e0245e":
        near = [
            (abs(it - np.array(ImageColor.getrgb(colour))).sum(2) < 60).sum()
            for it in (first, last)
        ]
        assert near[0] < 10 < 100 < near[1]


def test_an_ocean_too_large_for_a_picture_is_sampled():
    [frame] = ocean("--steps 0", "x.png", "width = 2000\nheight = 20\n[species.prey]")
    assert frame.shape == (7, 667, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("life run - --output x.gif", "give this GIF --generations"),
        ("life run - --output x.gif --generations 1e9", "a frame every 500,000 steps"),
        ("ocean run --gif x.gif --steps 2001", "at most 2,000 frames"),
        ("ocean run classroom --gif nowhere/x.gif --steps 1", "No such file"),
    ],
)
def test_refusals(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(R_PENTOMINO.encode())))
    assert main(arguments.split()) == 1
    assert cause in capsys.readouterr().err
    assert not Path("x.gif").exists()
