"""Snapshots as short strings of bytes, for keeping millions of them."""

from __future__ import annotations

from typing import Final, final

from librt.strings import BytesWriter, read_i64_le, write_i64_le
from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.fight import Fight
from fracas.core.engine.tape import Recorder, Tape

# Most fields are small, and -1 is common. This byte says that the number is written out whole at the end.
LONG: Final[i64] = 255
# The eighth would be the sign.
FIELDS_A_WORD: Final[i64] = 7


@final
class Packer:
    def __init__(self) -> None:
        self._tape: Final = Recorder()
        self._bytes: Final = BytesWriter()

    def state_of(self, fight: Fight) -> bytes:
        fight.keep(self._tape.rewound())
        return self._packed()

    def ending_of(self, fight: Fight) -> bytes:
        """All that still matters of a finished fight: its winner, and each fighter's status."""
        self._tape.rewound().number("winner", fight.winner)
        for fighter in fight.participants:
            self._tape.number("status", fighter.status)
        return self._packed()

    def _packed(self) -> bytes:
        out, values, count = self._bytes, self._tape.values, self._tape.at
        out.truncate(0)
        write_i64_le(out, count)
        has_long = False
        for start in range(0, count, 7):
            word: i64 = 0
            for place in range(start, min(start + FIELDS_A_WORD, count)):
                byte = values[place] + 1
                if not 0 <= byte < LONG:
                    byte, has_long = LONG, True
                word |= byte << 8 * (place - start)
            write_i64_le(out, word)
        for place in range(count if has_long else i64(0)):
            if not 0 <= values[place] + 1 < LONG:
                write_i64_le(out, values[place])
        return out.getvalue()


def playback_of(packed: bytes) -> Tape:
    count = read_i64_le(packed, 0)
    values, next_long = vec[i64]([0] * count), 8 + 8 * ((count + FIELDS_A_WORD - 1) // FIELDS_A_WORD)
    for place in range(count):
        byte = i64(packed[8 + place + place // FIELDS_A_WORD])
        values[place] = read_i64_le(packed, next_long) if byte == LONG else byte - 1
        next_long += 8 * i64(byte == LONG)
    return Tape(values, True)


def unpacked(packed: bytes) -> tuple[int, ...]:
    return tuple([int(value) for value in playback_of(packed).values])
