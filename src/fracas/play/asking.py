"""The table of live play: it gives the answers that it has, and stops at the first that it lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from fracas.core.choices import Decision
from fracas.core.engine.dice import Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table
from fracas.core.events import Event, Modifier
from fracas.play.questions import Answer, DecisionQuestion, Key, Question, RollQuestion

Asked = Counter[tuple[int, str, str]]
"""How many questions there have been, by round, fighter and purpose."""


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class AskingTable(Table):
    def __init__(
        self,
        current_round: Callable[[], int],
        answer_to: Callable[[Question], Answer | None],
        own_modifiers: Mapping[Key, Sequence[Modifier]],
    ) -> None:
        super().__init__(True)
        self.current_round = current_round
        self.answer_to = answer_to
        # The GM's, under keys with no dice: a roll's modifiers are summed before its dice are known.
        self.own_modifiers = own_modifiers
        self.start_step(Counter())

    def start_step(self, asked_before: Asked) -> None:
        self.asked_before = asked_before
        self.asked: Asked = Counter()
        self.events: list[Event] = []
        self._summing: tuple[Key, Modifiers] | None = None

    def _next_key(self, who: Participant, purpose: str) -> Key:
        topic = (self.current_round(), who.name, purpose)
        return Key(*topic, nth=self.asked_before[topic] + self.asked[topic] + 1, dice="")

    def _ask(self, question: Question) -> Answer:
        answer = self.answer_to(question)
        if answer is None:
            raise Unanswered(question)
        self.asked[question.key[:3]] += 1
        return answer

    def add_own_modifiers(self, modifiers: Modifiers, who: Participant, purpose: str) -> None:
        key = self._next_key(who, purpose)
        self._summing = (key, modifiers)
        for modifier in self.own_modifiers.get(key, ()):
            modifiers.add(modifier.amount, modifier.reason)

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        key = self._next_key(who, purpose)
        reasons = self._summing[1].reasons if self._summing and self._summing[0] == key else None
        question = RollQuestion(key._replace(dice=roll.dice), who.side_name, roll, reasons)
        reading, self.thrown = question.read(self._ask(question))
        return reading

    def decide(self, who: Participant, decision: Decision) -> int:
        question = DecisionQuestion(self._next_key(who, decision.purpose), who.side_name, decision)
        return question.read(self._ask(question))

    def report(self, event: Event) -> None:
        self.events.append(event)
