"""Random programs in the sandbox's Python, and what they print there and on CPython.

A variable's first letter is its type, so that most programs run to their end. Now and then an
expression of another type is put in, so that the mistakes are compared too.
"""

import contextlib
import random
import re
import warnings
from collections import Counter
from textwrap import indent

from domain.ocean import CodeError, printing_to
from domain.ocean.model.engine import Engine
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.interpreter import Interpreter
from domain.ocean.sandbox.memory import Memory
from domain.ocean.sandbox.module import module_of
from domain.ocean.sandbox.services import LONGEST_PRINT

PRELUDE = """import math
from tidelife import Prey
LIMIT, NAMES = 7, ("cod", "eel", "")
class Cod(Prey):
    pass
class Box:
    kind = "box"
    def __init__(self, size=1):
        self.size = size
    def grown(self, by=1, *more, twice=False):
        self.size += by * (1 + twice) + len(more)
        return self.size
    @property
    def half(self):
        return self.size / 2
class Crate(Box):
    kind = "crate"
    def grown(self, by=2, *more, twice=False):
        return super().grown(by + 1, twice=twice) - len(more)
def noted(value):
    print("noted", value)
    return value
def countdown(n):
    while n > 0:
        yield n
        n -= 1
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
"""
START = "i1, i2, f1, f2, t1, t2, b1 = 3, -5, 0.5, -2.25, 'sea', 'A b', True\n"
START += "l1, l2, p1, d1, o1 = [4, 1, 3], [0, -2], (1, 2), {1: 2, 3: 4}, Crate(2)\n"
END = "print(i1, i2, f1, f2, t1, t2, b1, l1, l2, p1, d1, o1.size)\n"
VARIABLES = {"i": "i1 i2", "f": "f1 f2", "t": "t1 t2", "b": "b1", "l": "l1 l2", "p": "p1"}
VARIABLES |= {"d": "d1", "o": "o1"}
LITERALS = {
    "i": "0 ; 1 ; 2 ; 3 ; 5 ; (-1) ; (-7) ; 10 ; 255 ; LIMIT ; True",
    "f": "0.0 ; (-0.0) ; 0.1 ; 2.5 ; (-1.5) ; 3.5 ; 1e-9 ; 1e16 ; math.pi",
    "t": "'' ; 'a' ; 'cod eel' ; ' 12 ' ; 'Ünï' ; '3.5'",
    "b": "True ; False",
    "l": "[] ; [1] ; [2, 2, 1] ; [5, -1, 0, 3]",
    "p": "(0, 0) ; (1, 2) ; (2, -1)",
    "d": "{} ; {0: 1} ; {2: 0, 1: 1}",
    "o": "Box() ; Crate(size=3)",
}
EDGES = {
    "i": "2147483648 ; 9007199254740993 ; 9223372036854775807 ; (-9223372036854775808)",
    "f": "1e308 ; 5e-324 ; math.inf ; 9007199254740992.0 ; (-1e15)",
}
# $i is an expression of that type, $n any number, $a anything and $s a sequence of whole numbers.
# #i is one in which x stands for a whole number, and @i is a variable.
EXPRESSIONS = {
    "i": """($i + $i) ; ($i - $i) ; ($i * $i) ; ($i // ($i or 2)) ; ($i % ($i or 3)) ; (-$i)
        ; ($i ** ($i % 6)) ; ($i & $i) ; ($i | $i) ; ($i ^ $i) ; ($i << ($i % 9)) ; ($i >> 1)
        ; (~$i)
        ; abs($i) ; int($n) ; round($n) ; len($l) ; len($t) ; len($d) ; len(range($i, $i, -2))
        ; min($i, $i) ; max($s, key=lambda x: #i) ; min($l + [1], key=abs) ; len(range($i))
        ; max($i, $i, $i) ; max($s, default=$i) ; min($s, key=lambda x: #i, default=0)
        ; sum($s) ; sum(#i for x in $s if #b) ; sum($s, $i) ; ($l + [1])[$i % 2 - 1] ; $p[$i % 2]
        ; $d.get($i, $i) ; $d.setdefault($i, $i) ; $d.pop($i, 0) ; $l.count($i) ; $t.find($t)
        ; (@l.pop() if l1 and l2 else 0) ; ($i if $a else $i) ; ($i and $i) ; ($i or $i) ; noted($i)
        ; (lambda x, y=$i: #i + y)($i) ; $o.grown() ; $o.grown($i, 1, twice=$b) ; $o.size
        ; math.floor($n) ; math.ceil($n) ; math.gcd($i, $i) ; fib($i % 7) ; ($b + $b) ; (+$i)
        ; next((#i for x in $s if #b), $i) ; round($i, -1) ; getattr($o, 'size', 0)""",
    "f": """($f + $n) ; ($n - $f) ; ($f * $n) ; ($n / ($n or 4)) ; ($f // ($n or 1)) ; (-$f)
        ; ($f % ($n or 2)) ; abs($f) ; float($n) ; round($f, $i % 4) ; ($f ** 2) ; (abs($f) ** 0.5)
        ; math.sqrt(abs($n)) ; math.sin($n) ; math.cos($n) ; math.exp($i % 9) ; math.hypot($n, $n)
        ; math.log(abs($n) + 1) ; math.log(abs($n) + 1, 2) ; math.atan2($n, $n) ; min($f, $n)
        ; max($n, $f) ; sum(x * 0.1 for x in $s) ; sum([$f, $n, $f]) ; $o.half ; noted($f)
        ; (2 ** -($i % 3)) ; ($f if $b else $n) ; math.pow(2, $i % 5)""",
    "t": """($t + $t) ; ($t * ($i % 3)) ; str($a) ; repr($a) ; f'{@i} and {@f:.2f} {@t!r:>8}'
        ; f'{@l}{@p}{@b}{@i:03d}' ; format($f, '.3g') ; $t.upper() ; $t.strip() ; $t.title()
        ; $t[$i:$i] ; $t[::-1] ; ($t + 'z')[-1] ; $t.replace($t, $t) ; '-'.join($t.split())
        ; ','.join(str(#i) for x in $s) ; NAMES[$i % 3] ; max($t, $t) ; $o.kind ; ($t or $t)""",
    "b": """($n < $n) ; ($n <= $n) ; ($n > $n) ; ($n >= $n) ; ($a == $a) ; ($a != $a) ; (not $a)
        ; ($i < $n <= $i) ; ($t < $t) ; ($l <= $l) ; ($p > $p) ; ($l == $l) ; ($d == $d) ; bool($a)
        ; ($i in $s) ; ($n not in $l) ; ($t in $t) ; ($i in $d) ; ($b and $b) ; ($b or $b)
        ; any(#b for x in $s) ; all(#i for x in $s) ; any($s) ; all($s) ; ($a is None) ; (@l is @l)
        ; isinstance($a, int) ; isinstance($o, Crate) ; isinstance($a, (float, str, list))
        ; $t.startswith($t) ; $t.isdigit() ; (type($a) is int) ; hasattr($o, 'weight')""",
    "l": """[$i, $i] ; [*$s, $i] ; ($l + $l) ; ($l * ($i % 3)) ; list($s) ; sorted($s) ; $l[$i:]
        ; sorted($s, key=lambda x: #i, reverse=$b) ; $l[$i:$i] ; $l[$i:$i:($i or 2)] ; $l.copy()
        ; [#i for x in $s] ; [x for x in $s if #b] ; [x * y for x in $s for y in $l if x != y]
        ; [x + y for x, y in zip($s, $s)] ; [x - y for x, y in enumerate($s, $i)] ; noted($l)
        ; [x * y for x, y in $d.items()] ; [f() for f in [lambda: #i for x in $s]] ; ($l or $l)""",
    "s": """$l ; $l ; $p ; range($i % 5) ; range($i % 7, $i % 5, -1) ; reversed($l) ; $d
        ; $d.values() ; (#i for x in $l) ; countdown($i % 4) ; map(lambda x: #i, $l)
        ; filter(None, $l)""",
    "p": "($i, $i) ; divmod($i, $i or 2) ; $p[::-1] ; max($p, $p) ; tuple($p) ; ($p + $p)[1:3]",
    "d": "{$i: $i, $i: $i} ; {x: #i for x in $s} ; dict(zip($s, $s)) ; $d.copy()",
    "o": "Box($i) ; Crate($i) ; ($o if $b else $o)",
}
STATEMENTS = """@i = $i ; @f = $f ; @t = $t ; @b = $b ; @l = $l ; @p = $p ; @d = $d ; @o = $o
    ; print($a) ; print($a, $a) ; print($a, $a, sep='|') ; @i += $i ; @i *= $i ; @f -= $n ; @t += $t
    ; @l += $p ; @l *= $i % 3 ; @i, @i = $i, $i ; @i, @i = $p ; @i, *@l = $l + [0] ; @i = @i = $i
    ; (@i, @i), @f = $p, $f ; @l.append($i) ; @l.insert($i, $i) ; @l.extend($l) ; @l.reverse()
    ; @l.sort(reverse=$b) ; @d[$i] = $i ; @d.update($d) ; @o.size = $i ; @o.size += $i
    ; @o.weight = $f ; if l1: l1[$i % len(l1)] += $i ; if l2: l2[-1], l2[0] = $p ; if l1: del l1[0]
    ; if l2: l2.remove(l2[-1]) ; if $b: late = $i ; if $b and $b and $b: print(late)
    ; if $b and $b and $b: return ; assert $b or $b or $b""".replace("\n   ", "")
BLOCKS = [
    "if $a:\n%s",
    "if $b and not $a or $b:\n%s\nelif $a:\n%s\nelse:\n%s",
    "if (w := $n) > 0:\n    print(w)\n%s",
    "for @i in list($s)[:4]:\n%s\n    if $b: continue\n%s",
    "for x in $p:\n    if #b: break\n%s\nelse:\n%s",
    "for @i, @i in list($d.items()):\n%s",
    "turns = [0]\nwhile len(turns) < 4 and $a:\n    turns.append(0)\n    print($a)\n    @i += 1",
    "def inner(x, *rest, y=$i):\n    return #i + y + len(rest)\nprint(inner($i), inner(1, 2, y=3))",
    "def change():\n    nonlocal i1\n    i1 += 1\n    return i1\nprint(i1 + change() + i1, $i)",
    "later = (#i for x in $l)\n@i = $i\nprint(list(later), list(later))",
]


def _choices(text):
    return re.split(r"\s+;\s+", text)


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def program(self, name):
        statements = [self.statement(2) for _ in range(self.random.randint(1, 4))]
        text = f"def {name}():\n" + indent("late = 0\n" * self.random.randint(0, 1), "    ")
        text += indent(START + "\n".join(statements) + "\n" + END, "    ")
        return text + "    late = 1\n"

    def statement(self, depth):
        if not depth or self.random.random() < 0.75:
            return self.filled(self.random.choice(_choices(STATEMENTS)), 3, has_x=False)
        block = self.filled(self.random.choice(BLOCKS).replace("%s", "¶"), 2, has_x=False)
        return re.sub("¶", lambda _: indent(self.statement(depth - 1), "    "), block)

    def filled(self, pattern, depth, has_x):
        def fill(hole):
            sign, kind = hole[0]
            if sign == "@":
                return self.random.choice(VARIABLES[kind].split())
            return self.expression(kind, depth - 1, has_x or sign == "#")

        return re.sub(r"[$#@][a-z]", fill, pattern)

    def expression(self, kind, depth, has_x):
        choice, chance = self.random.choice, self.random.random()
        if kind in "an" or chance > 0.996:
            return f"({self.expression(choice('if' if kind == 'n' else 'iftblpd'), depth, has_x)})"
        if kind == "s" or (depth > 0 and chance > 0.25):
            return self.filled(choice(_choices(EXPRESSIONS[kind])), depth, has_x)
        if kind == "i" and has_x and self.random.random() < 0.6:
            return "x"
        if kind in EDGES and self.random.random() < 0.03:
            return choice(_choices(EDGES[kind]))
        return choice(choice([VARIABLES[kind].split(), _choices(LITERALS[kind])]))


def on_cpython(source, names):
    """Yield what each function prints, and whether it ends in an error."""
    lines = []

    def note(*things, sep=" "):
        words = sep.join(map(str, things))
        lines.append((words[:LONGEST_PRINT] + "…" if len(words) > LONGEST_PRINT else words) + "\n")

    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        exec(source, module := {"print": note, "sum": plain_sum})
    for name in names:
        lines.clear()
        error = True
        with contextlib.suppress(Exception):
            module[name]()
            error = False
        yield [*lines], error


def plain_sum(items, start=0):
    """Add up from left to right, as `sum` does until Python 3.12."""
    if isinstance(start, str):
        raise TypeError
    for item in items:
        start = start + item
    return start


def in_the_sandbox(source, names):
    """Yield what each function prints, and the words of any error."""
    module = module_of(source)
    program = module.memory.program
    machine = Interpreter(Memory(program, module.memory), Engine(1, 1, seed=0))
    signatures = {each.name: address for address, each in program.signatures.items()}
    for name in names:
        lines, error = [], None
        try:
            with printing_to(lines.append):
                machine.run(machine.memory[signatures[name] + at.ENTRY][1], 3_000_000)
        except CodeError as stop:
            error = stop.words
        yield lines, error


def compare(seed, count=10):
    """Run some programs in both, fail on any other answer, and count how they have ended."""
    writer, names = Writer(seed), [f"program_{nth}" for nth in range(count)]
    texts = [writer.program(name) for name in names]
    source, endings = PRELUDE + "".join(texts), Counter()
    both = on_cpython(source, names), in_the_sandbox(source, names)
    for text, (expected, fails), (lines, error) in zip(texts, *both, strict=True):
        story = f"seed {seed}:\n{text}\nCPython: {expected} {fails}\nsandbox: {lines} {error}"
        assert (lines == expected[: len(lines)]) if error else (lines == expected and not fails), (
            story
        )
        if not error:
            endings["the same answer"] += 1
        else:
            endings["an error in both" if fails and lines == expected else error] += 1
    return endings
