import pytest

from domain.game_of_life.analysis.symmetry import CLASSES, FAMILIES, symmetry_of
from tests.domain.game_of_life.test_apgcode import drawn

EXAMPLES = {
    "C1": "OO.. O.O. ..O. ..OO",
    "C2_1": "OO. .O. .OO",
    "C2_2": "OO. .OO",
    "C2_4": "OO.O O.OO",
    "C4_1": ".O... ....O ..... O.... ...O.",
    "C4_4": ".O.. ...O O... ..O.",
    "D2_+1": "OOO .O.",
    "D2_+2": "OOOO .OO. .OO.",
    "D4_+1": "OOO",
    "D4_+2": ".OO. O..O .OO.",
    "D4_+4": "OOOO OOOO",
    "D2_x": "OO. O.O .O.",
    "D4_x1": "OO. O.O .OO",
    "D4_x4": ".O.. O.O. .O.O ..O.",
    "D8_1": ".O. O.O .O.",
    "D8_4": "OO OO",
}


@pytest.mark.parametrize("name", CLASSES)
def test_each_class_in_every_orientation_and_far_away(name):
    cells = drawn(EXAMPLES[name])
    for _ in range(4):
        cells = [(10**20 - y, x - 7) for x, y in cells]
        assert symmetry_of(cells).name == name
        assert symmetry_of((y, x) for x, y in cells).name == name


@pytest.mark.parametrize(
    ("picture", "family", "mirrors", "centre"),
    [
        ("OOO .O.", "mirror along the grid", ("vertical",), (3, 2)),
        ("O. OO O.", "mirror along the grid", ("horizontal",), (2, 3)),
        ("OO. O.O .O.", "diagonal mirror", ("diagonal",), (3, 3)),
        (".OO O.O .O.", "diagonal mirror", ("antidiagonal",), (3, 3)),
        ("OO.O O.OO", "rotation only", (), (4, 2)),
        ("", "both", ("horizontal", "vertical", "diagonal", "antidiagonal"), (0, 0)),
    ],
)
def test_axes_and_centre(picture, family, mirrors, centre):
    found = symmetry_of(drawn(picture))
    assert (found.family, found.mirrors, found.centre) == (family, mirrors, centre)


def test_sixteen_classes_fill_the_five_families():
    assert len({each.words for each in CLASSES.values()}) == 16
    assert {each.family for each in CLASSES.values()} == set(FAMILIES)
