"""What a game puts on the players' handout, as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Chart:
    """A table. The first cell of a row is its heading."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


@dataclass(frozen=True)
class HeroCard:
    name: str
    facts: dict[str, str]
    charts: Sequence[Chart]
    notes: Sequence[str] = ()
