"""A number that a rule keeps for each fighter."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fighter import Fighter


@final
class Track:
    """`track[fighter]` starts at 0. It is part of every snapshot, so undo and exact odds take it back."""

    def __init__(self, name: str, for_the_round: bool, guides_tactics: bool) -> None:
        self.name: Final = name
        self.for_the_round: Final = for_the_round
        # Tactics work out an attack's worth afresh for each value of such a track.
        self.guides_tactics = guides_tactics
        self.slot: i64 = 0

    def __getitem__(self, fighter: Fighter) -> i64:
        return fighter.marks[self.slot]

    def __setitem__(self, fighter: Fighter, value: i64) -> None:
        fighter.marks[self.slot] = value
        if self.guides_tactics:
            fighter.notice_marks()
