"""An answer as a form gives it: values for the waiting question, and for the options that go with it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from fracas.core.choices import Amount
from fracas.core.errors import BadInput, Illegal
from fracas.core.words import quoted
from fracas.play.parsing.lines import LONGEST_LINE, split
from fracas.play.parsing.typed_dice import all_as_dice, is_number
from fracas.play.parsing.typed_line import Player
from fracas.play.stepping.answer_sources import Accepting, giving
from fracas.play.stepping.answering import AnswerSource
from fracas.play.stepping.asking_table import AskingTable
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.position import Fact
from fracas.play.stepping.questions import (
    Answer,
    DecisionQuestion,
    Dice,
    Key,
    Question,
    RollQuestion,
    is_put_to,
)
from fracas.play.stepping.step_runner import Moment
from fracas.play.views.sight import players_options

Choices = Annotated[dict[str, str], Field(max_length=20)]
"""By name. A decision's name is its purpose, but see `earlier_options`."""


class Reply(BaseModel):
    """A choice or a roll, together with its options, so that neither is ever taken without the other."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, str_max_length=LONGEST_LINE)

    choices: Choices = {}
    dice: str | None = None
    """As they were typed. Empty has the program roll, and None only changes the options."""

    def run(self, draft: Draft, player: Player | None = None) -> Moment:
        chosen = Chosen(draft.now, self.choices, player)
        moment = draft.play(chosen, *self._roll(draft, player))
        chosen.require_all_heard()
        if moment.position == draft.now.position:
            raise BadInput("That changes nothing.")
        return moment

    def _roll(self, draft: Draft, player: Player | None) -> list[AnswerSource]:
        """It is for this very roll. If the options change the dice, those are asked for."""
        question = draft.question
        if self.dice is None:
            return []
        if not isinstance(question, RollQuestion):
            raise BadInput("This needs a decision, not dice.")
        if not (words := [word for word in split(self.dice)[0] if word != ","]):
            return [Accepting(question.key, draft.policy)]
        thrown = all_as_dice(words, question.as_recorded())
        if player is not None and (thrown.damage is not None or (question.scale and not thrown.faces)):
            raise Illegal("Give what your dice show. Only the GM gives a result or the damage.")
        return [*giving(thrown, question, draft.position, draft.stage.referee.roll_words)]


def options_for(question: DecisionQuestion, player: Player | None) -> dict[str, str]:
    """Each as it is shown, and as the rules know it."""
    if player is None:
        return {option: option for option in question.options}
    return players_options(question, player.side, player.secrets)


def is_on_offer(question: Question, asked: Key, player: Player | None) -> bool:
    """As an option beside the question that is asked."""
    return (
        isinstance(question, DecisionQuestion)
        and question.is_on_offer_to(asked.fighter)
        and (player is None or is_put_to(question, player.fighters))
        and len(options_for(question, player)) != 1
    )


def earlier_options(now: Moment, player: Player | None) -> dict[str, tuple[DecisionQuestion, Answer]]:
    """Those that have gone by but can still be changed, by name. One whose purpose is taken gets a number."""
    if now.question is None:
        return {}
    found: dict[str, tuple[DecisionQuestion, Answer]] = {}
    for question, fact in now.since_the_last_die():
        if isinstance(question, DecisionQuestion) and is_on_offer(question, now.question.key, player):
            name = question.key.purpose
            is_taken = name in found or name == now.question.key.purpose
            found[f"{name} {len(found) + 1}" if is_taken else name] = question, fact.answer
    return found


class Chosen(AnswerSource):
    """Each choice is for one question: the one that waits, an earlier option, or the next of its purpose."""

    def __init__(self, now: Moment, choices: Mapping[str, str], player: Player | None = None) -> None:
        assert now.question is not None
        self.asked, self.choices, self.player = now.question.key, choices, player
        keys = {name: question.key for name, (question, _) in earlier_options(now, player).items()}
        self.changes_an_earlier_option = not keys.keys().isdisjoint(choices)
        keys[self.asked.purpose] = self.asked
        self.names = {key: name for name, key in keys.items() if name in choices}
        self.is_over = False

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        if not isinstance(question, DecisionQuestion):
            return None
        if not is_answered and self._comes_next(question):
            self.names[question.key] = question.key.purpose
        if question.key not in self.names or not self._may_answer(question):
            return None
        said = self.choices[self.names[question.key]].strip()
        if isinstance(question.decision, Amount):
            amount = int(said) if is_number(said) else said
            question.read(amount)
            return amount
        if said not in (options := options_for(question, self.player)):
            if question.key == self.asked and self.changes_an_earlier_option:
                return None  # The option has ruled this choice out, so the question is put again.
            raise BadInput(f"{quoted(said)} is not open here as the {question.key.purpose}.")
        return options[said]

    def _may_answer(self, question: DecisionQuestion) -> bool:
        return self.player is None or is_put_to(question, self.player.fighters)

    def _comes_next(self, question: DecisionQuestion) -> bool:
        is_ours = question.key.fighter == self.asked.fighter or question.decision.for_gm
        is_open = not (self.is_over or question.decision.is_last_resort) and self._may_answer(question)
        return is_ours and is_open and question.key.purpose in self._unheard()

    def _unheard(self) -> list[str]:
        return [name for name in self.choices if name not in self.names.values()]

    def end_step(self, table: AskingTable) -> None:
        self.is_over = True

    def require_all_heard(self) -> None:
        """While the step goes on, what is left is asked for in its turn. An only target is not asked for."""
        if self.is_over and (left := [name for name in self._unheard() if name != "target"]):
            raise BadInput(f'That leaves no choice of "{left[0]}".')


def answers_in_words(facts: Iterable[Fact], asked: Key | None) -> str:
    """What a person gave, such as "Pistol, target Coil, risk 3"."""
    words = []
    for fact in facts:
        if isinstance(fact.answer, Dice):
            words += [fact.answer.in_words()] * (fact.by_person or fact.key == asked)
        elif fact.key == asked:
            words.append(str(fact.answer))
        elif fact.by_person and fact.answer not in ("no", "none"):
            words.append(fact.key.purpose + f" {fact.answer}" * (fact.answer != "yes"))
    return ", ".join(words)
