"""What the populations of a run tell: when they repeat, and when they grow by a fixed amount."""

from hashlib import md5
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from domain.game_of_life.engines.sparse.kernel import Integers

LAPS_SEEN = 3
SAMPLES = 48  # of the latest populations, which rule out most periods at once
STRETCHES, SHORTEST_STRETCH = 4, 64
LEAST_SPEEDING_UP = 1.2


class LinearGrowth(NamedTuple):
    period: int
    cells: int  # more in each period, on average
    starts_at: int
    apgcode: str


def period_of(populations: Integers) -> int | None:
    """Return the shortest period that the last half of the run repeats three times, if any."""
    return _shortest_lag(populations[len(populations) // 2 :], order=1)


def periodic_from(populations: Integers, period: int) -> int:
    return _after_the_last(_differences(populations, period, 1))


def linear_growth(populations: Integers) -> LinearGrowth | None:
    """Detect growth by a fixed amount each period, and give it the apgcode that Catagolue does."""
    tail = populations[len(populations) // 3 :]
    if not (period := _shortest_lag(tail, order=2)):
        return None
    gains = _differences(tail, period, 1)
    divisors = (lag for lag in range(1, period + 1) if period % lag == 0)
    beat = next(lag for lag in divisors if not _differences(gains, lag, 1).any())
    rises = _differences(tail, beat, 1)[:period].tolist()
    first, second, third = (sum(rise**power for rise in rises) for power in (1, 2, 3))
    if first <= 0:
        return None
    digest = md5(f"{second}#{third}".encode(), usedforsecurity=False).hexdigest()
    starts_at = _after_the_last(_differences(populations, period, 2))
    return LinearGrowth(period, first // beat, starts_at, f"yl{period}_{beat}_{first}_{digest}")


def is_growing(populations: Integers) -> bool:
    """Tell whether each quarter of the run was clearly fuller than the one before."""
    means = [float(quarter.mean()) for quarter in np.array_split(populations, 4)]
    return all(later > 1.2 * earlier for earlier, later in pairwise(means))


def grows_quadratically(populations: Integers) -> bool:
    """Tell whether the population grows as the square of the time, over the last two thirds.

    It does if its gains from one stretch to the next rise by a steady amount. Means over whole
    stretches smooth out both a breeder's long period and the noise of an exploding soup.
    """
    length = len(populations) // (STRETCHES + STRETCHES // 2)
    if length < SHORTEST_STRETCH:
        return False
    means = populations[-STRETCHES * length :].reshape(STRETCHES, -1).mean(axis=1)
    gains, rises = np.diff(means), np.diff(means, 2)
    is_steady = (abs(rises - rises.mean()) < rises.mean() / 2).all()
    return bool(is_steady and gains[-1] > LEAST_SPEEDING_UP * gains[0] > 0)


def _shortest_lag(tail: Integers, order: int) -> int | None:
    """Find the shortest lag at which the differences of this order are all zero."""
    lags = np.arange(1, len(tail) // LAPS_SEEN + 1)
    for back in range(min(SAMPLES, len(tail) // LAPS_SEEN)):
        rows = np.stack([tail[-1 - back - laps * lags] for laps in range(order + 1)])
        lags = lags[np.diff(rows, order, axis=0)[0] == 0]
        if not len(lags):
            return None
    return next((lag for lag in lags.tolist() if not _differences(tail, lag, order).any()), None)


def _differences(series: Integers, lag: int, order: int) -> Integers:
    for _ in range(order):
        series = series[lag:] - series[:-lag]
    return series


def _after_the_last(differences: Integers) -> int:
    return int(np.flatnonzero(differences).max(initial=-1)) + 1
