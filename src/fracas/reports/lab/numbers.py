"""Estimates in words."""

from __future__ import annotations

import math

from fracas.analysis.balancing.gauges import Gauges
from fracas.analysis.intervals import Chance, Mean
from fracas.reports.lab.report import Estimate
from fracas.reports.terminal import percent

GAUGE_COLUMNS = ("Win (95% interval)", "Any death", ">Rounds")


def chance_in_words(estimate: Chance) -> str:
    if not estimate.count:
        return f"0 (under {percent(estimate.high, 0 if estimate.high > 0.1 else 2)})"
    if estimate.p == 1:
        return f"all (over {percent(estimate.low, 0 if estimate.low < 0.9 else 2)})"
    width = estimate.high - estimate.low
    # Enough places to tell the ends apart.
    places = 1 if width > 0.004 else max(2, math.ceil(math.log10(0.01 / width)))
    low, high = (percent(end, places).removesuffix("%") for end in (estimate.low, estimate.high))
    return f"{percent(estimate.p, places)} ({low}-{high})"


def mean_in_words(estimate: Mean, places: int = 1) -> str:
    if estimate.high is None:
        return f"{estimate.mean:,.{places}f}"
    margin = estimate.high - estimate.mean
    return f"{estimate.mean:,.{places}f} ±{max(margin, 10**-places) if margin else 0:,.{places}f}"


def signed(value: float, places: int = 1) -> str:
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"


def in_percent(estimate: Chance) -> Estimate:
    return Estimate(100 * estimate.p, 100 * estimate.low, 100 * estimate.high)


def gauge_cells(gauges: Gauges) -> list[str]:
    return [chance_in_words(gauges.wins), chance_in_words(gauges.deaths), f"{gauges.rounds.mean:.1f}"]


def gauge_data(gauges: Gauges) -> dict[str, str | float | None]:
    wins, deaths = gauges.wins, gauges.deaths
    return {
        "fights": gauges.fights,
        "win": wins.p,
        "win low": wins.low,
        "win high": wins.high,
        "death": deaths.p,
        "death low": deaths.low,
        "death high": deaths.high,
        "rounds": gauges.rounds.mean,
    }
