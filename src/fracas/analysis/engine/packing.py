"""Snapshots as short strings of bytes, for keeping millions of them."""

from __future__ import annotations

from typing import Final, final

from librt.strings import BytesWriter, read_i64_le, write_i64_le
from mypy_extensions import i64, u8

from fracas.core.engine.fight import Fight
from fracas.core.engine.tape import Playback, Tape

# Most fields are small, and -1 is common. This byte says that a whole number follows.
LONG: Final[i64] = 255


@final
class Packer(Tape):
    def __init__(self) -> None:
        self._bytes: Final = BytesWriter()

    def number(self, name: str, value: i64) -> i64:
        if -1 <= value < LONG - 1:
            self._bytes.append(u8(value + 1))
        else:
            self._bytes.append(u8(LONG))
            write_i64_le(self._bytes, value)
        return value

    def state_of(self, fight: Fight) -> bytes:
        self._bytes.truncate(0)
        fight.keep(self)
        return self._bytes.getvalue()

    def ending_of(self, fight: Fight) -> bytes:
        """All that still matters of a finished fight: its winner, and each fighter's status."""
        self._bytes.truncate(0)
        self.number("winner", fight.winner)
        for fighter in fight.participants:
            self.number("status", fighter.status)
        return self._bytes.getvalue()


def unpacked(packed: bytes) -> tuple[int, ...]:
    values: list[int] = []
    at: i64 = 0
    while at < len(packed):
        is_long = packed[at] == LONG
        values.append(read_i64_le(packed, at + 1) if is_long else packed[at] - 1)
        at += 9 if is_long else 1
    return tuple(values)


def playback_of(packed: bytes) -> Playback:
    return Playback(unpacked(packed))
