"""What a comparison found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["never came up", "within the noise", "real"]


@dataclass(frozen=True)
class Change:
    """How far one measure moved, and where it started."""

    change: float
    low: float
    """With `high`, its 95% interval."""
    high: float
    before: float
    is_real: bool
    """It is beyond luck, even allowing for how many things were tested at once."""

    @property
    def margin(self) -> float:
        return self.high - self.change


@dataclass(frozen=True)
class Habit:
    """How often tactics could choose a rule's maneuver, and how often they did."""

    maneuver: str
    open: int
    taken: int
    flag: Literal["always best", "never best"] | None


@dataclass(frozen=True)
class RuleEffect:
    """What one rule does. Each change is from without the rule to with it."""

    id: str
    name: str
    note: str
    verdict: Verdict
    fights: int
    fired: int
    """How often it fired in those fights. For a change that adds no rule, how many of them it altered."""
    adds_rules: bool
    wins: dict[str, Change]
    deaths: dict[str, Change]
    """By side, the chance that anyone on it dies."""
    rounds: Change
    rolls: Change
    """The number of rolls in a round."""
    standing: dict[str, Change]
    """By fighter, the chance that it is still in the fight at the end."""
    dealt: dict[str, Change]
    maneuvers: list[Habit]

    @property
    def gainer(self) -> str:
        """The side whose chance rises most."""
        return max(self.wins, key=lambda side: self.wins[side].change)

    @property
    def size(self) -> float:
        return max(abs(each.change) for each in self.wins.values())


@dataclass(frozen=True)
class Synergy:
    """Two rules that move a side's chance further together than their own changes would."""

    rules: tuple[str, str]
    side: str
    apart: tuple[float, float]
    together: float


@dataclass(frozen=True)
class Comparison:
    """What `compare` found."""

    seed: int
    within: float
    is_round_robin: bool
    interrupted: bool
    fights: int
    """How many were played in all."""
    rules: list[RuleEffect]
    pairs_tried: int
    pairs: list[Synergy]
    left_out: str
    """What is not played with one of these changes or another. What all of them bring in is not named."""
    failure: str = ""
    """Why it was `interrupted`, if not by the user."""
