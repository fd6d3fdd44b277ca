"""A fight played one question at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fracas.core.engine.fight import Fight
from fracas.core.engine.seeded import fresh_seed, generator
from fracas.core.engine.tape import Snapshot
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import Event, Modifier
from fracas.core.sheets import Encounter
from fracas.core.words import printable
from fracas.play.asking import Asked, AskingTable, Unanswered
from fracas.play.questions import Answer, DecisionQuestion, Dice, Key, Question, RollQuestion

LARGEST_MODIFIER = 100


def everything(question: Question) -> bool:
    return True


def essentials(question: Question) -> bool:
    """Every roll and every real decision, but not the extras that a player would speak up for."""
    return not (isinstance(question, DecisionQuestion) and question.decision.optional)


@dataclass(frozen=True)
class _Step:
    """A finished step, and the state before it."""

    before: Snapshot
    asked: Asked
    events: list[Event]


class _Entry(NamedTuple):
    """Something that a person said."""

    step: int
    key: Key
    said: Answer | Modifier


class LiveFight:
    """Stops at each question, takes dice or a choice, and can go back.

    `ask` says which questions go to a person. The program rolls the other rolls, and takes the
    suggestion for the other decisions. An answer that is refused changes nothing.
    """

    def __init__(
        self, encounter: Encounter, *, seed: int | None = None, ask: Callable[[Question], bool] = everything
    ) -> None:
        self.encounter = encounter
        self.seed = fresh_seed() if seed is None else seed
        self.question: Question | None = None
        """What the fight is waiting for, or None when it is over."""
        self._ask = ask
        self._entries: list[_Entry] = []
        self._answers: dict[Key, Answer] = {}
        self._modifiers: dict[Key, list[Modifier]] = {}
        self._steps: list[_Step] = []
        self._asked: Asked = Counter()
        self._unfinished: list[Event] = []
        self._fight = encounter.fight()
        self._table = AskingTable(lambda: self._fight.round, self._answer_to, self._modifiers)
        self._fight.ask_people(self._table)
        self._before = self._fight.snapshot()
        self._run()

    @property
    def events(self) -> list[Event]:
        """All that has happened, as the GM sees it."""
        return [event for step in self._steps for event in step.events] + self._unfinished

    def events_for(self, side: str) -> list[Event]:
        return [event for event in self.events if event.is_visible_to(side)]

    @property
    def winner(self) -> str | None:
        return self._fight.winning_side()

    def conditions(self) -> dict[str, str]:
        """How each fighter is doing at this very question."""
        return {fighter.name: fighter.condition() for fighter in self._fight.participants}

    def fight(self) -> Fight:
        """A copy, left to its tactics, of the fight before the unfinished step: for odds and forecasts."""
        copy = self.encounter.fight()
        copy.restore(self._before)
        return copy

    def enter(self, *faces: int) -> None:
        """Answers a roll with real dice."""
        self.answer(Dice(faces))

    def give(self, reading: str | int | None = None, *, damage: int | None = None) -> None:
        """Answers a roll with no dice: by a color or a total, by the damage that gets through, or both."""
        self.answer(Dice(reading=reading, damage=damage))

    def accept(self) -> None:
        """Has the program roll, or takes the suggested decision."""
        self.answer(self._default_for(self._waiting_for(None)))

    def answer(self, answer: Answer, key: Key | None = None) -> None:
        """Takes an option, an amount or dice. With `key`, an answer to any other question is refused."""
        question = self._waiting_for(key)
        question.read(answer)
        self._answers[question.key] = answer
        self._entries.append(_Entry(len(self._steps), question.key, answer))
        self._run()

    def modify(self, amount: int, reason: str, key: Key | None = None) -> None:
        """Puts the GM's own modifier on the roll being asked for, which is then asked again."""
        question = self._waiting_for(key)
        if not isinstance(question, RollQuestion) or question.modifiers is None:
            raise Illegal("This question takes no modifier.")
        if type(amount) is not int or abs(amount) > LARGEST_MODIFIER:
            raise BadInput(f"A modifier is a whole number from -{LARGEST_MODIFIER} to {LARGEST_MODIFIER}.")
        modifier = Modifier(amount, printable(" ".join(reason.split())))
        self._modifiers.setdefault(question.key._replace(dice=""), []).append(modifier)
        self._entries.append(_Entry(len(self._steps), question.key._replace(dice=""), modifier))
        self._run()

    def back(self) -> None:
        """Takes back the last answer or modifier that a person gave, and all that followed from it."""
        if not self._entries:
            raise Illegal("There is nothing to take back.")
        step, key, said = self._entries.pop()
        if isinstance(said, Modifier):
            self._modifiers[key].pop()
        else:
            del self._answers[key]
        while len(self._steps) > step:
            undone = self._steps.pop()
            self._asked.subtract(undone.asked)
            self._before = undone.before
        self._run()

    def _waiting_for(self, key: Key | None) -> Question:
        if self.question is None:
            raise Illegal("The fight is over.")
        if key is not None and key != self.question.key:
            raise Illegal("That answers a question that is no longer being asked.")
        return self.question

    def _answer_to(self, question: Question) -> Answer | None:
        if question.key in self._answers:
            return self._answers[question.key]
        return None if self._ask(question) else self._default_for(question)

    def _default_for(self, question: Question) -> Answer:
        if isinstance(question, DecisionQuestion):
            return question.suggested
        # Seeded by the key, so that a rerun, or going back, shows the same dice for the same roll.
        ticket = generator(self.seed, *question.key).randrange(question.roll.size)
        return Dice(question.roll.faces_of(ticket))

    def _run(self) -> None:
        fight, table = self._fight, self._table
        fight.restore(self._before)
        self.question, self._unfinished = None, []
        while not fight.finished:
            table.start_step(self._asked)
            try:
                fight.step(table)
            except Unanswered as stop:
                self.question, self._unfinished = stop.question, table.events
                return
            self._steps.append(_Step(self._before, table.asked, table.events))
            self._asked.update(table.asked)
            self._before = fight.snapshot()
