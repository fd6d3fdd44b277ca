"""Ending the fight."""

from __future__ import annotations

from typing import Annotated

from fracas.core.errors import BadInput
from fracas.core.words import one_of
from fracas.play.commands.action_step import ActionStep
from fracas.play.commands.arguments import OneOf
from fracas.play.commands.base import GmAction, Heading
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.position import WaitingAction
from fracas.play.stepping.step_runner import NOT_DONE, Moment


class End(GmAction):
    """End the fight now, with a winner or without.

    What has been rolled stands, and what is still to be rolled never is.
    """

    word, example = "end", "heroes"
    heading, title, button = Heading.WHOLE_FIGHT, "End the fight", "End it now"
    settles_the_fight = False

    winner: Annotated[
        str, OneOf("Winner", "side", lambda draft: draft.stage.encounter.sides, blank="nobody")
    ] = ""

    def run(self, draft: Draft) -> Moment:
        winner = self.winner and one_of("side", self.winner, draft.stage.encounter.sides)
        if draft.now.question is None and not winner:
            raise BadInput("The fight is over already.")
        draft.events += draft.now.unfinished
        draft.seat(
            hidden=tuple(each for each in draft.position.seating.hidden if each in draft.now.secrets.hidden)
        )
        position = draft.position
        for action in (each.action for each in position.actions[not position.step_first :]):
            if action.is_seen_to_wait:
                what = " ".join([action.word, *action.fighters[:1]])
                draft.tell("", NOT_DONE, f"{what}, since the fight was ended first.")
        draft.change(
            fields=draft.stage.fight.fields(),
            clock=draft.now.clock,
            answers=(),
            modifiers=(),
            actions=(WaitingAction(End(winner=winner)),),
            step_first=False,
            unsaid={},
        )
        return draft.play()

    def carry_out(self, step: ActionStep) -> None:
        step.referee.end(step.table, self.winner or None)
