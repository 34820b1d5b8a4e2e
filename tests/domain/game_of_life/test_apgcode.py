import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.errors import InputError
from domain.game_of_life.analysis.apgcode import decode, encode

figures = st.sets(st.tuples(st.integers(-60, 60), st.integers(-12, 12)), min_size=1, max_size=20)


def drawn(picture):
    rows = enumerate(picture.split())
    return [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "O"]


@pytest.mark.parametrize(
    ("picture", "body"),
    [
        ("", "0"),
        ("OO OO", "33"),
        (".OO. O..O .OO.", "696"),
        ("OO.O O.OO", "bd"),
        ("OO.. O.O. ..O. ..OO", "178c"),
    ],
)
def test_known_figures(picture, body):
    assert encode(drawn(picture)) == body


@pytest.mark.parametrize("body", ["g8o653z11", "69bqic", "g88m952z121", "31egge13"])
def test_a_catalogued_code_is_its_own_canonical_form(body):
    assert encode(decode(body)) == body


@pytest.mark.parametrize(
    ("gap", "blank"),
    [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")],
)
def test_blank_columns(gap, blank):
    walls = {(x, y) for x in (0, gap + 1) for y in range(5)}
    assert encode(walls) == f"v{blank}v"
    assert set(decode(f"v{blank}v")) == walls


@given(figures, st.integers())
def test_the_code_ignores_place_and_orientation(cells, shift):
    body = encode(cells)
    assert encode((y + shift, x) for x, y in cells) == body
    assert encode((-x, y + 10**30) for x, y in cells) == body
    assert encode(decode(body)) == body
    assert len(decode(body)) == len(cells)


@pytest.mark.parametrize("body", ["", "xs4_33", "3 3", "33y", "3A", "33\n"])
def test_a_bad_code_is_refused(body):
    with pytest.raises(InputError, match="not an apgcode"):
        decode(body)


def test_a_vast_figure_is_refused():
    with pytest.raises(InputError, match="cells across"):
        encode([(0, 0), (10**18, 0)])
