"""What a person needs in order to answer: the suggestion in full, the extras on offer, and the odds."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from fracas.analysis.odds import AttackOdds, attack_odds
from fracas.core.engine.trial import AttackQuery
from fracas.core.errors import FracasError
from fracas.core.events import Modifier
from fracas.core.purposes import MANEUVERS, Purpose, RollWords
from fracas.play.live import LiveFight
from fracas.play.parsing.line_fitting import whose_dice
from fracas.play.stepping import effects
from fracas.play.stepping.answer_sources import Accepting
from fracas.play.stepping.answering import AnswerSource
from fracas.play.stepping.asking_table import AskingTable
from fracas.play.stepping.position import Fact
from fracas.play.stepping.questions import Answer, DecisionQuestion, Key, Question, RollQuestion
from fracas.play.stepping.step_runner import StepRunner

DEFENSES = ("reaction", "defense")


@dataclass(frozen=True)
class Extra:
    """An optional decision that can still be made along with the question."""

    question: DecisionQuestion
    answer: Answer
    """As it stands, or as it would if the suggestion were taken."""


@dataclass(frozen=True)
class Prompt:
    question: Question
    suggestion: str
    """What Enter does."""
    extras: list[Extra]
    attack: AttackQuery | None
    """The attack in hand or, for a declaration, the one suggested."""
    roller: str = ""
    """Whose roll a typed die would be, if not that of the fighter who is asked."""
    roll_words: RollWords = field(default_factory=RollWords)


def prompt_of(live: LiveFight) -> Prompt | None:
    question = live.question
    if question is None:
        return None
    fighter = question.key.fighter
    ahead = ahead_of(live, question) if isinstance(question, DecisionQuestion) else []
    own = [fact for _, fact in (*live.now.answered, *ahead) if fact.key.fighter == fighter]
    declared = {fact.key.purpose: fact.answer for fact in own}
    maneuvers = [str(f.answer) for f in own if f.key.purpose in MANEUVERS and f.answer != "none"]
    extras = [
        Extra(asked, fact.answer)
        for asked, fact in (*live.now.since_the_last_die(), *ahead[1:])
        if isinstance(asked, DecisionQuestion) and asked.is_on_offer_to(fighter)
    ]
    attack = live.now.attack
    if attack is None and "target" in declared:
        target, action = str(declared["target"]), str(declared.get("action"))
        attack = AttackQuery(fighter, target, action, ", ".join(maneuvers) or None)
    roller = whose_dice(live.now)
    is_awaited = roller != fighter and roller in live.now.position.seating.real_dice
    return Prompt(
        question,
        _suggestion(question, declared, maneuvers),
        extras,
        attack,
        roller * is_awaited,
        live.stage.referee.roll_words,
    )


def waiting_actions(live: LiveFight) -> list[str]:
    """The GM's that will be done when the rolls in hand are finished."""
    position = live.now.position
    waiting = [each.action for each in position.actions[not position.step_first :]]
    return [each.in_words() for each in waiting if each.is_seen_to_wait]


class _Enough(Exception):
    pass


class _Stopping(AnswerSource):
    """The rest of a step can be long: an attack on a crowd, say."""

    def __init__(self, key: Key) -> None:
        self.key, self.has_come = key, False

    def hear(self, question: Question, table: AskingTable, is_answered: bool) -> None:
        if self.has_come and (isinstance(question, RollQuestion) or question.key.fighter != self.key.fighter):
            raise _Enough
        self.has_come |= question.key == self.key


def ahead_of(
    live: LiveFight, question: Question, source: AnswerSource | None = None
) -> list[tuple[Question, Fact]]:
    """The question, and the same fighter's decisions that would come straight after it."""
    policy = replace(live.policy, never_waits=True)
    sources = [_Stopping(question.key), source or Accepting(question.key, policy)]
    course = StepRunner(live.stages, live.now.position, policy, sources)
    with suppress(_Enough):
        course.look_at_step()
    return list(dropwhile(lambda each: each[0].key != question.key, course.stage.table.answered))


def _suggestion(question: Question, declared: dict[str, Answer], maneuvers: list[str]) -> str:
    if isinstance(question, RollQuestion):
        return "the program draws" if question.is_a_card else "the program rolls"
    if question.key.purpose != Purpose.ACTION:
        return str(question.suggested)
    on = f" on {declared['target']}" if "target" in declared else ""
    return ", ".join(
        [f"{question.suggested}{on}", *maneuvers, *["dodging"] * (declared.get("dodging") == "yes")]
    )


def odds_of(live: LiveFight, attack: AttackQuery) -> AttackOdds | None:
    """From the start of this step, with all the GM's effects and modifiers. None if it is no attack."""
    stage, now, clock = live.stage, live.now, live.now.clock
    if clock.turn != attack.attacker:  # Some effects will have ended by the time that it is made.
        clock = effects.begin_turn(effects.end_turn(clock), attack.attacker)
    on_this_attack = now.position.modifiers if now.attack and now.attack.attacker == attack.attacker else ()

    def own(roller: str, purpose: str) -> list[Modifier]:
        lasting = effects.on_roll(clock, stage.referee, roller, purpose, attack)
        single = [each for key, each in on_this_attack if (key.fighter, key.purpose) == (roller, purpose)]
        return [*(Modifier(each.amount, each.name) for each in lasting), *single]

    stage.quiet.restore_fields(now.position.fields)
    try:
        return attack_odds(stage.quiet, attack, False, own if clock.effects or on_this_attack else None)
    except FracasError:
        return None


def odds_before_roll(live: LiveFight) -> AttackOdds | None:
    """For an attack roll whose odds are not on its scale, since the defense is rolled after it."""
    question, attack = live.question, live.now.attack
    if not isinstance(question, RollQuestion) or attack is None or live.now.has_results:
        return None
    if question.key.fighter != attack.attacker:
        return None
    said = {fact.key.purpose: fact.answer for _, fact in live.now.answered}
    defense = next((str(said[each]) for each in DEFENSES if each in said), None)
    return odds_of(live, live.stage.referee.as_asked(attack, defense, said))


def odds_of_option(live: LiveFight, prompt: Prompt, option: str) -> AttackOdds | None:
    """Of the attack, if this were the answer and the rest were as suggested."""
    attack, purpose = prompt.attack, prompt.question.key.purpose
    if attack is None:
        return None
    if purpose == Purpose.ACTION:
        return odds_of(
            live,
            replace(attack, attack=option, maneuver=attack.maneuver if option == attack.attack else None),
        )
    if purpose == Purpose.TARGET:
        return odds_of(live, replace(attack, target=option))
    return odds_of(live, live.stage.referee.as_asked(attack, option, {})) if purpose in DEFENSES else None
