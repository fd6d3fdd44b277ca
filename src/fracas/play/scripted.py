"""Scripted dice, for testing a rule."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from fracas.core.choices import Decision
from fracas.core.engine.dice import Roll
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table
from fracas.core.events import Event
from fracas.core.words import slug
from fracas.play.stepping.questions import DecisionQuestion, Dice, Key, RollQuestion

Scripted = int | str | tuple[int, ...] | Dice


class ScriptedTable(Table):
    """Fails on a die that is missing or left over. A decision that is not scripted takes its suggestion."""

    def __init__(self) -> None:
        super().__init__(True)
        self.events: list[Event] = []
        self._script: dict[str, deque[Scripted]] = {}

    @contextmanager
    def rolling(self, **script: Scripted | list[Scripted]) -> Iterator[None]:
        """By purpose: `attack=67, extra_damage=(3, 4, 6), stun_check=[12, "green"], reaction="evade"`."""
        self._script = {slug(k): deque(v if isinstance(v, list) else [v]) for k, v in script.items()}
        yield
        if unused := {purpose: list(rest) for purpose, rest in self._script.items() if rest}:
            raise AssertionError(f"scripted but never asked for: {unused}")

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        if not (queue := self._script.get(slug(purpose))):
            raise AssertionError(f"no {roll.dice} is scripted for {who.name}'s {purpose}")
        question = RollQuestion(Key(0, who.name, purpose, 0, roll.dice), who.side_name, roll, None)
        reading, self.thrown = question.read(_as_dice(queue.popleft()))
        return reading

    def decide(self, who: Participant, decision: Decision) -> int:
        if not (queue := self._script.get(slug(decision.purpose))):
            return decision.suggested
        answer = queue.popleft()
        question = DecisionQuestion(Key(0, who.name, decision.purpose, 0, ""), who.side_name, decision)
        return question.read(_as_dice(answer) if isinstance(answer, tuple) else answer)

    def report(self, event: Event) -> None:
        self.events.append(event)


def _as_dice(scripted: Scripted) -> Dice:
    if isinstance(scripted, Dice):
        return scripted
    if isinstance(scripted, str):
        return Dice(reading=scripted)
    return Dice(scripted if isinstance(scripted, tuple) else (scripted,))
