"""What questions are for, and the words that a game has for its rolls."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Purpose(StrEnum):
    """The purposes that live play treats specially. A game names its other questions as it likes."""

    INITIATIVE = "initiative"
    ACTIONS = "actions"
    """How many a fighter tries for in one turn."""
    ACTION = "action"
    TARGET = "target"
    MANEUVER = "maneuver"
    ANOTHER_MANEUVER = "another maneuver"
    DODGING = "dodging"
    ANOTHER_PLAN = "another plan"
    ATTACK = "attack"
    DAMAGE = "damage"


AIMING = (Purpose.ACTION, Purpose.TARGET)
MANEUVERS = (Purpose.MANEUVER, Purpose.ANOTHER_MANEUVER)
DECLARATION = (Purpose.ACTIONS, *AIMING, *MANEUVERS, Purpose.DODGING)
"""The decisions that say what a fighter does with its turn, and that it is likely to repeat."""


class RollWords(NamedTuple):
    """What can be said with a roll in one game."""

    points: str = ""
    """What a roller can add to its die, such as Karma. Those decisions' purposes start with it."""
    others: tuple[str, ...] = ()
    """Such as the names of results."""
    declared_die: int = 0
    """The sides of the die that can be typed along with a declaration."""
    to_hit: tuple[str, ...] = (Purpose.ATTACK,)
    """The purposes of the rolls that an effect on their target modifies."""
    examples: tuple[tuple[str, str], ...] = ()
    """For the help: lines, each with what it does."""

    def is_spending(self, purpose: str) -> bool:
        return bool(self.points) and purpose.startswith(self.points.lower())

    def names_points(self, word: str) -> bool:
        return bool(self.points) and word.lower() in (self.points.lower(), self.points[0].lower())
