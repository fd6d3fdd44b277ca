"""Where each answer comes from: the record, then what has just been said, then the program."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from fracas.core.choices import PUT_OFF, Breach
from fracas.core.engine.seeded import generator
from fracas.core.errors import AgainstTheRules, BadInput
from fracas.core.events import Modifier
from fracas.core.purposes import Purpose
from fracas.play.stepping.asking_table import AskingTable, Unanswered
from fracas.play.stepping.position import Fact, Position
from fracas.play.stepping.questions import Answer, DecisionQuestion, Dice, Key, Question, RollQuestion


def everything(question: Question) -> bool:
    return True


def essentials(question: Question) -> bool:
    """Every roll and every real decision, but not the extras that a player would speak up for."""
    return not (isinstance(question, DecisionQuestion) and question.decision.optional)


def nothing(question: Question) -> bool:
    return False


@dataclass(frozen=True)
class Policy:
    """What is done about a question that nobody has answered."""

    seed: int
    ask: Callable[[Question], bool] | None = None
    """Which questions wait for a person. With None, the fight's seating says."""
    asks_every_roll: bool = False
    never_waits: bool = False
    """For looking ahead: what would wait for a person is rolled, or taken as suggested."""

    def roll(self, question: RollQuestion) -> Dice:
        # Seeded by the key, so that going back shows the same dice for the same roll.
        ticket = generator(self.seed, *question.key).randrange(question.roll.size)
        faces, names = question.roll.faces_of(ticket), list(question.roll.names)
        # A card is kept by name, since its place in the deck shifts when an earlier draw is corrected.
        is_named = question.is_a_card and len(names) == question.roll.size
        return Dice(reading=names[faces[0] - 1]) if is_named else Dice(faces)

    def is_manual(self, fighter: str, position: Position) -> bool:
        return self.ask is None and fighter not in position.seating.auto

    def accept(self, question: Question) -> Answer:
        return self.roll(question) if isinstance(question, RollQuestion) else question.suggested

    def default(self, question: Question, position: Position) -> Answer | None:
        answer = self._unasked(question, position)
        return self.accept(question) if answer is None and self.never_waits else answer

    def _unasked(self, question: Question, position: Position) -> Answer | None:
        fighter = question.key.fighter
        if isinstance(question, RollQuestion):
            waits = self.ask(question) if self.ask else fighter in position.seating.real_dice
            return None if waits or self.asks_every_roll else self.roll(question)
        decision, is_manual = question.decision, self.is_manual(fighter, position)
        if question.is_foregone:
            return question.suggested
        if decision.is_last_resort:
            return (
                "yes" if decision.purpose == PUT_OFF and is_manual and not position.seating.declares else "no"
            )
        if not is_manual:
            return None if self.ask and self.ask(question) else question.suggested
        if not decision.optional or (
            decision.purpose == Purpose.ACTIONS and _tried_for_more(fighter, position)
        ):
            return None
        return question.unspoken


def _tried_for_more(fighter: str, position: Position) -> bool:
    return position.habits.get(fighter, {}).get("actions", 1) != 1


class AnswerSource:
    """Something that a person has said, which may answer several questions."""

    changes_dice = False
    is_a_fallback = False
    """It is heard after all the others, and adds no modifier that is there already."""

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        """An answered decision comes up again only while no die has been thrown since."""
        raise NotImplementedError

    def modifiers(self, key: Key, table: AskingTable) -> tuple[Modifier, ...]:
        return ()

    def is_a_persons(self, key: Key) -> bool:
        return True

    def end_step(self, table: AskingTable) -> None:
        pass


class Answering:
    """For one step."""

    def __init__(self, position: Position, policy: Policy, sources: Sequence[AnswerSource]) -> None:
        self.position, self.policy = position, policy
        self.sources = sorted(sources, key=lambda source: source.is_a_fallback)
        self.recorded = {fact.key: fact for fact in position.answers}
        self.rolled = {fact.key._replace(dice=""): fact for fact in position.answers if fact.is_a_roll}
        rolls = [place for place, fact in enumerate(position.answers) if fact.is_a_roll]
        self.fixed = {fact.key for fact in position.answers[: rolls[-1] + 1]} if rolls else set()
        self.waiting = list(position.modifiers)
        self.is_listening = False
        """An error that comes while this holds is in what was said, and not in what is being done."""

    def modifiers(
        self, key: Key, table: AskingTable
    ) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...] | None]:
        if fact := self.rolled.get(key):
            return fact.modifiers, fact.marked_effects
        for source in self.sources:
            said = [(key, each) for each in source.modifiers(key, table)]
            self.waiting += (
                (Counter(said) - Counter(self.waiting)).elements() if source.is_a_fallback else said
            )
        return tuple(modifier for at, modifier in self.waiting if at == key), None

    def answer(self, question: Question, table: AskingTable) -> Fact:
        self.is_listening = True
        fact = self._answer(question, table)
        self.is_listening = False
        return fact

    def _answer(self, question: Question, table: AskingTable) -> Fact:
        key = question.key
        question = self._with_habit(question, table)
        recorded = self.recorded.get(key)
        if recorded is not None and not self._still_fits(recorded, question):
            recorded = None
        for source in self.sources:
            is_open = (
                recorded is None or key not in self.fixed or (source.changes_dice and recorded.is_a_roll)
            )
            if is_open and (said := source.hear(question, table, recorded is not None)) is not None:
                return Fact(key, said, source.is_a_persons(key))
        if recorded is not None:
            return recorded
        if isinstance(question, DecisionQuestion) and isinstance(question.decision, Breach):
            raise AgainstTheRules(f"{question.prompt} To force it, end the line with !")
        if (default := self.policy.default(question, self.position)) is None:
            raise Unanswered(question)
        return Fact(key, default)

    def _still_fits(self, fact: Fact, question: Question) -> bool:
        if isinstance(question, DecisionQuestion) and fact.answer in question.barred:
            return any(key.purpose == Breach.purpose for key in self.recorded)
        if isinstance(question, RollQuestion):
            question = question.as_recorded()
        return fits(fact.answer, question)

    def _with_habit(self, question: Question, table: AskingTable) -> Question:
        """A declaration defaults to the fighter's last one, as far as that is still possible."""
        fighter, purpose = question.key.fighter, question.key.purpose
        habit = self.position.habits.get(fighter, {})
        if (
            not isinstance(question, DecisionQuestion)
            or purpose not in habit
            or not self.policy.is_manual(fighter, self.position)
        ):
            return question
        said = {fact.key.purpose: fact.answer for _, fact in table.answered if fact.key.fighter == fighter}
        is_restated = said.get("another plan") == "yes"
        if is_restated or said.get("action", habit.get("action")) != habit.get("action"):
            return question
        if not fits(habit[purpose], question) or habit[purpose] in (*question.barred, *question.pointless):
            return question
        return replace(question, decision=replace(question.decision, suggested=question.read(habit[purpose])))


def fits(answer: Answer, question: Question) -> bool:
    try:
        question.read(answer)
    except BadInput:
        return False
    return True
