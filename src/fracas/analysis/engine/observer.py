"""Watching which maneuvers the tactics take when they can."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.random import Random

from fracas.analysis.engine.batch import Runner
from fracas.core.choices import Choice, Decision
from fracas.core.engine.participant import Participant
from fracas.core.engine.seeded import NarratedTable, dice_of_fight
from fracas.core.events import Event
from fracas.core.words import slug

Habits = Counter[tuple[str, str]]
"""By maneuver, the times that it was "open" and "taken"."""


@final
class Observer(NarratedTable):
    def __init__(self, random: Random, runner: Runner, habits: Habits) -> None:
        super().__init__(random)
        self._habits: Final = habits
        self._sheets: Final = runner.fight.sheets
        # A house rule that is not a way to attack is offered as a question, under its own name.
        self._rules: Final = {slug(str(rule)): rule.id for rule in runner.fight.house_rules}

    def report(self, event: Event) -> None:
        pass

    def decide(self, who: Participant, decision: Decision) -> int:
        if not isinstance(decision, Choice) or self._sheets[who.sheet_number].tactics == "plain":
            return decision.suggested
        answer = slug(decision.options[decision.suggested])
        if decision.purpose == "maneuver":
            self._habits.update([(slug(each), "open") for each in decision.options if each != "none"])
        if decision.purpose.endswith("maneuver"):
            self._habits[answer, "taken"] += 1
        elif "yes" in decision.options and (rule := self._rules.get(slug(decision.purpose))):
            self._habits.update([(rule, "open"), (rule, "taken" if answer == "yes" else "declined")])
        return decision.suggested


def habits_of(runner: Runner, seed: int, fights: range) -> Habits:
    fight, habits = runner.fight, Counter[tuple[str, str]]()
    for number in fights:
        table = Observer(dice_of_fight(seed, number), runner, habits)
        fight.ask_people(table)
        try:
            runner.play(table)
        finally:
            fight.stop_asking()
    return habits
