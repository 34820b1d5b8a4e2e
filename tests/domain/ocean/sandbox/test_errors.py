"""Each mistake and each limit is told by its line, and leaves the world whole."""

import numpy as np
import pytest

from domain.ocean import CodeError, printing_to
from domain.ocean.sandbox.checker import MAX_LETTERS
from domain.ocean.sandbox.scenarios import check_new_code
from tests.domain.ocean.sandbox.texts import cod, small_run

REFUSED = [
    (cod("if self.alive\n    pass"), 4, "needs a colon"),
    (cod("x = 1\n  y = 2"), 5, "spaces at the start"),
    (cod("try:\n    pass\nexcept:\n    pass"), 4, "--species"),
    (cod("seen = {1, 2}"), 4, "a list will often do"),
    (cod("print(sefl.age)"), 4, "Did you mean self"),
    (cod("print(sqrt(2))"), 4, "from math import sqrt"),
    (cod("self.path[1:] = []"), 4, "Changing a slice"),
    (cod("global count"), 4, "on the ocean instead"),
    (cod("x = 10000000000000000000"), 4, "too large"),
    (cod("x = " + "[" * 90 + "]" * 90), 4, "nested too deeply"),
    (cod("x = " + "-" * 5000 + "1"), None, "nested too deeply"),
    (cod("pass", "choose_move(self)"), 3, "choose_move"),
    (cod("pass") + "#" * MAX_LETTERS, None, "20,000 letters"),
    (cod("pass") + "    lifespan = -1", 5, "lifespan"),
    (cod("pass") + "while True:\n    pass", 5, "never ends"),
    (cod("pass") + "Ocean.add(None, Cod)", 5, "no ocean yet"),
    (cod("return []", "neighbours(self)"), 2, "taken"),
    (cod("pass") + "    pick = max", 5, "built-in function in a class"),
    (cod(r"raise ValueError('\ud83d')"), 4, "half of a sign"),
    ("from statistics import stdev\nstdev([1e999, 1])", 2, "too large"),
    (cod("print(“hi”)"), 4, "curly quote"),
    (cod("x =\xa01"), 4, "cannot be seen"),
    (cod("x = 1") + "\ty = 2", 5, "Use spaces"),
    (cod("if 1: pass\nelse if 2: pass"), 5, "elif"),
    (cod("if self.age = 3: pass"), 4, "write =="),
    (cod("pass") + "    colour = #0000ff", 5, "in quotes"),
    (cod("pass") + "    color = '#0000ff'", 5, "Did you mean colour"),
    (cod("pass", "chose_move(self, cells)"), 3, "Did you mean choose_move"),
    (cod("pass") + "def die(self): super().die()", 5, "in no class"),
    (cod("def die(self): pass"), 4, "in no class"),
    (cod("super().live()", "live()"), 4, "A method has it first"),
    (cod("pass") + "    self.lifespan = 3", 5, "only in a method"),
    (cod("self.die"), 4, "put brackets"),
    (cod("print(age)"), 4, "Did you mean self.age"),
    (cod("random.random()"), 4, "self.ocean.random"),
    ("from tidelife import prey", 1, "has no prey. Did you mean Prey"),
    (cod("pass") + "class Bay(Ocean):\n    pass\n    settings = {'codd.count': 1}", 7, "codd"),
    (cod("pass") + "    colour = 'blue'", 5, "Cod's colour must"),
    ("import random", 1, "self.ocean.random"),
    ("x = 1\nimport os", 2, "Only tidelife, math and statistics"),
    ("x = 1", None, "needs a species"),
    *(
        (cod(f"{name}('1')"), 4, "--species")
        for name in ("open", "eval", "exec", "compile", "vars")
    ),
    *((cod(text), 4, "two _") for text in ("self.__class__", "__import__('os')", "Cod.__dict__")),
]
STOPPED = [
    ("x = 1 / 0", 4, "divides by zero"),
    ("x = [1][1]", 4, "no item 1"),
    ("x = {}['a']", 4, "no key 'a'"),
    ("x = 'age ' + self.age", 4, "str()"),
    ("x = self.aeg", 4, "Did you mean age"),
    ("x = self.meals + 1", 4, "on_birth"),
    ("x = None\nprint(x.age)", 5, "This is None"),
    ("self.die()\nself.move(self.ocean[0, 0])", 5, "dead"),
    ("self.move(self.cell)", 4, "taken"),
    ("self.move(3)", 4, "empty cell"),
    ("self.move()", 4, "needs 1 argument: cell"),
    ("self.alive()", 4, "leave out the brackets"),
    ("self.lifespan -= 1", 4, "whole species"),
    ("self.ocean.random.choice([])", 4, "something to choose from"),
    ("self.ocean[-1, 0]", 4, "outside"),
    ("self.ocean.add(Cod, 1)", 4, "breed"),
    ("self.ocean.run(1)", 4, "--species"),
    ("'{0.__class__}'.format(self)", 4, "--species"),
    ("getattr(self, '__cl' + 'ass__')", 4, "written out"),
    ("getattr(self, ' _new')", 4, "written out"),
    ("list.append(70000, 1)", 4, "--species"),
    ("type({}).clear(self)", 4, "--species"),
    ("speed = Trait(1, 0, 2)", 4, "in the class itself"),
    ("Cod.count = 1", 4, "shared by all oceans"),
    ("self.plan = lambda: 1", None, "cannot be saved"),
    ("x = 2\nwhile True:\n    x *= x", 6, "too large"),
    ("x = f'{0xD800:c}'", 4, "half of a sign"),
    ("self.meals += 1", 4, "Run and restart"),
    ("self.ocean.born += 1", 4, "on_start"),
    ("self.x", 4, "cell.x"),
    ("self.random.random()", 4, "ocean.random"),
    ("self.cell.age", 4, "object.age"),
    ("self.neighbours.object", 4, "one of its items"),
    ("super().liv()", 4, "Did you mean live"),
    ("self.become(Prey)\nsuper().live()", 5, "After become()"),
    ("super().live(self)", 4, "leave that out"),
    ("range()", 4, "range() needs"),
    ("max(self.neighbours)", 4, "a key"),
    ("self.ocean.populations[Cod]", 4, "no key (a class)"),
    ("x = 9 ** 9 ** 9", 4, "too large"),
    ("x = 1 << 10 ** 9", 4, "too large"),
    ("while True:\n    pass", 4, "never ends"),
    ("while True: print('x' * 9000)", 4, "never ends"),
    ("while True: str(self.ocean.objects)", 4, "never ends"),
    ("self.ocean.regrow_after = self.live", 4, "not an object"),
    ("x = [0] * 50_000\nwhile True: self.ocean.random.shuffle(x)", 5, "too much work"),
    ("while True: self.neighbours", 4, "never ends"),
    ("x = sum(range(10 ** 15))", 4, "never ends"),
    ("for _ in range(2_900_000): pass", 4, "too much work"),
    ("self.live()", 4, "too deeply"),
    ("x = [0] * 10 ** 12", 4, "growing without end"),
    ("self.hoard = [0] * 50_000", 4, "growing without end"),
    ("x = 'ab'\nwhile True: x += x", 5, "10,000 letters"),
    ("x = f'{1:999999999}'", 4, "width"),
    ("x = []\nx.append(x)\nprint(x)", 6, "holds itself"),
    ("x = [0]\nfor _ in range(25): x = [x, x]\nstr(x)", 6, "too large"),
]


@pytest.mark.parametrize(("code", "line", "words"), REFUSED, ids=range(len(REFUSED)))
def test_it_is_refused_before_it_runs(code, line, words):
    with pytest.raises(CodeError) as caught:
        check_new_code(code)
    assert words in caught.value.words
    assert caught.value.line == line


@pytest.mark.parametrize(("body", "line", "words"), STOPPED)
def test_it_stops_the_step_and_leaves_the_world_as_it_was(body, line, words):
    run = small_run(cod(body))
    before = run.map.copy()
    with pytest.raises(CodeError) as caught:
        run.advance()
    assert words in caught.value.words
    assert caught.value.line == line
    assert run.step == 0
    assert np.array_equal(run.map, before)


@pytest.mark.parametrize(
    "body",
    ["self.count = 1", "self.random.random()", "self.objects[0].die()", "self.log.append(1)"],
)
def test_a_measure_cannot_change_the_ocean(body):
    ocean = "class Bay(Ocean):\n    def on_start(self):\n        self.log = []\n"
    ocean += f"    @measure\n    def size(self):\n        {body}\n"
    with pytest.raises(CodeError, match=r"line 10: .*may look"):
        small_run(cod("pass") + ocean).advance()


def test_a_constant_list_cannot_carry_anything_from_one_ocean_to_another():
    with pytest.raises(CodeError, match=r"line 4: .*shared by all oceans"):
        small_run(cod("SEEN.append(1)") + "SEEN = []").advance()


def test_a_name_that_is_like_a_stock_one_is_free_if_the_code_uses_it():
    helpers = "    color = 1\n    def moves(self): return die(self)\ndef die(self): pass"
    check_new_code(code := cod("self.color, self.moves()") + helpers)
    assert len(small_run(code).advance()) == 1


def test_stored_code_is_let_off_a_slip():
    assert len(small_run(cod("self.die")).advance()) == 1


def test_the_end_of_a_print_is_printed_whole():
    lines = []
    with printing_to(lines.append):
        small_run(cod("print(3, end=' fish are left\\n')")).advance()
    assert lines[0] == "3 fish are left\n"


def test_what_is_printed_has_no_control_codes_and_is_cut_short():
    lines = []
    with printing_to(lines.append):
        small_run(cod("print('\\x1b[2J', self, 'x' * 9000)")).advance()
    assert lines[0].startswith("?[2J <cod ")
    assert len(lines[0]) == 502
