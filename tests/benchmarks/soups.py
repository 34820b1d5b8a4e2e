"""Soups a CPU second, census included, and how soon a census answers."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from domain.game_of_life import Board, RuleExplodes, object_census, search_soups, soup_of
from domain.game_of_life.library import CLASSICS
from tests.benchmarks.measure import (
    FIRST_RELEASE,
    LAST_RELEASE,
    against_release,
    cpu_seconds,
    report,
)

APGSEARCH = 9800  # the best of its figures on this kind of machine: stated, not run here
APGSEARCH_RATIO = 11  # how many times as fast it is as BARE_ADVANCE in the first release
SEARCH = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from domain.game_of_life import search_soups, soup_of
search_soups("warm", 100)
soup_of("warm").next_generation()
for turn, _ in enumerate(sys.stdin):
    start = time.process_time()
    found = search_soups(f"k_tide{turn}_", 30_000, executor=ThreadPoolExecutor(1))
    print(found.soups / (time.process_time() - start), flush=True)
"""
SEARCH_IN_2X2 = SEARCH.replace("30_000", '10_000, "B36/S125"').replace("100)", '100, "B36/S125")')
BARE_ADVANCE = """
import hashlib, sys, time
import numpy as np
from domain.game_of_life import Board
def soup(seed):
    bits = np.unpackbits(np.frombuffer(hashlib.sha256(seed.encode()).digest(), np.uint8))
    return Board.from_bitmap(bits.reshape(16, 16).astype(bool))
soup("warm").advance(6000)
for turn, _ in enumerate(sys.stdin):
    boards = [soup(f"k_tide{turn}_{number}") for number in range(1500)]
    start = time.process_time()
    for board in boards:
        board.advance(6000)
    print(len(boards) / (time.process_time() - start), flush=True)
"""


def soups_a_second(count, *settings, executor=None):
    seconds, found = cpu_seconds(partial(search_soups, "k_tide", count, *settings, executor), 1)
    assert found.soups == count
    return count / seconds


def seconds_to_explode(rule):
    start = time.perf_counter()
    try:
        search_soups("k_tide", 10**6, rule)
    except RuleExplodes:
        return time.perf_counter() - start
    raise AssertionError(f"{rule} did not explode")


def main():
    search_soups("warm", 100)  # compiles the kernels
    soup_of("warm").next_generation()  # and the one that only a growing soup needs
    ratio = against_release(FIRST_RELEASE, SEARCH, turns=7, its_script=BARE_ADVANCE)
    report("against the first release's bare advance", ratio, "times", at_least=APGSEARCH_RATIO)
    ratio = against_release(LAST_RELEASE, SEARCH_IN_2X2, turns=3)
    report("B36/S125 against the last release", ratio, "times", at_least=2.5)
    with ThreadPoolExecutor(1) as one_core:
        rate = soups_a_second(200_000, "B3/S23", "C1", executor=one_core)
        report("soups in B3/S23, on one core", rate, "a CPU s", at_least=APGSEARCH)
        for rule, symmetry in ("B3/S23", "D8_1"), ("B36/S125", "C1"):
            rate = soups_a_second(5000, rule, symmetry, executor=one_core)
            report(f"soups in {rule} with symmetry {symmetry}", rate, "a CPU s")
    report("soups in B3/S23, on all cores", soups_a_second(100_000, "B3/S23", "C1"), "a CPU s")
    report("telling that Seeds explodes", seconds_to_explode("Seeds"), "s", at_most=5)
    seconds, found = cpu_seconds(partial(object_census, CLASSICS["r-pentomino"].pattern().board), 1)
    assert found.settles_at == 1103
    report("census of the R-pentomino", seconds, "CPU s", at_most=0.5)
    soup = Board.from_bitmap(np.random.default_rng(1).random((1024, 1024)) < 0.4)
    seconds, found = cpu_seconds(partial(object_census, soup), 1)
    report("census of a fresh 1024x1024 soup", seconds, "CPU s")
    seconds, again = cpu_seconds(partial(object_census, soup.advance(found.generation)), 1)
    assert again.counts() == found.counts()
    report("census of that soup once settled", seconds, "CPU s", at_most=3)


if __name__ == "__main__":
    main()
