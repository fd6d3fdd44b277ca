"""Estimates from samples, each with its 95% interval."""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, hypot, log, sqrt

Z = 1.959963984540054
# Above this, Student's t is within 0.2% of Z, and SciPy's import is not worth the wait.
FEW_SAMPLES = 999
NEARLY_NEVER = 0.001


@dataclass(frozen=True)
class Chance:
    """How often something happened: as a share, with its 95% interval, and as a count."""

    p: float
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Mean:
    """An average with its 95% interval. One sample gives no interval."""

    mean: float
    low: float | None
    high: float | None


def chance(count: int, samples: int) -> Chance:
    """Wilson's interval, which has an honest upper bound even at 0 of N."""
    middle = (count + Z * Z / 2) / (samples + Z * Z)
    half = Z * sqrt(count * (samples - count) / samples + Z * Z / 4) / (samples + Z * Z)
    return Chance(
        count / samples, middle - half if count else 0.0, middle + half if count < samples else 1.0, count
    )


def is_surely_below(one: Chance, other: Chance) -> bool:
    """Whether the gap is more than luck, by Newcombe's interval for a difference."""
    return other.p - one.p > hypot(one.high - one.p, other.p - other.low)


def mean(total: int, squares: int, samples: int) -> Mean:
    """From the sum of the samples and the sum of their squares. No sample may be negative."""
    average = total / samples
    if samples == 1:
        return Mean(average, None, None)
    variance = max(samples * squares - total * total, 0) / (samples * (samples - 1))
    half = _critical_value(samples) * sqrt(variance / samples)
    return Mean(average, max(average - half, 0.0), average + half)


def _critical_value(samples: int) -> float:
    if samples > FEW_SAMPLES:
        return Z
    from scipy.special import stdtrit

    return float(stdtrit(samples - 1, 0.975))


def logit(p: float) -> float:
    """On this scale, changes to a chance roughly add up."""
    p = min(max(p, NEARLY_NEVER), 1 - NEARLY_NEVER)
    return log(p / (1 - p))


def unlogit(odds: float) -> float:
    return 1 / (1 + exp(-odds))
