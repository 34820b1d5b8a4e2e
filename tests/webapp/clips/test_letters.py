import pytest

from webapp.clips.chart import _font


@pytest.mark.parametrize("name", ["Щука", "Σαρδέλα", "Łosoś"])
def test_no_letter_of_a_name_is_a_box(name):
    def look(letter):
        return bytes(_font(14).getmask(letter))

    assert look("\U0010ffff") not in map(look, name)
