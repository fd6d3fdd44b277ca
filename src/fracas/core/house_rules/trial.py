"""Telling, in an attack's odds, which house rules took part."""

from __future__ import annotations

from typing import Final, final

from fracas.core.engine.table import Table
from fracas.core.engine.trial import Outcome, Trial
from fracas.core.house_rules.in_force import TurnRules


@final
class TrialWithRules(Trial):
    """A game's own trial, whose outcomes also name the rules that fired, and any stun."""

    def __init__(self, trial: Trial, rules: TurnRules) -> None:
        super().__init__(trial.query, trial.effects)
        self._trial: Final = trial
        self._rules: Final = rules
        self._ids: Final[list[str]] = [each.id for each in rules.fight.made_from.house_rules]

    def _begin(self) -> list[int]:
        self._rules.fight.step_counter.number += 1
        return [int(rule.fired) for rule in self._rules.rules]

    def _fired_since(self, counts: list[int]) -> tuple[str, ...]:
        rules = self._rules.rules
        return tuple([self._ids[n] for n in range(len(rules)) if int(rules[n].fired) > counts[n]])

    def attempt(self, table: Table) -> object:
        counts = self._begin()
        attempt = self._trial.attempt(table)
        return attempt, self._fired_since(counts)

    def conclude(self, table: Table, attempt: object) -> Outcome:
        assert isinstance(attempt, tuple)
        counts, stuns = self._begin(), self._rules.stuns
        outcome = self._trial.conclude(table, attempt[0])
        fired = {*attempt[1], *self._fired_since(counts)}
        effects = [*outcome.effects, "stunned"] if self._rules.stuns > stuns else list(outcome.effects)
        rules = tuple([each for each in self._ids if each in fired])
        return Outcome(outcome.hit, outcome.damage, tuple(effects), outcome.backlash, rules)
