"""An entry in the making. Nothing that is done to a draft touches the fight until it is committed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from fracas.core.engine.participant import Participant
from fracas.core.errors import Illegal
from fracas.core.events import Event, Happening, Told
from fracas.play.commands.base import GmAction
from fracas.play.history.log import Logged, logged
from fracas.play.parsing.lines import members
from fracas.play.stepping.answering import AnswerSource, Policy
from fracas.play.stepping.position import Position, WaitingAction
from fracas.play.stepping.questions import Question
from fracas.play.stepping.stage import Stage, Stages
from fracas.play.stepping.step_runner import Moment, StepRunner

WAITS = Happening("waits", "That will be done when these rolls are finished.", "action", "gm")


class Draft:
    """The position, events and actions that one entry is building up."""

    def __init__(
        self,
        stages: Stages,
        policy: Policy,
        now: Moment,
        sources: Sequence[AnswerSource] = (),
        number: int = 0,
    ) -> None:
        """The `sources` answer whatever is not answered by what is said. The `number` is the entry's."""
        self.stages, self.policy, self.now, self.sources, self.number = stages, policy, now, sources, number
        self.actions: list[WaitingAction] = []
        self.position = now.position
        self.events: list[Logged] = []
        self.is_forced = False
        self.show()

    @property
    def stage(self) -> Stage:
        return self.stages[self.now.position.roster]

    def show(self) -> None:
        """Puts the stage's fight at this very question."""
        self.stage.fight.restore(self.now.state)

    @property
    def question(self) -> Question:
        if self.now.question is None:
            raise Illegal('The fight is over. "undo" goes back into it.')
        return self.now.question

    def change(self, **changes: Any) -> None:
        self.position = replace(self.position, **changes)

    def seat(self, **changes: Any) -> None:
        self.change(seating=replace(self.position.seating, **changes))

    def tell(self, fighter: str, happening: Happening, thing: str = "") -> None:
        side = self.stage.fighters[fighter].side_name if fighter else ""
        self.report(Told(fighter, side, happening, "", thing, 0, 0))

    def report(self, event: Event) -> None:
        self.events.append(logged(event, None, None, self.now.secrets))

    def members(self, selectors: Iterable[str], suits: Callable[[Participant], bool] = bool) -> list[str]:
        self.show()
        return members(self.stage, selectors, suits)

    @property
    def waits_for_the_step(self) -> bool:
        """Whether a GM's action would come after the fight's unfinished step, and not before it."""
        return self.now.has_results and (self.now.position.step_first or not self.now.position.actions)

    def do(self, *actions: GmAction) -> None:
        """They are tried at once, and refused now if none can be done. The log tells of any that fail."""
        given, pending = tuple(WaitingAction(each, self.number) for each in actions), self.position.actions
        waits = self.now.has_results or bool(pending)
        # Those that wait are tried on the fight as it is now, so that no unseen die can refuse them.
        self.show()
        fields = self.stage.fight.fields() if waits else self.position.fields
        tried = (*(each for each in pending if not each.action.may_roll), *given)
        trial = self.look_ahead(replace(self.position, fields=fields, actions=tried, step_first=False), ())
        trial.run(len(tried))
        refusals = [error for each, error in trial.refusals if any(each is own for own in given)]
        if len(refusals) == len(given):
            raise refusals[0]
        step_first = self.position.step_first or self.waits_for_the_step
        self.change(actions=(*pending, *given), step_first=step_first)
        self.actions += given
        if waits and any(each.is_seen_to_wait for each in actions):
            self.tell("", WAITS)

    def look_ahead(self, position: Position, sources: Sequence[AnswerSource]) -> StepRunner:
        return StepRunner(
            self.stages, position, replace(self.policy, never_waits=True), [*sources, *self.sources]
        )

    def play(self, *sources: AnswerSource) -> Moment:
        moment = StepRunner(self.stages, self.position, self.policy, [*sources, *self.sources]).run()
        return replace(moment, events=self.events + moment.events)
