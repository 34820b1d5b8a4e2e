"""The Life engines beside Golly's `bgolly` and python-lifelib, in CPU time.

The code is warm and the memory cold: every run of every engine starts with no remembered futures.
Loading is left out for all three, and their populations must agree.
"""

import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from domain.game_of_life import Board, dumps, load
from domain.game_of_life.board import Store
from domain.game_of_life.pattern import Pattern
from tests.benchmarks.measure import child_cpu_seconds, cpu_seconds, report

GOLLY = Path("/usr/share/golly")
PEER_MEGABYTES = 1024
SINGLE_STEPS = 1000

JUMPS = {
    "lidka-predecessor": 15,
    "twinprimes": 17,
    "Turing-Machine-3-state": 20,
    "line-puffer-unstable": 14,
    "soup-512": 12,
}
MACHINES = ("twinprimes", "Turing-Machine-3-state", "golly-ticker", "rake-breeder")
OTHER_JUMPS = {
    "rabbits-relation-17423": 15,
    "rake-breeder": 20,
    "Cambrian-Explosion": 14,
    "c4-diag-switch-engines": 16,
    "golly-ticker": 20,
    "soup-1024": 10,
}

LIFELIB_JUMP = """
import sys, time, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=int(sys.argv[3]))
pattern = tree.load(sys.argv[1])
start = time.process_time()
population = pattern.advance(2 ** int(sys.argv[2])).population
print(time.process_time() - start, population)
"""


def soup(side):
    bitmap = np.random.default_rng(side).random((side, side)) < 0.5
    return Board.from_bitmap(bitmap, (-side // 2, -side // 2))


def pattern_named(name):
    if name.startswith("soup-"):
        return soup(int(name.removeprefix("soup-")))
    return load(next(GOLLY.glob(f"Patterns/**/{name}.*"))).board


def written(board, folder):
    path = Path(folder) / "pattern.rle"
    path.write_text(dumps(Pattern(board), format="rle"))
    return path


def golly(path, algorithm, generations, stride):
    def run(last):
        options = ["-a", algorithm, "-s", f"{GOLLY}/Rules/", "-M", PEER_MEGABYTES]
        options += ["-m", last, "-i", stride, path]
        return min(child_cpu_seconds(["bgolly", *map(str, options)]) for _ in range(3))

    (loading, _), (seconds, output) = run(0), run(generations)
    population = re.findall(r"^[\d,]+: ([\d,]+)$", output, re.MULTILINE)[-1]
    return seconds - loading, int(population.replace(",", ""))


def lifelib(path, exponent):
    command = [sys.executable, "-c", LIFELIB_JUMP, str(path), str(exponent), str(PEER_MEGABYTES)]
    runs = [child_cpu_seconds(command)[1].split()[-2:] for _ in range(3)]
    return min((float(seconds), int(population)) for seconds, population in runs)


def jump(board, exponent):
    boards = iter([board.moved_to(Store()) for _ in range(3)])
    return cpu_seconds(lambda: next(boards).advance(2**exponent).count())


def single_steps(board):
    for _ in range(SINGLE_STEPS):
        board = board.next_generation()
        population = board.count()
    return population


def times_faster(ours, peer):
    assert ours[1] == peer[1], f"the populations differ: {ours[1]} and {peer[1]}"
    return peer[0] / ours[0]


def compare_jumps(title, jumps, folder, targets=(None, None)):
    ratios = []
    for name, exponent in jumps.items():
        board = pattern_named(name)
        ours, path = jump(board, exponent), written(board, folder)
        peers = golly(path, "HashLife", 2**exponent, 2**exponent), lifelib(path, exponent)
        ratios.append([times_faster(ours, peer) for peer in peers])
        unit = "s; {:.1f}x bgolly, {:.1f}x lifelib".format(*ratios[-1])
        report(f"{name}, a jump of 2**{exponent}", ours[0], unit)
        if name in MACHINES:
            report(f"{name} against lifelib", ratios[-1][1], "times", 1.5)
    columns = zip(("bgolly HashLife", "lifelib"), zip(*ratios, strict=True), targets, strict=True)
    for peer, column, target in columns:
        report(f"{title} against {peer}, geometric mean", geometric_mean(column), "times", target)


def compare_single_steps(title, board, folder, target, algorithm="QuickLife"):
    ours = cpu_seconds(lambda: single_steps(board))
    peer = golly(written(board, folder), algorithm, SINGLE_STEPS, 1)
    report(f"{title}, {SINGLE_STEPS:,} single generations", ours[0], "s")
    report(f"{title} against bgolly {algorithm}", times_faster(ours, peer), "times", target)


def main():
    soup(64).advance(2**12).next_generation().count()
    with tempfile.TemporaryDirectory() as folder:
        compare_jumps("Jumps", JUMPS, folder, targets=(5, 1.3))
        compare_jumps("Other jumps", OTHER_JUMPS, folder)
        compare_single_steps("1024x1024 soup", soup(1024), folder, 0.5)
        for rule in "Life", "HighLife":
            settled = soup(900).with_rule(rule).advance(5000)
            compare_single_steps(f"{rule}, a settled 900x900 soup", settled, folder, 1.5)
        compare_single_steps("Life, the same at 100,000", soup(900).advance(10**5), folder, None)
        compare_single_steps("1024x1024, bounded", soup(1024).with_rule("Life:P1024"), folder, 15)
    glider = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
    seconds, _ = cpu_seconds(lambda: single_steps(glider))
    report("A glider's next generation and population", seconds / SINGLE_STEPS * 1e6, "µs")


if __name__ == "__main__":
    main()
