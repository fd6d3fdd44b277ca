"""One or two numbers over a range."""

from __future__ import annotations

from collections.abc import Callable

from fracas.analysis.balancing.gauges import Gauges
from fracas.analysis.balancing.sweep import Point, Sweep
from fracas.analysis.intervals import is_surely_below
from fracas.core.sheets import Encounter
from fracas.core.words import counted, listed
from fracas.reports.lab.numbers import GAUGE_COLUMNS, gauge_cells, gauge_data, in_percent
from fracas.reports.lab.report import Bar, Cell, HeatMap, Lines, Report, Section, Shaded, report_on
from fracas.reports.terminal import percent


def sweep_report(result: Sweep, encounter: Encounter, name: str) -> Report:
    def at(point: Point) -> str:
        values = listed(f"{lever} {value}" for lever, value in zip(result.levers, point.values, strict=True))
        return f"{percent(point.gauges.wins.p)} with {values}"

    low, high = (pick(result.points, key=lambda each: each.gauges.wins.p) for pick in (min, max))
    least, most = low.gauges.wins, high.gauges.wins
    course = f"runs from {at(low)} to {at(high)}"
    if least.p == most.p:
        course = f"is {percent(most.p)} throughout"
    elif not is_surely_below(least, most):
        course += ", which is within the noise"
    answer = f"The chance that {result.side} win {course}."
    widest = max(each.gauges.wins.high - each.gauges.wins.low for each in result.points) / 2
    facts = [
        f"{counted(low.gauges.fights, 'fight')} at each point, with seed {result.seed}.",
        f"Chances are within {100 * widest:.1f} points. A * marks the encounter as written.",
    ]
    data = [
        dict(zip(result.levers, map(_as_cell, each.values), strict=True)) | gauge_data(each.gauges)
        for each in result.points
    ]
    return report_on(
        encounter, name, answer, facts, _line(result) if len(result.levers) == 1 else _maps(result), data
    )


def _as_cell(value: str) -> str | float | None:
    """As text, "-2" would be guarded like a formula."""
    return int(value) if value.removeprefix("-").isdecimal() else value


def _line(result: Sweep) -> list[Section]:
    [lever], points = result.levers, result.points
    labels = [each.values[0] + "*" * each.is_as_written for each in points]
    lines = {
        f"{result.side} win": [in_percent(each.gauges.wins) for each in points],
        "any of them dies": [in_percent(each.gauges.deaths) for each in points],
    }
    rows: list[list[Cell]] = [
        [label, *gauge_cells(each.gauges), Bar(each.gauges.wins.p)]
        for label, each in zip(labels, points, strict=True)
    ]
    return [Section((lever, *GAUGE_COLUMNS, ""), rows, chart=Lines(lever, labels, lines))]


def _maps(result: Sweep) -> list[Section]:
    longest = max(each.gauges.rounds.mean for each in result.points)
    deadliest = max(each.gauges.deaths.p for each in result.points) or 1
    return [
        _map(result, f"{result.side} win, in percent", lambda g: Shaded(f"{100 * g.wins.p:.0f}", g.wins.p)),
        _map(
            result,
            "Any of them dies, in percent",
            lambda g: Shaded(f"{100 * g.deaths.p:.1f}", g.deaths.p / deadliest),
        ),
        _map(result, "Rounds", lambda g: Shaded(f"{g.rounds.mean:.1f}", g.rounds.mean / longest)),
    ]


def _map(result: Sweep, title: str, read: Callable[[Gauges], Shaded]) -> Section:
    (down, rows), (across, columns) = result.levers.items()
    cells = [read(each.gauges) for each in result.points]
    cells = [
        Shaded("*" * point.is_as_written + words, share)
        for point, (words, share) in zip(result.points, cells, strict=True)
    ]
    grid = [cells[start : start + len(columns)] for start in range(0, len(cells), len(columns))]
    return Section(
        (down, *(f">{each}" for each in columns)),
        [(label, *row) for label, row in zip(rows, grid, strict=True)],
        f"{title}, with {across} across",
        chart=HeatMap(
            title,
            result.levers,
            [[c.share for c in row] for row in grid],
            [[c.words for c in row] for row in grid],
        ),
    )
