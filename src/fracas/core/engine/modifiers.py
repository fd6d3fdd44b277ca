"""Bonuses and penalties, each added together with its reason."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from fracas.core.engine.house_rule import HouseRule
from fracas.core.events import Modifier, has_secret


@final
class Modifiers:
    """The sum that the rules use is the sum that is explained. Reasons are kept only for a listener."""

    def __init__(self, explained: bool) -> None:
        self.explained: Final = explained
        self.total: i64 = 0
        self.reasons: tuple[Modifier, ...] = ()

    def clear(self) -> None:
        self.total = 0
        if self.explained:
            self.reasons = ()

    def add(self, amount: i64, reason: str | HouseRule) -> None:
        """The reason is a few words, or the house rule that is responsible."""
        self.total += amount
        if amount:
            credit(reason)
            if self.explained:
                self.reasons = with_reason(self.reasons, amount, reason)

    def add_secretly(self, amount: i64, reason: str) -> None:
        """It counts, but the players are not told of it."""
        self.total += amount
        if amount and self.explained:
            self.reasons = (*self.reasons, Modifier(amount, reason, True))

    def subtract(self, other: Modifiers) -> None:
        """Adds each of the other's, with its reason, the other way round."""
        self.total -= other.total
        self.reasons += tuple([Modifier(-each.amount, each.reason, each.is_secret) for each in other.reasons])

    def has_secret(self) -> bool:
        return self.explained and has_secret(self.reasons)

    def known_total(self) -> i64:
        """As the players would reckon it."""
        total = self.total
        if self.explained:
            for each in self.reasons:
                total -= each.amount if each.is_secret else 0
        return total


def credit(reason: str | HouseRule) -> None:
    if not isinstance(reason, str):
        reason.fire()


def with_reason(reasons: tuple[Modifier, ...], amount: i64, reason: str | HouseRule) -> tuple[Modifier, ...]:
    return (*reasons, Modifier(amount, str(reason), not isinstance(reason, str) and reason.is_secret))
