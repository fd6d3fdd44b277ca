"""Every outcome of a trial, with its exact chance."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, Final, final

from fracas.core.engine.explorer import Explorer
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.trial import Outcome, Trial
from fracas.core.events import Event, Modifier

OwnModifiers = Callable[[str, str], Iterable[Modifier]]
"""Gives the GM's modifiers on a roll, from the roller's name and the roll's purpose."""


@final
class _Walk(Explorer):
    """Sums paths as whole numbers for each denominator, since fractions are slow to add."""

    def __init__(self, listening: bool, own: OwnModifiers | None) -> None:
        super().__init__(listening)
        self.own: Final = own
        self.keeps_time = own is not None
        self.setups: dict[str, None] = {}
        self.sums: Final[dict[tuple[Any, tuple[str, ...], int], int]] = {}

    def add_own_modifiers(self, modifiers: Modifiers, who: Participant, purpose: str) -> None:
        if self.own is not None:
            for each in self.own(who.name, purpose):
                modifiers.add(each.amount, each.reason)

    def report(self, event: Event) -> None:
        if setup := event.setup():
            self.setups[setup] = None

    def count(self, result: object) -> None:
        key = (result, tuple(self.setups), self.out_of)
        self.sums[key] = self.sums.get(key, 0) + self.ways
        self.setups = {}

    def add_to(self, results: dict[Any, Fraction], rolls: dict[str, Fraction], scale: Fraction) -> None:
        for (result, setups, out_of), ways in self.sums.items():
            chance = scale * Fraction(ways, out_of)
            results[result] = chance + results.get(result, 0)
            for setup in setups:
                rolls[setup] = chance + rolls.get(setup, 0)


def outcomes_of(
    trial: Trial, explained: bool, own: OwnModifiers | None = None
) -> tuple[dict[Outcome, Fraction], dict[str, Fraction]]:
    """The outcomes and, if explained, each roll that may be made with the chance that it is."""
    attempts: dict[Any, Fraction] = {}
    outcomes: dict[Outcome, Fraction] = {}
    rolls: dict[str, Fraction] = {}
    walk = _Walk(explained, own)
    while walk.next_path():
        walk.count(trial.attempt(walk))
    walk.add_to(attempts, rolls, Fraction(1))
    for attempt, chance in attempts.items():
        walk = _Walk(explained, own)
        while walk.next_path():
            walk.count(trial.conclude(walk, attempt))
        walk.add_to(outcomes, rolls, chance)
    return outcomes, rolls
