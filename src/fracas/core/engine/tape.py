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
    """`number` is never overridden, so that the compiler can inline it in every `keep`."""

    def __init__(self, values: vec[i64], plays_back: bool) -> None:
        self.values = values
        self.at: i64 = 0
        self._plays_back: Final = plays_back

    def number(self, name: str, value: i64) -> i64:
        """The value that the field is to have."""
        at = self.at
        if self._plays_back:
            value = self.values[at]
        elif at < len(self.values):
            self.values[at] = value
        else:
            return self._past_the_end(name, value)
        self.at = at + 1
        return value

    def _past_the_end(self, name: str, value: i64) -> i64:
        raise NotImplementedError

    def rewound(self) -> Tape:
        self.at = 0
        return self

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
        super().__init__(vec[i64](), False)

    def _past_the_end(self, name: str, value: i64) -> i64:
        self.values = append(self.values, value)
        self.at += 1
        return value

    def snapshot(self) -> Snapshot:
        return tuple([self.values[place] for place in range(self.at)])


@final
class Playback(Tape):
    """Restores one snapshot, as often as it is rewound."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(vec[i64](snapshot), True)


@final
class NamedTape(Tape):
    """Restores the fields that it has by name, and records those that it lacks."""

    def __init__(self, sections: dict[str, dict[str, Any]]) -> None:
        super().__init__(vec[i64](), False)
        self.sections: Final = sections
        self.fields: dict[str, Any] = {}

    def section(self, name: str) -> None:
        self.fields = self.sections.setdefault(name, {})

    def _past_the_end(self, name: str, value: i64) -> i64:
        kept: int = self.fields.setdefault(name, value)
        return kept

    def entry(self, name: str, place: i64, value: i64) -> i64:
        return self.number(f"{name}.{place}", value)
