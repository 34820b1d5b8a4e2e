"""Work that must lose no more than 5% against an earlier commit, turn and turn about.

Name a commit to compare with that, and not with the last release.
"""

import sys

from tests.benchmarks import classroom, ocean, soups
from tests.benchmarks.measure import LAST_RELEASE, against_release, checkout_of, report
from tests.serving import ROOT

TURNS = 15
LIFE = """
import sys, time
from pathlib import Path
import numpy as np
from domain.game_of_life import Board, load
from domain.game_of_life.board import Store
def soup(side):
    return Board.from_bitmap(np.random.default_rng(side).random((side, side)) < 0.5)
def of_golly(name):
    return load(next(Path("/usr/share/golly/Patterns").glob(f"**/{{name}}.*"))).board
def single_steps(board, count):
    for _ in range(count):
        (board := board.next_generation()).count()
start = {start}
for _ in sys.stdin:
    board, began = start.moved_to(Store()), time.process_time()
    {work}
    print(1 / (time.process_time() - began), flush=True)
"""
LIFE_WORK = {
    "A jump in chaos": ("soup(512)", "board.advance(2**12).count()"),
    "A jump of a methuselah": ("of_golly('lidka-predecessor')", "board.advance(2**15).count()"),
    "A jump of a machine": ("of_golly('twinprimes')", "board.advance(2**17).count()"),
    "A fresh soup's first 100 generations": ("soup(1024)", "single_steps(board, 100)"),
    "A fresh soup's first 1,000": ("soup(1024)", "single_steps(board, 1000)"),
}
LESSONS, PUPILS = 2, 35


def main(commit=LAST_RELEASE):
    for title, (start, work) in LIFE_WORK.items():
        ratio = against_release(commit, LIFE.format(start=start, work=work), TURNS)
        report(title, ratio, "times as fast", at_least=0.95)
    ratio = against_release(commit, soups.SEARCH, turns=7)
    report("Soups in Life", ratio, "times as fast", at_least=0.95)
    ratio = against_release(commit, ocean.TURN_ABOUT, turns=100)
    report("The default ocean", ratio, "times as fast", at_least=0.95)
    with checkout_of(commit) as earlier:
        classroom.lesson(2, earlier)  # so that its kernels are compiled
        for _ in range(LESSONS):
            then, now = (classroom.lesson(PUPILS, at, False).cpu_a_frame for at in (earlier, ROOT))
            report(f"A frame for {PUPILS} visitors", then / now, "times as fast", at_least=0.95)


if __name__ == "__main__":
    main(*sys.argv[1:])
