"""Snapshots.

State lists its fields once, in a `keep` method: `self.health = tape.number("health", self.health)`.
Which tape it is handed decides whether that saves or restores, by position or by name.
"""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

Snapshot = tuple[int, ...]
"""A fight's whole state. Equal snapshots of one encounter have the same future."""


class Tape:
    def number(self, name: str, value: i64) -> i64:
        """The value that the field is to have."""
        raise NotImplementedError

    def section(self, name: str) -> None:
        """The fields that follow belong to this fighter or thing."""

    def flag(self, name: str, value: bool) -> bool:
        return self.number(name, i64(value)) != 0

    def numbers(self, name: str, values: vec[i64]) -> vec[i64]:
        length = self.number(name, len(values))
        if length != len(values):
            values = vec[i64]([0] * length)
        for place in range(length):
            values[place] = self.entry(name, place, values[place])
        return values

    def entry(self, name: str, place: i64, value: i64) -> i64:
        return self.number(name, value)


@final
class Recorder(Tape):
    def __init__(self) -> None:
        self.values = vec[i64]()

    def number(self, name: str, value: i64) -> i64:
        self.values = append(self.values, value)
        return value

    def snapshot(self) -> Snapshot:
        return tuple([value for value in self.values])  # noqa: C416


@final
class Playback(Tape):
    """Restores one snapshot, as often as it is rewound."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.values: Final = vec[i64](snapshot)
        self.at: i64 = 0

    def rewound(self) -> Playback:
        self.at = 0
        return self

    def number(self, name: str, value: i64) -> i64:
        self.at += 1
        return self.values[self.at - 1]


@final
class NamedTape(Tape):
    """Restores the fields that it has by name, and records those that it lacks."""

    def __init__(self, sections: dict[str, dict[str, Any]]) -> None:
        self.sections: Final = sections
        self.fields: dict[str, Any] = {}

    def section(self, name: str) -> None:
        self.fields = self.sections.setdefault(name, {})

    def number(self, name: str, value: i64) -> i64:
        kept: int = self.fields.setdefault(name, value)
        return kept

    def entry(self, name: str, place: i64, value: i64) -> i64:
        return self.number(f"{name}.{place}", value)
