"""The little that is true of a fighter in every game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.tape import Tape

if TYPE_CHECKING:
    from fracas.core.fighter_sheet import FighterSeat
    from fracas.core.house_rules.in_force import TurnRules

NOBODY: Final[i64] = -1

STANDING: Final[i64] = 0
"""Conscious and in the fight, even if stunned or held."""
AWAITED: Final[i64] = 1
DOWN: Final[i64] = 2
DEAD: Final[i64] = 3
FLED: Final[i64] = 4
# Only a GM brings these two about.
SURRENDERED: Final[i64] = 5
REMOVED: Final[i64] = 6
STATUS_NAMES: Final = ("standing", "not yet arrived", "down", "dead", "fled", "surrendered", "removed")

FREE: Final[i64] = 0
PARTIAL_HOLD: Final[i64] = 1
FULL_HOLD: Final[i64] = 2


@mypyc_attr(allow_interpreted_subclasses=True)
class Participant:
    status: i64 = STANDING
    holding: i64 = NOBODY
    grip: i64 = FREE
    # The best grip that anyone has on this fighter.
    held: i64 = FREE
    # It is hidden, and only its own side knows that it is there.
    is_unseen: bool = False
    # The house rules of a `TurnFight`, if any is on.
    turn_rules: TurnRules | None = None
    # Statistics. They change nothing in the fight, so they stay out of snapshots.
    attacks_made: i64 = 0
    dealt: i64 = 0
    taken: i64 = 0
    was_knocked_out: bool = False

    def __init__(self, seat: FighterSeat) -> None:
        self.index: Final[i64] = seat.number
        self.name: Final[str] = seat.name
        self.side: Final[i64] = seat.side
        self.side_name: Final[str] = seat.side_name
        self.sheet_number: Final[i64] = seat.sheet
        self.arrives: Final[i64] = seat.arrives
        self.is_unseen = seat.is_unseen
        if seat.arrives > 1:
            self.status = AWAITED

    def keep(self, tape: Tape) -> None:
        tape.section(self.name)
        self.status = tape.number("status", self.status)
        self.holding = tape.number("holding", self.holding)
        self.grip = tape.number("grip", self.grip)
        self.held = tape.number("held", self.held)
        self.is_unseen = tape.flag("is_unseen", self.is_unseen)
        if self.turn_rules is not None:
            self.turn_rules.keep(self, tape)

    def rule_notes(self) -> list[str]:
        """What the house rules of a `TurnFight` add to its `condition`."""
        return [] if self.turn_rules is None else self.turn_rules.notes_on(self)

    def knows_of(self, other: Participant) -> bool:
        return not other.is_unseen or other.side == self.side

    def vigor(self) -> i64:
        """How much damage it would take to fell the fighter. At least 1 while it stands."""
        return 1

    def condition(self) -> str:
        """How the fighter is doing, in a few words."""
        return STATUS_NAMES[self.status]


def is_in_sight(foe: Participant) -> bool:
    """Whether tactics may aim at it."""
    return foe.status == STANDING and not foe.is_unseen


def bring_into_view(attacker: Participant, target: Participant) -> None:
    attacker.is_unseen = target.is_unseen = False
