"""The short things that a GM says to get through several questions at once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from fracas.core.choices import PUT_OFF, Breach
from fracas.core.events import Modifier
from fracas.core.purposes import DECLARATION, Purpose, RollWords
from fracas.play.parsing.typed_dice import all_as_dice
from fracas.play.parsing.typed_line import is_the_gms
from fracas.play.stepping.answering import AnswerSource, Policy, fits
from fracas.play.stepping.asking_table import AskingTable
from fracas.play.stepping.position import Fact, Position
from fracas.play.stepping.questions import Answer, DecisionQuestion, Dice, Key, Question, RollQuestion


def _is_breach(question: Question) -> bool:
    return isinstance(question, DecisionQuestion) and isinstance(question.decision, Breach)


class Exactly(AnswerSource):
    """One answer to one question, as a button gives it."""

    def __init__(self, key: Key, answer: Answer) -> None:
        self.key, self.answer = key, answer
        self.was_heard = False

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        if question.key != self.key:
            return None
        question.read(self.answer)
        self.was_heard = True
        return self.answer


def giving(answer: Answer, question: Question, position: Position, words: RollWords) -> list[Exactly]:
    """The answer comes first. With no die to add to, tactics take back the points they announced."""
    sources = [Exactly(question.key, answer)]
    if isinstance(answer, Dice) and not answer.faces:
        announced = [each for each in position.answers if each.answer == "yes" and not each.by_person]
        sources += [
            Exactly(each.key, "no")
            for each in announced
            if words.is_spending(each.key.purpose) and each.key.fighter == question.key.fighter
        ]
    return sources


class Accepting(AnswerSource):
    """Enter: the program rolls, or the suggestion stands, for the whole of a declaration."""

    def __init__(self, key: Key, policy: Policy) -> None:
        self.key, self.policy = key, policy
        self.goes_on = False

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        key = question.key
        if key == self.key:
            self.goes_on = key.purpose == Purpose.ACTION and self.policy.ask is None
            return self.policy.accept(question)
        follows = self.goes_on and key.fighter == self.key.fighter and key.purpose in DECLARATION
        return (
            question.suggested
            if follows and not is_answered and isinstance(question, DecisionQuestion)
            else None
        )

    def end_step(self, table: AskingTable) -> None:
        self.goes_on = False


class Going(AnswerSource):
    """A fighter is left to the suggestions and the program's dice, to the end of its turn or declaration.

    The GM's other fighters go along. No Karma is spent unasked, and no other player's die is rolled.
    """

    def __init__(self, asked: Key, policy: Policy) -> None:
        self.asked, self.fighter, self.policy = asked, asked.fighter, policy

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        key = question.key
        if is_answered or _is_breach(question):
            return None
        is_extra = isinstance(question, DecisionQuestion) and question.decision.optional
        if is_extra and key != self.asked and key.purpose not in DECLARATION:
            return None
        goes_along = self.fighter and key.turn and is_the_gms(key.fighter, table)
        return self.policy.accept(question) if key.fighter == self.fighter or goes_along else None

    def end_step(self, table: AskingTable) -> None:
        if table.clock.turn != self.fighter:
            self.fighter = ""


class _ForThePhase(AnswerSource):
    is_over = False

    def end_step(self, table: AskingTable) -> None:
        self.is_over = self.is_over or not table.stage.referee.is_declaring()


class AsBefore(_ForThePhase):
    """Everyone who has yet to declare takes the suggestion, which is last round's where that can be."""

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        is_part = isinstance(question, DecisionQuestion) and question.key.purpose in DECLARATION
        if self.is_over or is_answered or not is_part or question.key.fighter in table.seating.auto:
            return None
        assert isinstance(question, DecisionQuestion)
        return question.suggested


class Skipping(_ForThePhase):
    """Everyone who has yet to declare will say what it does on its turn."""

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        is_manual = question.key.fighter not in table.seating.auto
        return "yes" if not self.is_over and question.key.purpose == PUT_OFF and is_manual else None


class Initiatives(_ForThePhase):
    """The rolls that were typed are kept, and the program rolls the blanks."""

    changes_dice = True

    def __init__(self, typed: Sequence[tuple[Collection[str], Sequence[str]]], policy: Policy) -> None:
        """Each roll is given for a fighter, or for whichever of a group or a side makes it."""
        self.unused, self.policy = list(typed), policy

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        if self.is_over or not isinstance(question, RollQuestion):
            return None
        for fighters, words in self.unused:
            if question.key.fighter in fighters and question.key.purpose == Purpose.INITIATIVE:
                self.unused.remove((fighters, words))
                return all_as_dice(words, question)
        return None if is_answered else self.policy.roll(question)

    def end_step(self, table: AskingTable) -> None:
        self.is_over = True


class Replaying(AnswerSource):
    """Old answers, each for its own question and no other."""

    is_a_fallback = True

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.facts: dict[Key, Fact] = {}
        self.own: list[tuple[Key, Modifier]] = []
        self.learn(facts)

    def learn(self, facts: Iterable[Fact]) -> None:
        self._latest: set[Key] = set()
        for fact in facts:
            self._latest |= {fact.key} if fact.by_person else set()
            self.facts[fact.key] = fact

    def forget(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self.facts.pop(key, None)

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        if _is_breach(question):
            return "yes"
        fact = self.facts.get(question.key)
        if fact is None or (is_answered and fact.key not in self._latest) or not fits(fact.answer, question):
            return None
        is_barred = isinstance(question, DecisionQuestion) and fact.answer in question.barred
        was_forced = (
            any(key.purpose == Breach.purpose and key[:2] == fact.key[:2] for key in self.facts)
            if is_barred
            else True
        )
        return fact.answer if was_forced else None

    def modifiers(self, key: Key, table: AskingTable) -> tuple[Modifier, ...]:
        return tuple(modifier for at, modifier in self.own if at == key)

    def is_a_persons(self, key: Key) -> bool:
        return key not in self.facts or self.facts[key].by_person


class Overriding(AnswerSource):
    """Other dice for one old roll."""

    def __init__(self, key: Key, words: Sequence[str]) -> None:
        self.key, self.words = key, words
        self.was_heard = False

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        if question.key != self.key or not isinstance(question, RollQuestion):
            return None
        self.was_heard = True
        return all_as_dice(self.words, question)


class Noting(AnswerSource):
    """Answers nothing, and keeps what was asked."""

    def __init__(self) -> None:
        self.questions: list[Question] = []

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> None:
        self.questions.append(question)
