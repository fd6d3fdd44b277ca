"""The little that is true of a fighter in every game."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.tape import Tape

NOBODY: Final[i64] = -1

STANDING: Final[i64] = 0
"""Conscious and in the fight, even if stunned or held."""
AWAITED: Final[i64] = 1
DOWN: Final[i64] = 2
DEAD: Final[i64] = 3
FLED: Final[i64] = 4
STATUS_NAMES: Final = ("standing", "not yet arrived", "down", "dead", "fled")


@mypyc_attr(allow_interpreted_subclasses=True)
class Participant:
    def __init__(self, index: i64, name: str, side: i64, side_name: str, arrives: i64) -> None:
        self.index: Final = index
        self.name: Final = name
        self.side: Final = side
        self.side_name: Final = side_name
        self.arrives: Final = arrives
        self.status: i64 = STANDING if arrives <= 1 else AWAITED
        # Statistics. They change nothing in the fight, so they stay out of snapshots.
        self.attacks_made: i64 = 0
        self.dealt: i64 = 0
        self.taken: i64 = 0
        self.was_knocked_out = False

    def keep(self, tape: Tape) -> None:
        tape.section(self.name)
        self.status = tape.number("status", self.status)

    def condition(self) -> str:
        """How the fighter is doing, in a few words."""
        return STATUS_NAMES[self.status]
