"""Bonuses and penalties, each added together with its reason."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from fracas.core.events import Modifier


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

    def add(self, amount: i64, reason: object) -> None:
        """The reason is a few words, or the house rule that is responsible."""
        self.total += amount
        if self.explained and amount:
            self._explain(amount, reason)

    def _explain(self, amount: i64, reason: object) -> None:
        self.reasons = (*self.reasons, Modifier(amount, str(reason)))
