"""Templates of several generations, and cells that never change."""

from itertools import product

import pytest

from domain.errors import InputError
from domain.game_of_life import Board, Orientation, Rect, Template, find, identify

# The beacon's rotor: two cells that touch at a corner, and are both alive every other generation.
ROTOR = "====\n=o==\n==o=\n====\n\n====\n=.==\n==.=\n====\n"
LLS = "a b c d\ne 1 f g\nh i 1 j\nk l m n\n\na b c d\ne 0 f g\nh i 0 j\nk l m n\n"
RLIFESRC = "x = 4, y = 4, rule = B3/S23\n????$\n?o??$\n??o?$\n????!\n"
RLIFESRC += RLIFESRC.replace("o", ".")


def names_in(answer):
    return [identify(each).name for each in answer.patterns]


@pytest.mark.parametrize("text", [RLIFESRC, "$?o$2?o$4?! $?b$2?b!"])
def test_the_unknown_and_unwritten_cells_of_rlifesrc_may_change(text):
    assert sorted(names_in(find("oscillator", text, every=True))) == ["Beacon", "Toad"]


def test_grids_of_different_heights_are_one_generation_and_say_so():
    template = Template.read("oo?\n???\n\n???")
    assert template.conditions.generations == 1
    assert "line 4 is not as high as the first" in template.warnings[0]


@pytest.mark.parametrize("text", [ROTOR, LLS, LLS + "\n" + LLS.split("\n\n")[0]])
def test_a_stator_is_found_for_a_rotor(text):
    answer = find("oscillator", text, goal="fewest")
    assert (names_in(answer), answer.problem.period) == (["Beacon"], 2)
    assert "fits the template's" in answer.describe()


@pytest.mark.parametrize(
    ("clean", "saved"),
    [
        (LLS, "\ufeff" + LLS.replace(" ", ",").replace("\n\n", "\n,,,\n").replace("\n", "\r\n")),
        (LLS, "Rule = B3/S23\n# a beacon\n" + LLS.replace(" ", ",  ").replace("d\n", "d # top\n")),
        (LLS, LLS.replace(" ", ";").replace("a", '"a"').replace("1", "-0").replace("b", "--b")),
        (LLS, "My search for a stator\n\n" + LLS.replace(" ", "\t")),
        (LLS, LLS.replace("\n", "\n\n")),
        (ROTOR, "!Name: Rotor\nGeneration 0\n" + ROTOR.replace("\n\n", "\nGeneration 1:\n")),
        (ROTOR, "```\n" + " ".join(ROTOR.replace("o", "O")) + "```"),
        (ROTOR, "4=$=o2=$2=o=$4=!\n4=$=b2=$2=b=$4=!"),
        (RLIFESRC, "Here it is:\n[code]" + RLIFESRC.replace("$\n", "$") + "[/code]"),
    ],
)
def test_a_template_reads_the_same_however_it_is_saved(clean, saved):
    one, other = Template.read(clean), Template.read(saved.encode())
    assert (one.board, one.free, one.conditions) == (other.board, other.free, other.conditions)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LLS.replace("h i 0 j", "h i 0"), "line 8: this row has 3 cells, but the first has 4"),
        (LLS.replace("h i 0 j\n", ""), "line 6: this generation has 3 rows"),
        (LLS.replace("0 j", "0' j"), "line 8: the ' of 0' lets a cell break the rule"),
        (LLS.replace("0 j", "0 j+"), "line 8: 'j\\+' is no cell"),
        (ROTOR.replace("=.==", "?k=="), "line 7: 'k' is no cell"),
        (ROTOR.replace("=.==", "=k=="), "line 7: 'k' is no cell"),
        (RLIFESRC.replace("?.??", "?k??"), "line 8: 'k' is no cell"),
        (RLIFESRC.replace("B3/S23", "B9/S"), "line 1: .*8 neighbours"),
        ("999999999999?! o?!", "64 cells a side"),
        ("o?!" * 40, "at most 33 generations"),
    ],
)
def test_a_faulty_template_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        find("oscillator", text)


def test_a_changing_template_is_no_still_life():
    with pytest.raises(InputError, match="ask for an oscillator"):
        find("still-life", ROTOR)


def test_a_plain_drawing_is_still_a_drawing():
    for text in "0 * 0\n0 * 0\n0 * 0", "=====\n.o.\n.o.\n.o.\n=====", "3o!\n\n2o$2o!":
        template = Template.read(text)
        assert (template.is_a_drawing, template.board.count()) == (True, 3)


def test_a_minus_sign_makes_a_cell_the_opposite():
    free = "* * *\n* * *\n* * *\n"
    changing = "\n".join(free.replace("* * *", f"* {name} *", 1) for name in ("a", "-a"))
    assert names_in(find("oscillator", changing)) == ["Blinker"]
    assert find("oscillator", changing.replace("-a", "a")).status == "impossible"


def test_a_ship_fits_generations_past_its_period():
    glider = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
    last = ["".join(".o"[glider.advance(6)[x, y]] for x in range(5)) for y in range(5)]
    text = "\n\n".join(["\n".join(["?????"] * 5)] * 6 + ["\n".join(last)])
    assert find("spaceship", text, period=4, move=(1, 1)).patterns == (glider,)


def test_the_last_generation_is_the_child_and_may_have_free_cells():
    template = "0 * 0\n0 * 0\n0 * 0\n\n* * *\n1 * *\n* * *"
    assert find("parent", template).patterns == (Board((1, 0), (1, 1), (1, 2)),)
    nothing = find("parent", template.replace("0 * 0", "0 0 0", 1))
    assert (nothing.status, nothing.is_garden_of_eden) == ("impossible", False)
    with pytest.raises(InputError, match="the parent is 1 back"):
        find("parent", template, period=2)


def test_unchanging_cells_leave_what_a_naive_search_does():
    box = Rect(0, 0, 4, 4)
    figures = [
        each.advance(phase).oriented(turn)
        for each in find("oscillator", box=box, period=2, every=True).patterns
        for phase, turn in product(range(2), Orientation)
    ]
    placed = [each.shifted(x, y) for each in figures for x, y in Rect(-4, -4, 9, 9).cells()]
    inside = [each for each in placed if box.covers((each | each.advance(1)).bounds)]
    for marked in [(1, 1), (2, 1)], box.cells()[:4], [(1, 1), (2, 2), (0, 1), (1, 0)], box.cells():
        fitting = (each for each in inside if not set(each ^ each.advance(1)) & set(marked))
        answer = find("oscillator", box=box, period=2, unchanging=marked, every=True)
        assert set(names_in(answer)) == {identify(each).name for each in set(fitting)}
