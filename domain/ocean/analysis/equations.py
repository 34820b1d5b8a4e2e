"""Lotka and Volterra's equations, fitted to a run. For prey x and predators y they are

    x' = ax - bxy        y' = cxy - my

so each group's growth per head is a straight line in the other's number, which regression finds.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from domain.ocean.model.arrays import Array

MOST_STEPS, FEWEST_STEPS = 1000, 150
MOST_STEPS_TO_SETTLE = 300
SMOOTHED_STEPS = 12  # predators breed in cohorts, whose ripple no smooth equation could explain
LEAST_EXPLAINED = 0.4
MOST_PERIOD_ERROR = 0.2
PERIODS_DRAWN = 3


@dataclass(frozen=True)
class Fit:
    a: float
    b: float
    c: float
    m: float
    explained: float  # the share of the variance in growth, for the group where it is less
    first_step: int
    last_step: int
    measured_period: int | None
    curve: tuple[tuple[int, float, float], ...] = ()  # step, prey and predators, from a real count

    @property
    def period(self) -> float | None:
        """Return the period of small swings, or None unless all four rates are positive."""
        cycles = min(self.a, self.b, self.c, self.m) > 0
        return 2 * math.pi / math.sqrt(self.a * self.m) if cycles else None

    @property
    def fault(self) -> str | None:
        """Say why the fit is poor, or return None if it is good."""
        if self.period is None:
            return "a rate comes out negative, so the equations give no cycle."
        if self.explained < LEAST_EXPLAINED:
            return f"the equations explain only {self.explained:.0%} of the changes in growth."
        if self.measured_period and abs(self.period / self.measured_period - 1) > MOST_PERIOD_ERROR:
            return "the two periods are far apart."
        return None


def fit_equations(counts: Array, step: int, measured_period: int | None) -> Fit | None:
    """Fit `counts`, [step, group] up to `step`. Return None without enough steps of both groups."""
    settled = counts[min(len(counts) // 4, MOST_STEPS_TO_SETTLE) :][-MOST_STEPS:].astype(float)
    if len(settled) < FEWEST_STEPS or not settled.all() or not np.ptp(settled, axis=0).all():
        return None
    growth = np.diff(np.log(settled), axis=0)
    between = (settled[1:] + settled[:-1]) / 2
    a, minus_b, of_prey = _regression(between[:, 1], growth[:, 0])
    minus_m, c, of_predators = _regression(between[:, 0], growth[:, 1])
    explained = min(of_prey, of_predators)
    fit = Fit(a, -minus_b, c, -minus_m, explained, step - len(settled) + 1, step, measured_period)
    if fit.period is None:
        return fit
    length = min(round(PERIODS_DRAWN * fit.period), len(settled) - 1)
    return replace(fit, curve=_solution(fit, step - length, *settled[-1 - length].tolist()))


def _regression(others: Array, growth: Array) -> tuple[float, float, float]:
    """Return a fitted line's height at 0, its slope, and the share of smoothed growth explained."""
    deviation = others - others.mean()
    slope = float(deviation @ growth / max(deviation @ deviation, 1e-12))
    height = float(growth.mean() - slope * others.mean())
    rest, whole = (
        np.convolve(each, np.ones(SMOOTHED_STEPS), "valid").var()
        for each in (growth - slope * others, growth)
    )
    return height, slope, max(float(1 - rest / whole), 0) if whole else 0


def _solution(fit: Fit, step: int, x: float, y: float) -> tuple[tuple[int, float, float], ...]:
    """Solve the equations by leapfrog in the logarithms, which keeps their loops closed."""
    points = [(step, x, y)]
    for later in range(step + 1, fit.last_step + 1):
        x *= _growth((fit.a - fit.b * y) / 2)
        y *= _growth(fit.c * x - fit.m)
        x *= _growth((fit.a - fit.b * y) / 2)
        points.append((later, round(x, 1), round(y, 1)))
    return tuple(points)


def _growth(rate: float) -> float:
    """Return the factor for a rate of growth, capped so that a wild fit cannot overflow."""
    return math.exp(min(rate, 0.5))
