"""How long a 2 MB RLE file takes to become a Board."""

import numpy as np

from domain.game_of_life import Board, Store, dumps, loads
from tests.benchmarks.measure import cpu_seconds, report

SIDE = 1640  # a half-full soup of this side spells out as just over 2 MB


def main():
    soup = Board.from_bitmap(np.random.default_rng(1).random((SIDE, SIDE)) < 0.5)
    content = dumps(soup).encode()
    seconds, pattern = cpu_seconds(lambda: loads(content, store=Store()))
    assert pattern.board == soup
    report(f"reading a {len(content) / 1e6:.1f} MB RLE", seconds, "s", at_most=0.3)


if __name__ == "__main__":
    main()
