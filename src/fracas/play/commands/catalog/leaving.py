"""Taking fighters out of the fight, and bringing them back."""

from __future__ import annotations

from typing import ClassVar

from fracas.core.engine.participant import (
    AWAITED,
    DEAD,
    DOWN,
    FLED,
    REMOVED,
    STANDING,
    SURRENDERED,
    Participant,
)
from fracas.core.errors import AgainstTheRules
from fracas.core.events import Happening
from fracas.play.commands.action_step import PRESENT, ActionStep, all_but, require
from fracas.play.commands.arguments import OnlyWhom
from fracas.play.commands.base import GmAction, Heading
from fracas.play.commands.catalog.add import JOINS
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment

STAYS_HIDDEN = Happening(
    "stays hidden", '{fighter} is hidden. To show it: "reveal {fighter}"', "action", "gm"
)


class Return(GmAction):
    """Bring in reinforcements now, or someone who has left."""

    word, other_words, example = "return", ("arrive",), "t2"
    heading, title, button = Heading.CAST, "In and out", "Bring in"
    may_reopen_the_fight = True

    fighters: OnlyWhom

    def suits(self, fighter: Participant) -> bool:
        return fighter.status not in (STANDING, DOWN, DEAD)

    def run(self, draft: Draft) -> Moment:
        for name in () if self.is_forced else draft.members(self.fighters, self.suits):
            if (status := draft.stage.fighters[name].status) in (DOWN, DEAD):
                state = "dead" if status == DEAD else "down"
                raise AgainstTheRules(f"{name} is {state}. To get it up all the same, end the line with !")
        return super().run(draft)

    def carry_out(self, step: ActionStep) -> None:
        require(step.fighter, all_but(STANDING))
        step.referee.stabilize(step.fighter)
        step.referee.stand(step.fighter)
        step.tell(JOINS)
        if step.fighter.is_unseen:
            step.tell(STAYS_HIDDEN)


class Leaving(GmAction):
    """One way out of the fight."""

    example, heading, title = "t2", Heading.CAST, "In and out"
    status: ClassVar[int]
    leaves_from: ClassVar[tuple[int, ...]]
    happening: ClassVar[Happening]

    fighters: OnlyWhom

    def carry_out(self, step: ActionStep) -> None:
        require(step.fighter, self.leaves_from)
        if step.fighter.status == AWAITED:  # The players never knew of it.
            step.table.hide(step.fighter)
        step.tell(self.happening)
        step.referee.leave(step.table, step.fighter, self.status)


class Flee(Leaving):
    """Take fighters out of the fight: they flee."""

    word, button, status, leaves_from = "flee", "Flee", FLED, (STANDING, SURRENDERED)
    happening = Happening("flees", "{fighter} flees the fight.", "action")


class Surrender(Leaving):
    """They surrender."""

    word, button, status, leaves_from = "surrender", "Surrender", SURRENDERED, (STANDING,)
    happening = Happening("surrenders", "{fighter} surrenders.", "action")


class KnockOut(Leaving):
    """They fall, with no check."""

    word, other_words, button = "knockout", ("ko",), "Knock out"
    status, leaves_from = DOWN, (STANDING, SURRENDERED, AWAITED, FLED)
    happening = Happening("falls", "{fighter} falls unconscious.", "action")


class Kill(Leaving):
    """They die."""

    word, button, status, leaves_from = "kill", "Kill", DEAD, (*PRESENT, AWAITED, FLED)
    happening = Happening("dies", "{fighter} dies.", "action")


class Remove(Leaving):
    """They are simply gone."""

    word, button, status, leaves_from = "remove", "Remove", REMOVED, (*PRESENT, AWAITED, FLED)
    happening = Happening("is removed", "{fighter} is out of the fight.", "action")
