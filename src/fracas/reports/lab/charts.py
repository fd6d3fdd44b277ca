"""Charts as SVG."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Iterable

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fracas.reports.lab.report import Bars, Chart, HeatMap, Intervals, Lines

INK, FAINT, SECOND = "#1f62a8", "#8a94a0", "#c2510f"
WIDTH, ROW = 7.5, 0.27
# A name is never read as a formula, and the reader's own fonts draw it.
STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "fracas",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def as_svg(chart: Chart) -> str:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore", category=UserWarning):  # type: ignore[arg-type]
        figure = Figure(layout="constrained")
        axes = figure.add_subplot()
        match chart:
            case Bars():
                rows = _bars(axes, chart)
            case Intervals():
                rows = _intervals(axes, chart)
            case Lines():
                rows = _lines(axes, chart)
            case HeatMap():
                rows = _heat_map(axes, chart)
        figure.set_size_inches(WIDTH, 0.8 + ROW * rows)
        figure.savefig(svg := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def _list_down(axes: Axes, labels: Iterable[str]) -> float:
    """Returns the height that they need, in rows."""
    wrapped = [textwrap.fill(each, 44, max_lines=3, placeholder="...") for each in labels]
    axes.set_yticks(range(len(wrapped)), wrapped)
    axes.set_ylim(len(wrapped) - 0.5, -0.5)
    return len(wrapped) * (1 + 0.5 * max(each.count("\n") for each in wrapped))


def _bars(axes: Axes, chart: Bars) -> float:
    bars = axes.barh(range(len(chart.chances)), [100 * p for p in chart.chances.values()], color=INK)
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set(xlabel="Chance, in percent", ylabel=chart.axis)
    axes.margins(x=0.08)
    return _list_down(axes, chart.chances)


def _intervals(axes: Axes, chart: Intervals) -> float:
    axes.axvspan(*chart.band, facecolor="#e3efdc", edgecolor=FAINT)
    for row, (label, (value, low, high)) in enumerate(chart.rows.items()):
        color, face = (INK, INK) if label in chart.marked else (FAINT, "white")
        axes.plot([low, high], [row, row], color=color, linewidth=2)
        axes.plot([value], [row], "o", color=color, markerfacecolor=face)
    axes.set_xlabel(chart.axis)
    axes.grid(axis="y", color="#eceff2")
    axes.set_axisbelow(True)
    return _list_down(axes, chart.rows)


def _lines(axes: Axes, chart: Lines) -> float:
    places = range(len(chart.steps))
    for (label, points), color, style in zip(chart.lines.items(), (INK, SECOND), ("o-", "s--"), strict=False):
        values, lows, highs = zip(*points, strict=True)
        axes.fill_between(places, lows, highs, color=color, alpha=0.2, linewidth=0)
        # A legend leaves out a label that starts with "_".
        axes.plot(places, values, style, color=color, label=f" {label}")
    _list_across(axes, chart.steps)
    axes.set(xlabel=chart.axis, ylabel="Percent", ylim=(-2, 102))
    axes.grid(color="#eceff2")
    axes.legend(frameon=False)
    return 11


def _list_across(axes: Axes, labels: Iterable[str]) -> None:
    words = list(labels)
    is_crowded = len(words) * max(map(len, words)) > 60
    axes.set_xticks(
        range(len(words)), words, rotation=45 * is_crowded, ha="right" if is_crowded else "center"
    )


def _heat_map(axes: Axes, chart: HeatMap) -> float:
    (down, rows), (across, columns) = chart.axes.items()
    axes.pcolormesh(
        range(len(columns)),
        range(len(rows)),
        chart.values,
        cmap="Blues",
        vmin=0,
        vmax=1.15,
        shading="nearest",
    )
    for row, (values, words) in enumerate(zip(chart.values, chart.words, strict=True)):
        for column, (value, word) in enumerate(zip(values, words, strict=True)):
            color, size = "white" if value > 0.72 else "black", min(10, 130 / len(columns))
            axes.text(column, row, word, ha="center", va="center", color=color, fontsize=size)
    _list_across(axes, columns)
    axes.set(xlabel=across, ylabel=down)
    return _list_down(axes, rows) + 1
