"""An entry in the making. Nothing that is done to a draft touches the fight until it is committed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fracas.core.errors import Illegal
from fracas.core.events import Event, Happening, Told
from fracas.play.history.log import Logged, logged
from fracas.play.stepping.answering import AnswerSource, Policy
from fracas.play.stepping.position import Deed, Position
from fracas.play.stepping.questions import Question
from fracas.play.stepping.stage import Stage, Stages
from fracas.play.stepping.step_runner import Moment, StepRunner

WAITS = Happening("waits", "That will be done when these rolls are finished.", "action", "gm")
MAY_ROLL = ("damage", "check")


class Draft:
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
        self.deeds: list[Deed] = []
        self.position = now.position
        self.events: list[Logged] = []
        self.is_forced = False
        self.ends_in_an_explosion = False
        """The line's ! touches a die, so it forces nothing if that die is rolled."""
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

    @property
    def waits_for_the_step(self) -> bool:
        """Whether a deed would come after the fight's unfinished step, and not before it."""
        return self.now.has_results and (self.now.position.step_first or not self.now.position.deeds)

    def do(self, *deeds: Deed) -> None:
        """They are tried at once, so that one that cannot be done is refused now and not later."""
        deeds, pending = tuple(replace(each, order=self.number) for each in deeds), self.position.deeds
        waits = self.now.has_results or bool(pending)
        # Those that wait are tried on the fight as it is now, so that no unseen die can refuse them.
        self.show()
        fields = self.stage.fight.fields() if waits else self.position.fields
        ahead = tuple(each for each in pending if each.do not in MAY_ROLL)
        trial = replace(self.position, fields=fields, deeds=(*ahead, *deeds), step_first=False)
        self.look_ahead(trial, ()).run(len(trial.deeds), trying=deeds)
        self.change(deeds=(*pending, *deeds), step_first=self.position.step_first or self.waits_for_the_step)
        self.deeds += deeds
        if waits and any(deed.do != "conceal" for deed in deeds):
            self.tell("", WAITS)

    def look_ahead(self, position: Position, sources: Sequence[AnswerSource]) -> StepRunner:
        return StepRunner(
            self.stages, position, replace(self.policy, never_waits=True), [*sources, *self.sources]
        )

    def play(self, *sources: AnswerSource) -> Moment:
        moment = StepRunner(self.stages, self.position, self.policy, [*sources, *self.sources]).run()
        return replace(moment, events=self.events + moment.events)
