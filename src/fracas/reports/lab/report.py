"""What a report is made of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.core.left_out import notes_of
from fracas.core.sheets import Encounter
from fracas.core.words import listed
from fracas.reports.terminal import facts_of


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Bars:
    axis: str
    chances: dict[str, float]


@dataclass(frozen=True)
class Intervals:
    axis: str
    rows: dict[str, Estimate]
    marked: frozenset[str] = frozenset()
    band: tuple[float, float] = (0, 0)
    """Shaded behind them, such as a target."""


@dataclass(frozen=True)
class Lines:
    axis: str
    steps: Sequence[str]
    lines: dict[str, list[Estimate]]


@dataclass(frozen=True)
class HeatMap:
    title: str
    axes: dict[str, list[str]]
    """Down, and then across."""
    values: list[list[float]]
    words: list[list[str]]


Chart = Bars | Intervals | Lines | HeatMap


class Bar(NamedTuple):
    """A cell that stands in for the chart where only text can be shown."""

    share: float


class Shaded(NamedTuple):
    words: str
    share: float


Cell = str | Bar | Shaded


@dataclass(frozen=True)
class Section:
    """A column whose heading starts with ">" is set to the right."""

    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    title: str = ""
    notes: Sequence[str] = ()
    chart: Chart | None = None


@dataclass(frozen=True)
class Report:
    title: str
    answer: str
    facts: Sequence[str]
    """How it was found, and what it assumes."""
    sections: Sequence[Section]
    data: Sequence[dict[str, str | float | None]]
    """The rows of its spreadsheet."""
    not_simulated: dict[str, list[str]] = field(default_factory=dict)
    left_out: str = ""
    """The sentence that goes beside the answer. `not_simulated` is the whole list."""


def report_on(
    encounter: Encounter,
    name: str,
    answer: str,
    facts: Iterable[str],
    sections: Iterable[Section],
    data: Sequence[dict[str, str | float | None]],
) -> Report:
    return Report(
        encounter.title or name,
        answer,
        [each for each in (*facts, _tactics(encounter), *facts_of(encounter)) if each],
        [each for each in sections if each.rows or each.notes],
        data,
        notes_of(encounter),
    )


def _tactics(encounter: Encounter) -> str:
    plain = [sheet.name for sheet in encounter.fighters if sheet.tactics == "plain"]
    if len(plain) in (0, len(encounter.fighters)):
        return f"Everyone uses {encounter.fighters[0].tactics} tactics."
    who = listed(plain) if len(plain) <= 6 else f"{len(plain)} of the fighters"
    return f"Tactics are plain for {who}, and sensible for the rest."
