"""What a game puts on the players' handout, as plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fracas.core.settings import Setting, Value


@dataclass(frozen=True)
class WordedSetting(Setting):
    """A setting that is not a switch, and its sentence for players."""

    wording: str = field(default="", kw_only=True)
    """With {} for the value."""
    by_value: Mapping[Value, str] = field(default_factory=dict, kw_only=True, hash=False)
    """For the values that have a sentence of their own."""

    def in_force(self, value: Value) -> str:
        return self.by_value.get(value, self.wording).format(str(value).replace("-", " "))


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
