"""The waiting question as a form to fill in, for the GM or for the player whose hero it is put to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from itertools import chain

from fracas.core.choices import Amount, Scale
from fracas.core.errors import AgainstTheRules, Illegal, Stale
from fracas.core.events import tell_modifiers
from fracas.core.purposes import AIMING, DECLARATION, Purpose
from fracas.play.commands.reply import Chosen, Reply, earlier_options, is_on_offer, options_for
from fracas.play.live import NOT_ALLOWED, LiveFight
from fracas.play.parsing.typed_dice import is_number
from fracas.play.parsing.typed_line import Player
from fracas.play.stepping.questions import Answer, DecisionQuestion, Key, Question, RollQuestion, is_put_to
from fracas.play.views.prompts import Prompt, ahead_of, prompt_of
from fracas.play.views.sight import for_the_player

TOO_LATE = "The fight had just moved on, so that was not done. Look again."


@dataclass(frozen=True)
class Field:
    """One decision on a form."""

    purpose: str
    """Its name among a reply's choices."""
    prompt: str
    options: list[str]
    """Empty for an amount."""
    value: str
    least: int = 0
    most: int = 0
    comes_first: bool = False
    """It has been passed already, so a change to it may change the question."""
    is_spending: bool = False


@dataclass(frozen=True)
class DiceField:
    """The roll on a form, and the ways in which it can be given."""

    dice: str
    about: str
    scale: Scale | None
    readings: list[str]
    is_a_card: bool
    is_one_die: bool
    takes_damage: bool
    takes_modifier: bool


@dataclass(frozen=True)
class Options:
    """The extras that go with some of the actions."""

    actions: list[str]
    fields: list[Field]
    is_for_all: bool


@dataclass(frozen=True)
class Form:
    """The waiting question, with all that can be given along with it."""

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
    """Those that go with any answer."""
    options: list[Options] = field(default_factory=list)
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

    @property
    def player(self) -> Player | None:
        hero = self.hero
        return None if hero is None else Player([hero], self.live.side_of(hero), self.live.now.secrets)

    def options(self, question: DecisionQuestion) -> dict[str, str]:
        return options_for(question, self.player)

    def ticket(self) -> str:
        # The GM's covers the whole moment. A player's must not change with every note that the GM makes.
        question = self.live.question
        named = (self.live.journal.name, self.live.head if self.hero is None else question and question.key)
        return blake2b(repr(named).encode(), digest_size=8, key=str(self.live.seed).encode()[:64]).hexdigest()

    def _field(self, question: DecisionQuestion, value: Answer, earlier_name: str = "") -> Field:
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
            earlier_name or decision.purpose,
            prompt[:1].upper() + prompt[1:],
            list(labels.values()),
            shown,
            *bounds,
            bool(earlier_name),
            self.live.stage.referee.roll_words.is_spending(decision.purpose),
        )

    def _later_options(self, asked: Key, following: list[tuple[Question, Answer]]) -> list[Field]:
        """Only the first of each purpose can be given ahead."""
        found: dict[str, Field] = {}
        for question, answer in following:
            is_offered = is_on_offer(question, asked, self.player) and question.key.purpose != Purpose.TARGET
            if is_offered and isinstance(question, DecisionQuestion):
                value = answer if question.decision.for_gm else question.declined
                found.setdefault(question.key.purpose, self._field(question, value))
        return list(found.values())

    def form(self) -> Form | None:
        live, question = self.live, self.live.question
        if question is None or not self.may_answer(question):
            return None
        extras = [self._field(*each, name) for name, each in earlier_options(live.now, self.player).items()]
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
        return self._with_what_follows(form, question) if decision.purpose in AIMING else form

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
        source = Chosen(self.live.now, {question.key.purpose: answer})
        return [(each, fact.answer) for each, fact in ahead_of(self.live, question, source)[1:]]

    def _with_what_follows(self, form: Form, question: DecisionQuestion) -> Form:
        """Looks ahead, so that an attack, its target and its extras can be given at once."""
        stage, suggested = self.live.stage, str(question.suggested)
        me = stage.fighters[question.key.fighter]
        known = {name for tier in stage.fight.attack_names(me) for name in tier}
        options = list(self.options(question).values())
        attacks = [each for each in options if each in known and question.key.purpose == Purpose.ACTION]
        # What a player is offered must not depend on what tactics would do.
        likeliest = suggested if self.hero is None else (attacks or options)[0]
        looked_at = [likeliest, *options] if question.key.purpose == Purpose.ACTION else [likeliest]
        after = {each: self._following(question, each) for each in dict.fromkeys(looked_at)}
        whom = {
            option: each
            for option, following in after.items()
            for each, _ in following[::-1]
            if isinstance(each, DecisionQuestion)
            and each.key.purpose == Purpose.TARGET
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
        shown = {real: label for label, real in self.options(question).items()}
        groups = _grouped(
            {shown[each]: self._later_options(question.key, after[each]) for each in after if each in shown}
        )
        # A target's options are the same whoever it is.
        common = groups.pop().fields if groups and question.key.purpose == Purpose.TARGET else []
        return replace(
            form,
            suggested=form.suggested | target,
            attacks={attack: targets for attack, targets in foes.items() if targets},
            extras=[*form.extras, *common],
            options=groups,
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
        """The values of a `Reply`."""
        self._require(ticket)
        try:
            self.live.reply(Reply(choices=dict(choices), dice=dice), self.player)
        except AgainstTheRules as error:
            if self.hero is None:
                raise
            raise Illegal(NOT_ALLOWED) from error

    def require_present(self, ticket: str) -> None:
        """For the GM's commands and typed lines."""
        self.live.catch_up()
        if ticket != self.ticket():
            raise Stale(TOO_LATE)


def _grouped(fields_by_action: Mapping[str, list[Field]]) -> list[Options]:
    """Each field comes once, with those that go with the same actions."""
    groups: dict[tuple[str, ...], list[Field]] = {}
    for each in chain.from_iterable(fields_by_action.values()):
        actions = tuple(action for action, fields in fields_by_action.items() if each in fields)
        if each not in groups.setdefault(actions, []):
            groups[actions].append(each)
    return [
        Options(list(actions), fields, len(actions) == len(fields_by_action))
        for actions, fields in groups.items()
    ]


def _suggested_extras(prompt: Prompt) -> dict[str, str]:
    """Such as the maneuver that goes with the suggested attack."""
    later = DECLARATION[DECLARATION.index("target") + 1 :]
    return {
        each.question.key.purpose: str(each.answer)
        for each in prompt.extras
        if each.question.key.purpose in later and each.answer != each.question.declined
    }
