"""Playing on from a position, until a question has to wait for a person."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from fracas.core.engine.table import tell
from fracas.core.engine.tape import Snapshot
from fracas.core.engine.trial import AttackQuery
from fracas.core.errors import FracasError
from fracas.core.events import Happening
from fracas.core.purposes import DECLARATION, Purpose
from fracas.core.secrets import Secrets
from fracas.play.commands.action_step import ActionStep
from fracas.play.history.log import Logged
from fracas.play.parsing.typed_line import Reach, TypedLine
from fracas.play.stepping.answering import Answering, AnswerSource, Policy
from fracas.play.stepping.asking_table import AskingTable, Unanswered
from fracas.play.stepping.position import Clock, Fact, Position, Seating, WaitingAction
from fracas.play.stepping.questions import Question
from fracas.play.stepping.stage import Stage, Stages
from fracas.play.views.sight import secrets_of

NOT_NEEDED = Happening("not needed", '"{thing}", typed ahead for {fighter}, was not needed.', seen_by="gm")
NOT_DONE = Happening("not done", "Not done: {thing}", "action", "gm")


@dataclass(frozen=True)
class Moment:
    """Where a `StepRunner` has stopped."""

    position: Position
    events: list[Logged]
    """Of the steps that it finished."""
    facts: list[Fact]
    """The answers that it added or changed."""
    question: Question | None
    # The rest is of the unfinished step.
    state: Snapshot
    clock: Clock
    secrets: Secrets
    unfinished: Sequence[Logged] = ()
    answered: Sequence[tuple[Question, Fact]] = ()
    attack: AttackQuery | None = None
    has_results: bool = False
    """Dice have fallen or someone is hurt, so nothing can be slipped in before the step."""

    def since_the_last_die(self) -> list[tuple[Question, Fact]]:
        """The decisions of this step that can still be changed."""
        latest_first = takewhile(lambda each: not each[1].is_a_roll, reversed(self.answered))
        return list(latest_first)[::-1]

    def after(self, earlier: Moment) -> Moment:
        """With what happened on the way to the earlier moment too."""
        return replace(self, events=earlier.events + self.events, facts=earlier.facts + self.facts)


class StepRunner:
    """Runs the fight's steps and the GM's waiting actions, taking answers from the `sources`."""

    def __init__(
        self, stages: Stages, position: Position, policy: Policy, sources: Sequence[AnswerSource] = ()
    ) -> None:
        self.stages, self.position, self.policy = stages, position, policy
        self.ahead = {
            name: TypedLine(self.stage.referee.roll_words, words, name, None, Reach.PLAIN)
            for name, words in position.unsaid.items()
        }
        self.sources = list(sources)
        self.events: list[Logged] = []
        self.facts: list[Fact] = []
        self.refusals: list[tuple[WaitingAction, FracasError]] = []
        self.stage.put_at(position)

    @property
    def stage(self) -> Stage:
        return self.stages[self.position.roster]

    def run(self, most_steps: int = -1) -> Moment:
        """A GM's action that cannot be done is noted and passed over."""
        while most_steps and (self.position.actions or not self.stage.fight.finished):
            if stopped := self._step():
                return stopped
            most_steps -= 1
        stage = self.stage
        stage.table.start_step(self.position, Answering(self.position, self.policy, ()), False)
        return self._moment(stage.fight.snapshot(), None)

    def look_at_step(self) -> list[tuple[Question, Fact]]:
        """Plays one step, and returns all that it asked."""
        self._step()
        return self.stage.table.answered

    def _step(self) -> Moment | None:
        position, stage = self.position, self.stage
        table, before = stage.table, stage.fight.snapshot()
        is_an_action = bool(position.actions) and not position.step_first
        vigor = [(each.vigor(), each.status) for each in stage.fighters.values()]
        answering = Answering(position, self.policy, [*self.sources, *self.ahead.values()])
        table.start_step(position, answering, is_an_action)
        try:
            if is_an_action:
                position = ActionStep(position, self.stages).run()
            else:
                stage.fight.step(table)
        except Unanswered as stop:
            is_hurt = any(
                each.vigor() != was[0] for each, was in zip(stage.fighters.values(), vigor, strict=True)
            )
            return self._stop(before, stop.question, answering, is_hurt)
        except FracasError as error:
            if not is_an_action or answering.is_listening:
                raise
            self.refusals.append((position.actions[0], error))
            stage.fight.restore(before)
            tell(table, stage.fight.participants[0], NOT_DONE, thing=str(error))
            ActionStep(position, self.stages).settle()
        self._finish(position, self.stages[position.roster].table, answering, is_an_action)
        return None

    def _finish(
        self, position: Position, table: AskingTable, answering: Answering, was_an_action: bool
    ) -> None:
        for source in (*self.sources, *self.ahead.values()):
            source.end_step(table)
        is_round_over = not was_an_action and table.stage.referee.is_between_rounds()
        for name, typed_line in list(self.ahead.items()):
            if typed_line.is_over or is_round_over or not typed_line.left():
                del self.ahead[name]
                if typed_line.left():
                    tell(table, table.stage.fighters[name], NOT_NEEDED, thing=" ".join(typed_line.left()))
        facts = [fact for _, fact in table.answered]
        used = {fact.key for fact in facts}
        self.events += table.logged()
        self._note(facts)
        self.position = replace(
            position,
            clock=table.clock,
            asked=table.asked,
            answers=()
            if is_round_over
            else tuple(
                fact
                for fact in position.answers
                if fact.key not in used and (was_an_action or fact.is_a_roll)
            ),
            modifiers=position.modifiers if was_an_action else (),
            actions=position.actions[was_an_action:],
            step_first=False,
            seating=replace(position.seating, hidden=tuple(sorted(table.hidden))),
            habits=_with_habits(position, facts),
        )

    def _note(self, facts: list[Fact]) -> None:
        self.facts += [fact for fact in facts if fact not in self.position.answers]

    def _stop(self, before: Snapshot, question: Question, answering: Answering, is_hurt: bool) -> Moment:
        table = self.stage.table
        facts = [fact for _, fact in table.answered]
        used = {fact.key for fact in facts}
        self._note(facts)
        unused = [fact for fact in self.position.answers if fact.key not in used and fact.key != question.key]
        answers = (
            *[fact for fact in unused if fact.is_a_roll],
            *facts,
            *[fact for fact in unused if not fact.is_a_roll],
        )
        self.position = replace(self.position, answers=answers, modifiers=tuple(answering.waiting))
        unfinished = table.logged()
        return replace(
            self._moment(before, question),
            unfinished=unfinished,
            answered=table.answered,
            attack=table.attack,
            has_results=is_hurt or any(fact.is_a_roll for fact in facts),
        )

    def _moment(self, before: Snapshot, question: Question | None) -> Moment:
        fight, table = self.stage.fight, self.stage.table
        now, secrets = fight.snapshot(), table.secrets(table.hidden)
        fight.restore(before)
        unsaid = {
            name: tuple(typed_line.left()) for name, typed_line in self.ahead.items() if typed_line.left()
        }
        seating = _in_order_seen(self.position.seating, self.stage)
        position = replace(self.position, fields=fight.fields(), unsaid=unsaid, seating=seating)
        return Moment(position, self.events, self.facts, question, now, table.clock, secrets)


def _in_order_seen(seating: Seating, stage: Stage) -> Seating:
    """Puts the aliases of the unseen last, so that no alias loses its number to a foe who appears later."""
    in_order = secrets_of(stage, seating.hidden, seating.aliases).aliases if seating.aliases else ()
    return replace(seating, aliases={name: seating.aliases[name] for name in in_order})


def _with_habits(position: Position, facts: list[Fact]) -> dict[str, dict[str, str | int]]:
    declared: dict[str, dict[str, str | int]] = {}
    for fact in facts:
        if fact.key.purpose in DECLARATION and isinstance(fact.answer, str | int):
            said = declared.setdefault(fact.key.fighter, {})
            # The "none" that closes a list of maneuvers must not replace the one before it.
            if fact.key.purpose != Purpose.ANOTHER_MANEUVER or fact.key.purpose not in said:
                said[fact.key.purpose] = fact.answer
    # A later attack in the same turn says nothing of dodging or of multiple actions.
    kept = {
        name: {
            purpose: answer
            for purpose, answer in position.habits.get(name, {}).items()
            if purpose in (Purpose.ACTIONS, Purpose.DODGING)
        }
        | now
        for name, now in declared.items()
        if name not in position.seating.auto
    }
    return position.habits | kept if kept else position.habits
