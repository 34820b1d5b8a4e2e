"""Tells true cycles from noise round a level. docs/ocean.md explains the method."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from domain.ocean.model.arrays import Array

Outcome = Literal[
    "predators-extinct", "prey-extinct", "oscillating", "steady", "undecided", "empty"
]

WINDOW = 4096  # the most steps that a verdict looks back on
FEWEST_STEPS = 300
FEWEST_CYCLES = 4
SHALLOWEST_TROUGH = 0.25
STANDARD_ERRORS = 3
VAGUEST_ERROR = 0.2


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    period: int | None = None  # in steps, when oscillating
    lag: int | None = None  # steps from a peak of the prey to that of the predators


def classify(prey: Array, predators: Array) -> Verdict:
    """Judge two groups that both survive, from their numbers at each step.

    Half a period after a high, a cycle is low: its autocorrelation has a trough there. Noise,
    however slowly it wanders, only forgets, so its troughs are within the error of the estimate.
    """
    if len(prey) < FEWEST_STEPS:
        return Verdict("undecided")
    could_learn_more = len(prey) < WINDOW
    prey, predators = _swings(prey), _swings(predators)
    if not (prey.any() and predators.any()):
        return Verdict("steady")
    half_period, depth, error = _first_trough(prey, predators)
    significant = depth > max(SHALLOWEST_TROUGH, STANDARD_ERRORS * error)
    if significant and 2 * half_period * FEWEST_CYCLES <= len(prey):
        period = _period_near(2 * half_period, prey, predators)
        return Verdict("oscillating", round(period), _lag(prey, predators, period))
    doubtful = error > VAGUEST_ERROR or depth > SHALLOWEST_TROUGH
    return Verdict("undecided" if doubtful and could_learn_more else "steady")


def _swings(counts: Array) -> Array:
    """Return the settled part of a series, less its trend, scaled to a variance of 1.

    A count of n varies by about the root of n by chance alone. Any smaller ripple gives zeros.
    """
    settled = counts[-WINDOW:][min(len(counts), 1000) // 5 :].astype(float)
    time = np.linspace(-1, 1, len(settled))
    swings = settled - settled.mean() - time * (time * settled).sum() / (time * time).sum()
    plain = swings.var() > settled.mean() > 0
    return np.asarray(swings / swings.std() if plain else np.zeros_like(swings))


def _first_trough(prey: Array, predators: Array) -> tuple[int, float, float]:
    """Return the lag and depth of the autocorrelation's first trough, and Bartlett's error."""
    memory = (_correlation(prey, prey) + _correlation(predators, predators)) / 2
    crossing = int((memory <= 0).argmax())
    trough = crossing + int(memory[crossing : min(3 * crossing, len(prey))].argmin())
    error = np.sqrt((1 + 2 * (memory[1:crossing] ** 2).sum()) / len(prey))
    return trough, -memory[trough], error


def _period_near(guess: int, prey: Array, predators: Array) -> float:
    """Return the period at the centre of the two series' shared spectral peak near `guess`."""
    size = 4 * WINDOW
    power = np.abs(np.fft.rfft(prey, size) * np.fft.rfft(predators, size))
    frequency = np.fft.rfftfreq(size)
    near = np.abs(frequency * guess - 1) < 0.35
    return float(1 / np.average(frequency[near], weights=power[near] ** 2))


def _correlation(first: Array, second: Array) -> Array:
    """Return at [k] the correlation of `first` with `second` k steps later; k may be negative."""
    size = 2 * WINDOW
    spectrum = np.fft.rfft(first, size).conj() * np.fft.rfft(second, size)
    return np.fft.irfft(spectrum, size) / len(first)


def _lag(prey: Array, predators: Array, period: float) -> int:
    lags = np.arange(-round(period / 4), round(3 * period / 4))
    return int(lags[_correlation(prey, predators)[lags].argmax()])
