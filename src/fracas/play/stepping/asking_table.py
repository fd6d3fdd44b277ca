"""The table of live play: it gives the answers that it has, and stops at the first that it lacks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from fracas.core.choices import Decision, Scale
from fracas.core.engine.dice import Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import AWAITED, STANDING, Participant
from fracas.core.engine.table import Table, tell
from fracas.core.engine.trial import AttackQuery
from fracas.core.events import Event, FightEnded, Happening, Modifier, RoundBegan, Told
from fracas.core.secrets import Secrets
from fracas.play.history.log import Logged, logged
from fracas.play.stepping import effects
from fracas.play.stepping.position import Clock, Fact, Position
from fracas.play.stepping.questions import DecisionQuestion, Key, Question, RollQuestion
from fracas.play.views.sight import secrets_of

if TYPE_CHECKING:
    from fracas.play.stepping.stage import Stage

WEARS_OFF = Happening("wears off", "{thing} ends for {fighter}.", "action", "side")
WEARS_OFF_UNSEEN = WEARS_OFF._replace(seen_by="gm")
GMS_TURN = "the GM"


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Answerer(Protocol):
    def modifiers(
        self, key: Key, table: AskingTable
    ) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...] | None]:
        """The GM's on this roll and, if it has been made already, those that effects then gave it."""

    def answer(self, question: Question, table: AskingTable) -> Fact:
        """Or raises `Unanswered`."""


class AskingTable(Table):
    def __init__(self, stage: Stage) -> None:
        super().__init__(True)
        self.is_live = self.keeps_time = True
        self.stage = stage

    def start_step(self, position: Position, answerer: Answerer, is_an_action: bool) -> None:
        self.answerer = answerer
        self.is_an_action = is_an_action
        self.clock = position.clock
        self.seating = position.seating
        self._hiders = [self.stage.fighters[name] for name in position.seating.hidden]
        self.asked = dict(position.asked)
        # What the questions are part of, if a GM's action or an attack. No other can ever take their answers.
        self._cause = f"order {position.actions[0].entry}" if is_an_action else ""
        self._asked_for_cause: dict[str, int] = {}
        self.attack: AttackQuery | None = None
        self.answered: list[tuple[Question, Fact]] = []
        self._told: list[tuple[Event, frozenset[str], Key | None]] = []
        self._last_roll: Key | None = None
        self._has_rolled_with_a_secret = False
        self._scales: tuple[Scale | None, Scale | None] = None, None
        self._summing: tuple[Key, Modifiers, tuple[Modifier, ...], tuple[Modifier, ...]] | None = None

    @property
    def hidden(self) -> frozenset[str]:
        return frozenset(each.name for each in self._hiders if each.is_unseen)

    def hide(self, fighter: Participant, is_hidden: bool = True) -> None:
        fighter.is_unseen = is_hidden
        self._hiders.append(fighter)

    def secrets(self, hidden: frozenset[str]) -> Secrets:
        return secrets_of(self.stage, hidden, self.seating.aliases)

    def logged(self) -> list[Logged]:
        secrets = {hidden: self.secrets(hidden) for hidden in {each[1] for each in self._told}}
        befores = [None, *(each[0] for each in self._told)]
        return [
            logged(event, before, roll, secrets[hidden])
            for (event, hidden, roll), before in zip(self._told, befores, strict=False)
        ]

    def report(self, event: Event) -> None:
        if self._has_rolled_with_a_secret and isinstance(event, Told):
            event = replace(event, follows_a_secret=True)
        self._told.append((event, self.hidden, self._last_roll))
        self._last_roll = None
        if isinstance(event, RoundBegan):
            self.asked = {}
            self._move_clock(lambda clock: effects.begin_round(clock, event.number, self._gets_turns))
        elif isinstance(event, FightEnded):
            self.clock = effects.end_turn(self.clock)

    def _gets_turns(self, name: str) -> bool:
        return self.stage.fighters[name].status in (STANDING, AWAITED)

    def _move_clock(self, move: Callable[[Clock], Clock]) -> None:
        before, self.clock = self.clock, move(self.clock)
        left = {(each.fighter, each.name) for each in self.clock.effects}
        for effect in before.effects:
            if (effect.fighter, effect.name) not in left:
                happening = WEARS_OFF_UNSEEN if effect.is_secret else WEARS_OFF
                tell(self, self.stage.fighters[effect.fighter], happening, thing=effect.name)

    def begin_turn(self, who: Participant) -> None:
        self._move_clock(lambda clock: effects.begin_turn(clock, who.name))

    def end_turn(self, who: Participant) -> None:
        has_given_way = who.index in self.stage.referee.turns()[1]
        self._move_clock(lambda clock: replace(clock, turn="") if has_given_way else effects.end_turn(clock))

    def engage(self, attack: AttackQuery) -> None:
        self.attack = attack
        topic = _topic(self.clock.turn, attack.attacker, "attacks")
        nth = self.asked[topic] = self.asked.get(topic, 0) + 1
        self._cause = f"{attack.attacker} on {attack.target}" + f" ({nth})" * (nth > 1)
        self._asked_for_cause = {}

    def foresee(self, scale: Scale, known: Scale) -> None:
        self._scales = scale, known

    @property
    def _counts(self) -> dict[str, int]:
        return self._asked_for_cause if self._cause else self.asked

    def _key(self, who: Participant, purpose: str) -> Key:
        turn = GMS_TURN if self.is_an_action else self.clock.turn
        nth = self._counts.get(_topic(turn, who.name, purpose), 0) + 1
        return Key(self.stage.fight.round, who.name, purpose, nth, "", turn, self._cause)

    def _count(self, question: Question, fact: Fact) -> None:
        key = question.key
        self._counts[_topic(key.turn, key.fighter, key.purpose)] = key.nth
        self.answered.append((question, fact))

    def add_own_modifiers(self, modifiers: Modifiers, who: Participant, purpose: str) -> None:
        key = self._key(who, purpose)
        own, lasting = self.answerer.modifiers(key, self)
        if lasting is None:
            found = effects.on_roll(self.clock, self.stage.referee, who.name, purpose, self.attack)
            lasting = tuple(Modifier(each.amount, each.name, each.is_secret) for each in found)
        self._summing = (key, modifiers, own, lasting)
        for modifier in (*lasting, *own):
            (modifiers.add_secretly if modifier.is_secret else modifiers.add)(
                modifier.amount, modifier.reason
            )

    def roll(self, roll: Roll, who: Participant, purpose: str) -> int:
        key = self._key(who, purpose)
        summing = self._summing if self._summing and self._summing[0] == key else None
        question = RollQuestion(
            key._replace(dice=roll.dice), who.side_name, roll, summing and summing[1].reasons, *self._scales
        )
        self._scales = None, None
        fact = self.answerer.answer(question, self)
        reading, self.thrown = question.as_recorded().read(fact.answer)
        own, lasting = summing[2:] if summing else ((), ())
        self._count(question, Fact(fact.key, fact.answer, fact.by_person, own, lasting))
        self._last_roll = question.key
        self._has_rolled_with_a_secret |= summing is not None and summing[1].has_secret()
        return reading

    def decide(self, who: Participant, decision: Decision) -> int:
        question = DecisionQuestion(self._key(who, decision.purpose), who.side_name, decision)
        fact = self.answerer.answer(question, self)
        self._count(question, fact)
        return question.read(fact.answer)


def _topic(turn: str, fighter: str, purpose: str) -> str:
    return f"{turn}\t{fighter}\t{purpose}"
