"""Find beside brute force in small boxes, and beside the published values."""

from functools import cache
from itertools import compress, product

import psutil
import pytest

from domain.errors import Cancelled, InputError, TidelifeError
from domain.game_of_life import Board, Rect, Rule, Template, find, identify
from domain.game_of_life.analysis import apgcode
from domain.game_of_life.analysis.symmetry import CLASSES, symmetry_of
from domain.game_of_life.search.answers import checked
from domain.game_of_life.search.encoding import Encoding
from domain.game_of_life.search.formula import clauses_of
from domain.game_of_life.search.problem import Problem
from domain.game_of_life.search.search import Search
from domain.game_of_life.search.solver import Solver
from domain.still_lifes import census
from tests.domain.game_of_life import naive_families as naive
from tests.domain.game_of_life.boards import R_PENTOMINO

LIFE = Rule.parse("Life")
RULES = ["Life", "tlife", "B2-a/S12", "B2/S34H", "B2/S013V", "B01245/S0125"]
BOX = Rect(0, 0, 4, 3)


@cache
def lives(rule, generations):
    """Run every pattern that fits in the box."""
    tables, found = Rule.parse(rule).transition.tables, []
    for bits in product((0, 1), repeat=BOX.area):
        life = [frozenset(compress(BOX.cells(), bits))]
        for time in range(generations):
            twin = naive.by_table(tables[time % len(tables)])
            life.append(frozenset(naive.advance(dict.fromkeys(life[-1], 1), twin, 1)))
        found.append(life)
    return found


def name_of(phases, rule):
    transition = Rule.parse(rule).transition
    return min(
        apgcode.encode(each, motions=transition.symmetries) for each in phases[:: transition.phases]
    )


def names_in(answer, period=1):
    return sorted(
        name_of([each.advance(n) for n in range(period)], answer.problem.rule)
        for each in answer.patterns
    )


@pytest.mark.parametrize("rule", RULES)
def test_oscillators_are_those_of_brute_force(rule):
    blinks = Rule.parse(rule).transition.phases == 2
    inside = (life for life in lives(rule, 2) if life[0] and life[1] <= set(BOX.cells()))
    expected = {
        name_of(life[:2], rule)
        for life in inside
        if life[0] == life[2] and (blinks or life[0] != life[1])
    }
    answer = find("oscillator", box=BOX[2:], period=2, rule=rule, every=True)
    assert names_in(answer, 2) == sorted(expected)
    assert find("oscillator", box=BOX[2:], period=2, rule=rule).status == answer.status


@pytest.mark.parametrize("rule", RULES[:-1])
def test_still_lifes_and_parents_are_those_of_brute_force(rule):
    stable = [now for now, later, _ in lives(rule, 2) if now == later and now]
    everything = find("still-life", box=BOX[2:], rule=rule, every=True)
    assert names_in(everything) == sorted({name_of([each], rule) for each in stable})
    for goal, best in ("fewest", min), ("densest", max):
        found = find("still-life", box=BOX[2:], rule=rule, goal=goal).patterns
        assert [each.count() for each in found] == [best(map(len, stable))] if stable else not found
    child = next(later for _, later, _ in lives(rule, 2)[0b0110_0111_0010:] if later)
    parents = {name_of([now], rule) for now, later, _ in lives(rule, 2) if later == child}
    assert names_in(find("parent", Board(*child, rule=rule), box=BOX, every=True)) == sorted(
        parents
    )


@pytest.mark.parametrize(("side", "count"), [(3, 12), (4, 83), (5, 417)])
def test_the_encoding_has_the_published_number_of_stable_patterns(side, count):
    """OEIS A136278."""
    box, found = Rect(0, 0, side, side), 0
    encoding = Encoding(Problem("still-life", box, LIFE), box)
    with Solver(lambda: None) as solver:
        while (model := solver.solve(encoding, 10**6)) is not False:
            encoding.exclude(encoding.cells_of(model))
            found += 1
    assert found == count


@pytest.mark.parametrize("rule", RULES)
def test_the_clauses_allow_just_what_the_table_does(rule):
    table = Rule.parse(rule).transition.tables[0]
    for number, signs in enumerate(product((-1, 1), repeat=10)):
        is_allowed = (clauses_of(table) == signs).any(axis=1).all()
        assert is_allowed == (table[number >> 1] == number & 1)


@pytest.mark.parametrize(("side", "cells"), list(enumerate([4, 6, 8, 16, 18, 28, 36], 2)))
def test_the_densest_still_lifes_are_the_published_ones(side, cells):
    so_far = []
    answer = find("still-life", box=(side, side), goal="densest", on_found=so_far.append)
    assert (answer.patterns[0].count(), answer.is_proved_best) == (cells, True)
    assert [each.count() for each in so_far] == sorted({each.count() for each in so_far})


@pytest.mark.parametrize(
    ("kind", "box", "period", "move", "found"),
    [
        ("oscillator", (5, 5), 3, (0, 0), None),
        ("oscillator", (7, 7), 3, (0, 0), "oscillator"),
        ("oscillator", (4, 4), 4, (0, 0), None),
        ("spaceship", (3, 3), 4, (1, 1), None),
        ("spaceship", (4, 4), 4, (-1, 1), "spaceship"),
        ("spaceship", (6, 5), 4, (2, 0), "spaceship"),
        ("spaceship", (5, 5), 8, (2, 2), None),
    ],
)
def test_oscillators_and_ships_have_exactly_their_period(kind, box, period, move, found):
    answer = find(kind, box=box, period=period, move=move)
    assert answer.status == ("found" if found else "impossible")
    identities = [
        (each.kind, each.period, each.displacement) for each in map(identify, answer.patterns)
    ]
    assert identities == [(found, period, move)] * bool(found)


@pytest.mark.parametrize("symmetry", CLASSES)
@pytest.mark.parametrize("box", [(7, 6), (6, 7)])
def test_each_class_gives_the_atlass_figures_of_it_that_fit(symmetry, box):
    def fits(cells):
        return all(
            a <= b for a, b in zip(sorted(Board(*cells).bounds[2:]), sorted(box), strict=True)
        )

    found = find("still-life", box=box, cells=8, symmetry=symmetry, every=True).patterns
    assert all(symmetry_of(each).order >= CLASSES[symmetry].order for each in found)
    expected = {each.apgcode for each in census(8).where(symmetry=symmetry) if fits(each.cells)}
    assert expected <= {identify(each).apgcode for each in found}


def test_a_symmetry_may_lie_off_centre_to_fit_a_drawing():
    [found] = find(
        "still-life", ".o??????\n" + "????????\n" * 7, symmetry="D8_1", goal="fewest"
    ).patterns
    assert set(found) == {(1, 0), (0, 1), (2, 1), (1, 2)}


@pytest.mark.parametrize(
    "text",
    [
        "oo?\n.??",
        "\ufeff!Name: Corner\r\nOO?\r\n.??\r\n\r\n",
        "My template\n* * ?\n. ? ?\n",
        "#C A note\nx = 3, y = 2, rule = B3/S23\n2o?$b2?!",
    ],
)
def test_a_template_reads_the_same_however_it_is_saved(text):
    template = Template.read(text)
    assert (set(template.board), template.dead, template.frame) == (
        {(0, 0), (1, 0)},
        {(0, 1)},
        (0, 0, 3, 2),
    )


def test_a_template_keeps_its_cells_and_a_larger_box_is_free():
    assert find("still-life", "oo?\n.??").status == "impossible"
    [found] = find("still-life", "oo?\n.??", box=(4, 4), goal="fewest").patterns
    assert identify(found).name == "Snake"


def test_a_parent_is_the_smallest_and_can_lie_further_back():
    child = Board(*R_PENTOMINO).shifted(10**30, 5)
    [parent] = find("parent", child, box=(9, 9), goal="fewest").patterns
    [ancestor] = find("parent", child, period=3).patterns
    assert (parent.count(), parent.advance(1), ancestor.advance(3)) == (5, child, child)


def test_a_garden_of_eden_is_told_from_a_box_that_is_too_small():
    cramped = find("parent", Board(*R_PENTOMINO), box=(2, 2))
    assert (cramped.status, cramped.is_garden_of_eden) == ("impossible", False)
    orphan = find("parent", Board((0, 0), (2, 0), rule="B/S8"))
    assert (orphan.status, orphan.is_garden_of_eden) == ("impossible", True)
    assert "round it to fill 7x5, it is a Garden of Eden" in orphan.describe()


def test_a_published_orphan_of_life_is_a_garden_of_eden():
    """The orphan was found by Hartman, Heule, Kwekkeboom and Noels in 2011."""
    rle = (
        "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!"
    )
    assert find("parent", rle, box=(10, 10), timeout=None).is_garden_of_eden


def test_text_with_no_free_cell_is_a_drawing_with_room_round_it():
    [found] = find("still-life", "OOOO", box=(10, 10), goal="fewest").patterns
    assert found.count() == 10


def test_another_is_no_copy_of_those_before():
    problem, seen = Problem("still-life", Rect(0, 0, 3, 3), LIFE), []
    while (answer := Search(problem, unlike=seen).run()).patterns:
        seen.append(frozenset(answer.patterns[0]))
    assert sorted(identify(Board(*each)).name for each in seen) == ["Block", "Boat", "Ship", "Tub"]
    assert answer.describe() == (
        "There is no other still life in B3/S23 within 3x3, "
        "but for shifted, turned and mirrored copies."
    )


def test_a_search_that_times_out_keeps_its_best_and_claims_no_proof():
    search = Search(Problem("still-life", Rect(0, 0, 20, 20), LIFE, goal="densest"))
    answer = search.run(on_found=lambda _: search.shorten_to(1e-9))
    assert (answer.status, len(answer.patterns), answer.is_proved_best) == ("timed-out", 1, False)
    assert "the best so far" in answer.describe()


def test_cancelling_kills_the_solver():
    before, solvers = set(psutil.Process().children()), set()

    def cancel(_):
        solvers.update(set(psutil.Process().children()) - before)
        raise Cancelled

    with pytest.raises(Cancelled):
        find("oscillator", box=(16, 16), period=19, on_progress=cancel)
    assert [each.is_running() for each in solvers] == [False]


def test_the_engine_refuses_a_wrong_answer():
    with pytest.raises(TidelifeError, match="is no oscillator"):
        checked(frozenset({(0, 0), (1, 0), (0, 1), (1, 1)}), Problem("oscillator", BOX, LIFE, 2))


@pytest.mark.parametrize(
    ("kind", "wishes", "cause"),
    [
        ("still-life", {}, "Give a box"),
        ("still-life", {"box": (65, 3)}, "64 cells a side"),
        ("still-life", {"box": (10**9, 10**9)}, "64 cells a side"),
        ("still-life", {"box": (40, 40), "cells": 9}, "counted only"),
        ("still-life", {"box": (4, 4), "rule": "/2/3"}, "two states"),
        ("still-life", {"box": (4, 4), "rule": "B03/S23"}, "every period is even"),
        ("still-life", {"box": (4, 4), "symmetry": "D3"}, "no symmetry"),
        ("still-life", {"box": (4, 4), "cells": 4, "goal": "fewest"}, "Ask for one of"),
        ("still-life", {"box": (2, 2), "given": "ooo"}, "do not all fit"),
        ("oscillator", {"box": (4, 4)}, "period of 2 or more"),
        ("oscillator", {"box": (4, 4), "period": 33}, "from 1 to 32"),
        ("oscillator", {"box": (64, 64), "period": 3}, "times the period"),
        ("spaceship", {"box": (4, 4), "period": 4}, "needs a move"),
        ("parent", {"box": (4, 4)}, "no live cells"),
        ("parent", {"given": "o?o"}, "no free cells"),
        ("still-life", {"given": ""}, "is empty"),
        ("still-life", {"box": (4, 4), "cells": 4.5}, "whole numbers"),
    ],
)
def test_what_is_past_a_limit_or_makes_no_sense_is_refused(kind, wishes, cause):
    with pytest.raises(InputError, match=cause):
        find(kind, **wishes)
