"""The waiting question as a form to fill in, for the GM or for the player whose hero it is put to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b

from fracas.core.choices import Amount, Scale
from fracas.core.errors import AgainstTheRules, BadInput, Illegal, Stale
from fracas.core.events import tell_modifiers
from fracas.core.words import quoted
from fracas.play.live import NOT_ALLOWED, LiveFight
from fracas.play.parsing.lines import split
from fracas.play.parsing.typed_dice import all_as_dice, is_number
from fracas.play.stepping.answering import DECLARATION, AnswerSource
from fracas.play.stepping.asking_table import AskingTable
from fracas.play.stepping.questions import Answer, DecisionQuestion, Question, RollQuestion, is_put_to
from fracas.play.views.prompts import Prompt, ahead_of, prompt_of
from fracas.play.views.sight import for_the_player, players_options

TOO_LATE = "The fight had just moved on, so that was not done. Look again."


@dataclass(frozen=True)
class Field:
    purpose: str
    prompt: str
    options: list[str]
    """Empty for an amount."""
    value: str
    least: int = 0
    most: int = 0
    comes_first: bool = False
    """It has been passed already, so a change to it is sent at once, and may change the question."""

    @property
    def is_spending(self) -> bool:
        return self.purpose.startswith("karma")


@dataclass(frozen=True)
class DiceField:
    dice: str
    about: str
    scale: Scale | None
    readings: list[str]
    is_a_card: bool
    is_one_die: bool
    takes_damage: bool
    takes_modifier: bool


@dataclass(frozen=True)
class Form:
    fighter: str
    prompt: str
    ticket: str
    """Names the question, so that an answer that comes late, or twice, is refused."""
    decision: Field | None = None
    roll: DiceField | None = None
    suggestion: str = ""
    suggested: dict[str, str] = field(default_factory=dict)
    """The same by purpose, to be sent along with an extra."""
    attacks: dict[str, list[str]] = field(default_factory=dict)
    """The options that can be given together with a target, each with the foes that it can reach."""
    extras: list[Field] = field(default_factory=list)
    is_general: bool = False


class Respondent:
    """The GM's, or with a hero, that player's. A player gets no suggestion: tactics know secrets."""

    def __init__(self, live: LiveFight, hero: str | None = None) -> None:
        self.live, self.hero = live, hero

    @cached_property
    def prompt(self) -> Prompt | None:
        return prompt_of(self.live) if self.hero is None else None

    def may_answer(self, question: Question) -> bool:
        return self.hero is None or is_put_to(question, [self.hero])

    def options(self, question: DecisionQuestion) -> dict[str, str]:
        """Each as it is shown, and as the rules know it."""
        if self.hero is None:
            return {option: option for option in question.options}
        return players_options(question, self.live.side_of(self.hero), self.live.now.secrets)

    def ticket(self) -> str:
        # The GM's covers the whole moment. A player's must not change with every note that the GM makes.
        question = self.live.question
        named = (self.live.journal.name, self.live.head if self.hero is None else question and question.key)
        return blake2b(repr(named).encode(), digest_size=8, key=str(self.live.seed).encode()[:64]).hexdigest()

    def _field(self, question: DecisionQuestion, value: Answer, comes_first: bool = False) -> Field:
        decision = question.decision
        bounds = (decision.least, decision.most) if isinstance(decision, Amount) else (0, 0)
        prompt = (
            decision.prompt.removeprefix(f"{question.key.fighter}: ")
            if self.hero is None
            else for_the_player(decision.phrase, self.hero, self.live.now.secrets)
        )
        labels = {option: label for label, option in self.options(question).items()}
        shown = labels.get(str(value), "") if labels else str(value)
        return Field(
            decision.purpose,
            prompt[:1].upper() + prompt[1:],
            list(labels.values()),
            shown,
            *bounds,
            comes_first,
        )

    def _extras(self, asked: list[tuple[Question, Answer]], comes_first: bool) -> list[Field]:
        pending = self.live.question
        return [
            self._field(
                question,
                answer if comes_first or question.decision.for_gm else question.declined,
                comes_first,
            )
            for question, answer in asked
            if isinstance(question, DecisionQuestion)
            and question.is_on_offer_to(pending.key.fighter if pending else "")
            and len(self.options(question)) != 1
            and (comes_first or question.key.purpose != "target")
            and self.may_answer(question)
        ]

    def form(self) -> Form | None:
        live, question = self.live, self.live.question
        if question is None or not self.may_answer(question):
            return None
        extras = self._extras([(asked, fact.answer) for asked, fact in live.now.since_the_last_die()], True)
        fighter = question.key.fighter
        if isinstance(question, RollQuestion):
            verb = "Draw" if question.is_a_card else "Roll"
            prompt = f"{verb} {question.key.dice} for {question.key.purpose}"
            return Form(fighter, prompt, self.ticket(), roll=self._dice_field(question), extras=extras)
        decision = self._field(question, question.suggested if self.hero is None else "")
        is_general = question.decision.is_general
        form = Form(fighter, decision.prompt, self.ticket(), decision, extras=extras, is_general=is_general)
        if self.prompt:
            suggested = {decision.purpose: decision.value} | _suggested_extras(self.prompt)
            form = replace(form, suggestion=self.prompt.suggestion, suggested=suggested)
        return self._with_what_follows(form, question) if decision.purpose in ("action", "target") else form

    def _dice_field(self, question: RollQuestion) -> DiceField:
        is_gm = self.hero is None
        scale = question.scale if is_gm else question.known_scale
        known = tuple(each for each in question.modifiers or () if is_gm or not each.is_secret)
        modifiers = tell_modifiers(known, self.live.stage.referee.unit)[2:]
        about = ", ".join(filter(None, [scale.title if scale else question.roll.about, modifiers]))
        takes_a_result = is_gm and not (scale and scale.is_spending)
        named = [
            name
            for name in question.roll.names
            if question.is_a_card or (takes_a_result and not is_number(name.lstrip("-")))
        ]
        takes_damage = takes_a_result and question.roll.plain_hit is not None
        return DiceField(
            question.key.dice,
            "" if about == question.key.dice else about,
            scale,
            named,
            question.is_a_card,
            len(question.roll.sides) == 1,
            takes_damage,
            question.modifiers is not None,
        )

    def _following(self, question: DecisionQuestion, answer: str) -> list[tuple[Question, Answer]]:
        """The same fighter's decisions that would come straight after this answer."""
        source = _Filling(Respondent(self.live), question, {question.key.purpose: answer})
        return [(each, fact.answer) for each, fact in ahead_of(self.live, question, source)[1:]]

    def _with_what_follows(self, form: Form, question: DecisionQuestion) -> Form:
        """Looks ahead, so that an attack, its target and its extras can be given at once."""
        stage, suggested = self.live.stage, str(question.suggested)
        me = stage.fighters[question.key.fighter]
        known = {name for tier in stage.fight.attack_names(me) for name in tier}
        options = list(self.options(question).values())
        attacks = [each for each in options if each in known and question.key.purpose == "action"]
        # What a player is offered must not depend on what tactics would do.
        likeliest = suggested if self.hero is None else (attacks or options)[0]
        after = {each: self._following(question, each) for each in dict.fromkeys([likeliest, *attacks])}
        whom = {
            option: each
            for option, following in after.items()
            for each, _ in following[::-1]
            if isinstance(each, DecisionQuestion)
            and each.key.purpose == "target"
            and len(self.options(each)) > 1
        }
        foes = {
            attack: [
                label
                for label, real in self.options(whom[attack]).items()
                if stage.fighters[real].side != me.side
            ]
            for attack in attacks
            if attack in whom
        }
        aim = self.prompt and self.prompt.attack
        target = {"target": str(aim.target)} if aim and suggested in whom else {}
        offered = after[likeliest if likeliest in attacks or not attacks else attacks[0]]
        return replace(
            form,
            suggested=form.suggested | target,
            attacks={attack: targets for attack, targets in foes.items() if targets},
            extras=[*form.extras, *self._extras(offered, False)],
        )

    def _require(self, ticket: str) -> Question:
        self.live.catch_up()
        question = self.live.question
        if self.hero is not None and self.live.correcting:
            raise Illegal("The GM is busy, so that was not done. Try again in a moment.")
        if ticket != self.ticket() or question is None:
            raise Stale("That question had been answered already, so yours was not used.")
        if not self.may_answer(question):
            raise Illegal("That question is not yours.")
        return question

    def send(self, ticket: str, choices: Mapping[str, str], dice: str | None = None) -> None:
        """Decisions by purpose and, for a roll, the dice as they were typed. With none, the program rolls."""
        try:
            self._send(self._require(ticket), choices, dice)
        except AgainstTheRules as error:
            if self.hero is None:
                raise
            raise Illegal(NOT_ALLOWED) from error

    def _send(self, question: Question, choices: Mapping[str, str], dice: str | None) -> None:
        if dice is None:
            source = _Filling(self, question, choices)
            self.live.hear(" ".join(choices.values()), source, source.require_all_heard)
        elif not isinstance(question, RollQuestion):
            raise BadInput("This needs a decision, not dice.")
        elif not (words := [word for word in split(dice)[0] if word != ","]):
            self.live.accept()
        else:
            thrown = all_as_dice(words, question)
            if self.hero is not None and (thrown.damage is not None or (question.scale and not thrown.faces)):
                raise Illegal("Give what your dice show. Only the GM gives a color or the damage.")
            self.live.answer(thrown)

    def say(self, ticket: str, line: str) -> None:
        if self.hero is not None:
            raise Illegal("Only the GM types commands.")
        self.live.catch_up()
        if ticket != self.ticket():
            raise Stale(TOO_LATE)
        self.live.say(line)


def _suggested_extras(prompt: Prompt) -> dict[str, str]:
    """Such as the maneuver that goes with the suggested attack."""
    later = DECLARATION[DECLARATION.index("target") + 1 :]
    return {
        each.question.key.purpose: str(each.answer)
        for each in prompt.extras
        if each.question.key.purpose in later and each.answer != each.question.declined
    }


class _Filling(AnswerSource):
    def __init__(self, seat: Respondent, pending: Question, choices: Mapping[str, str]) -> None:
        self.seat, self.fighter, self.unheard = seat, pending.key.fighter, dict(choices)
        self.is_over = False

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> Answer | None:
        if self.is_over or not isinstance(question, DecisionQuestion):
            return None
        if question.key.purpose not in self.unheard:
            return None
        decision = question.decision
        is_ours = question.key.fighter == self.fighter or decision.for_gm
        if not is_ours or decision.is_last_resort or not self.seat.may_answer(question):
            return None
        said = self.unheard.pop(question.key.purpose).strip()
        if isinstance(decision, Amount):
            amount = int(said) if is_number(said) else said
            question.read(amount)
            return amount
        if said not in (options := self.seat.options(question)):
            raise BadInput(f"{quoted(said)} is not open here as the {decision.purpose}.")
        return options[said]

    def end_step(self, table: AskingTable) -> None:
        self.is_over = True

    def require_all_heard(self) -> None:
        """While the step goes on, what is left is asked for in its turn."""
        if self.is_over and (left := [purpose for purpose in self.unheard if purpose != "target"]):
            raise BadInput(f'That leaves no choice of "{left[0]}".')
