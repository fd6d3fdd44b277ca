"""How far two samples differ, and whether that is more than luck."""

from __future__ import annotations

from math import sqrt
from statistics import NormalDist

import numpy as np

from fracas.analysis.comparing.results import Change
from fracas.analysis.comparing.samples import Measure, Sample
from fracas.analysis.intervals import Z

CHANCE_OF_A_FALSE_FINDING = 0.05


def threshold(tests: int) -> float:
    """How many standard errors make a real change among this many tests, by Bonferroni's correction."""
    return NormalDist().inv_cdf(1 - CHANCE_OF_A_FALSE_FINDING / 2 / max(tests, 1))


def changes(before: Sample, after: Sample, tests: int) -> dict[Measure, Change]:
    """How each measure changes from one sample to the other.

    The longer sample is a control variate for the shorter, whose fights it shares dice with.
    So a rule that seldom matters needs few fights, and one long run serves all the rules.
    """
    sign, long, short = (1, before, after) if len(before) >= len(after) else (-1, after, before)
    measures, n = _in_both(before, after), len(short)
    everything, own = (each.rows[:, each.columns(measures)].astype(float) for each in (long, short))
    paired, bouts = everything[:n], short.bouts_with[short.columns(measures)]
    spread = paired.var(axis=0)
    covariance = ((paired - paired.mean(axis=0)) * (own - own.mean(axis=0))).mean(axis=0)
    slope = np.divide(covariance, spread, out=np.ones_like(spread), where=spread > 0)
    slope[(paired == own).all(axis=0)] = 1
    rest = own - slope * paired
    change = rest.mean(axis=0) + (slope - 1) * everything.mean(axis=0)
    variance = rest.var(axis=0) / n + (slope - 1) ** 2 * everything.var(axis=0) / len(long)
    start = everything.mean(axis=0) + (change if sign < 0 else 0)

    def margin(column: int, z: float) -> float:
        # The second term keeps the margin above 0 when few fights differ, or none.
        return z * sqrt(variance[column] + (z / n / float(bouts[column])) ** 2)

    found = {}
    for column, measure in enumerate(measures):
        size, half = sign * float(change[column]) + 0.0, margin(column, Z)
        is_real = abs(size) > margin(column, threshold(tests))
        found[measure] = Change(size, size - half, size + half, max(float(start[column]), 0.0), is_real)
    return found


def fights_that_differ(before: Sample, after: Sample) -> int:
    n, measures = min(len(before), len(after)), _in_both(before, after)
    old, new = (each.rows[:n, each.columns(measures)] for each in (before, after))
    return int((old != new).any(axis=1).sum())


def _in_both(before: Sample, after: Sample) -> list[Measure]:
    """Two versions of an encounter need not have the same fighters."""
    return [each for each in before.measures if each in after.measures]
