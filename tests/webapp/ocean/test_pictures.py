import numpy as np
import pytest

from domain.ocean import PRESETS, PaintPlankton, Scenario, Simulation
from webapp.worlds.ocean.pictures import MOST_BYTES, OceanView, frame_picture
from webapp.worlds.ocean.world import OceanWorld

ANYWHERE = {"x": 0, "y": 0, "width": 1, "height": 1}


def unpacked(picture):
    about, pixels = picture
    places = about["base"] ** np.arange(about["digits"])
    codes = np.frombuffer(pixels, np.uint8)[:, np.newaxis] // places % about["base"]
    return codes.ravel()[: about["width"] * about["height"]].reshape(-1, about["width"])


@pytest.mark.parametrize(("count", "cells_a_byte"), [(1, 8), (3, 4), (5, 3), (15, 2), (16, 1)])
def test_a_frame_holds_the_window_in_few_bytes(count, cells_a_byte):
    species = {f"kind{n}": {"based_on": "prey", "count": 30} for n in range(count)}
    ocean = Simulation(Scenario.from_dict({"width": 41, "height": 23, "species": species}), 1)
    picture = frame_picture(ocean, OceanView(x=-5, y=2, width=100, height=7))
    assert np.array_equal(unpacked(picture), ocean.map[2:9])
    assert len(picture.pixels) == -(-41 * 7 // cells_a_byte)
    shrunk = frame_picture(ocean, OceanView(x=1, y=1, width=3, height=50, shrink=2))
    assert np.array_equal(unpacked(shrunk), ocean.map[4::4, 4:16:4])


def test_a_huge_window_is_sampled():
    size = {"width": 1500, "height": 1500}
    ocean = Simulation(PRESETS["classroom"].scenario.with_settings(size), 1)
    picture = frame_picture(ocean, OceanView(x=0, y=0, **size))
    assert len(picture.pixels) <= MOST_BYTES
    assert picture.about["stride"] == 2
    assert np.array_equal(unpacked(picture), ocean.map[::2, ::2])


def test_a_creature_is_found_near_a_click_and_followed_until_it_dies():
    ocean = Simulation(Scenario.from_toml('map = "....\\n...S"\n[species.predator]'), 1)

    def found(**question):
        return frame_picture(ocean, OceanView(**ANYWHERE, **question)).about["found"]

    assert found(probe=(2, 0)) is None
    assert found(probe=(10**30, -1), reach=3) is None
    shark = found(probe=(2, 0), reach=1)
    ocean.advance()
    assert found(follow=shark["id"])["hunger"] == shark["hunger"] + 1
    ocean.advance(10)
    assert found(follow=shark["id"]) is None


def test_a_thumbnail_is_in_the_species_colours():
    toml = 'map = "f."\n[species.prey]\ncolour = "#010203"'
    image = OceanWorld(2**28, Simulation(Scenario.from_toml(toml))).thumbnail().convert("RGB")
    assert image.size == (240, 120)
    assert image.getpixel((0, 0)) == (1, 2, 3) != image.getpixel((239, 0))


def test_plankton_follows_the_codes_and_shades_follow_the_species():
    toml = 'map = "f.f"\n[plankton]\n[species.prey]\nevolves = "speed"\nspeed = 3'
    ocean = Simulation(Scenario.from_toml(toml), seed=1)
    ocean.apply(PaintPlankton(cells=[(0, 0), (1, 0)]))
    ocean.apply(PaintPlankton(cells=[(2, 0)], bare=True))
    view = OceanView(x=0, y=0, width=3, height=1, trait=("prey", "speed"), shaded=True)
    about, pixels = frame_picture(ocean, view)
    assert (about["base"], about["digits"], about["planktonAt"], list(pixels)) == (
        12,
        2,
        2,
        [11, 11, 0b011],
    )
    assert (about["trait"]["counts"], about["trait"]["mean"]) == ([0] * 19 + [2], 3)
    assert (
        "trait" not in frame_picture(ocean, view.model_copy(update={"trait": ("cod", "x")})).about
    )
