"""Dealing damage, and healing."""

from __future__ import annotations

from typing import Annotated

from fracas.core.engine.participant import DEAD, Participant
from fracas.core.errors import BadInput
from fracas.core.events import Happening
from fracas.core.words import quoted
from fracas.play.commands.action_step import ALIVE, PRESENT, ActionStep, require
from fracas.play.commands.arguments import Amount, Text, WhomBeforeAnAmount, total_of
from fracas.play.commands.base import GmAction, Heading
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment

DEALS = Happening("is dealt damage", "The GM deals {amount}{thing} to {fighter}.", "action", "gm")
HEALS = Happening("is healed", "{fighter} is healed: {thing}.", "action", "side")
NOT_DYING = Happening("is not dying", "{fighter} is not dying. To heal it, give an amount.", "action", "gm")


class Damage(GmAction):
    """Deal damage. With no kind, nothing protects against it."""

    word, other_words, example = "damage", ("dmg",), "t1-3 20 energy"
    heading, title, button = Heading.HARM, "Damage", "Deal"
    may_roll = True

    fighters: WhomBeforeAnAmount
    amount: Annotated[str, Amount("Amount")]
    kind: Annotated[str, Text("Kind, if armor counts")] = ""

    @property
    def kinds(self) -> list[str]:
        return self.kind.replace(",", " ").split()

    def run(self, draft: Draft) -> Moment:
        total = total_of(draft, self.amount, "damage")
        if odd := [word for word in self.kinds if not word[0].isalpha()]:
            raise BadInput(
                f"{quoted(odd[0])} is no kind of damage. Give the fighters, one amount, and any kind."
            )
        return GmAction.run(self.model_copy(update={"amount": str(total)}), draft)

    def carry_out(self, step: ActionStep) -> None:
        require(step.fighter, PRESENT)
        step.tell(DEALS, thing="".join(f" {word}" for word in self.kinds), amount=int(self.amount))
        step.referee.hurt(step.table, step.fighter, int(self.amount), self.kinds)


class Heal(GmAction):
    """Give back Health or wounds. With no amount, stop the dying."""

    word, example = "heal", "annie 10"
    heading, title, button = Heading.HARM, "Heal", "Heal"

    fighters: WhomBeforeAnAmount
    amount: Annotated[str, Amount("Amount, or none to stop the dying")] = ""

    def suits(self, fighter: Participant) -> bool:
        return fighter.status != DEAD

    def run(self, draft: Draft) -> Moment:
        total = str(total_of(draft, self.amount, "healing")) if self.amount else ""
        return GmAction.run(self.model_copy(update={"amount": total}), draft)

    def carry_out(self, step: ActionStep) -> None:
        referee, fighter = step.referee, step.fighter
        require(fighter, ALIVE)
        if not self.amount:
            before = referee.state_of(fighter)
            referee.stabilize(fighter)
            step.tell(HEALS if referee.state_of(fighter) != before else NOT_DYING, thing=fighter.condition())
            return
        referee.heal(step.table, fighter, int(self.amount))
        if int(self.amount):  # Any healing wakes one who was knocked out unhurt.
            referee.mind_vigor(step.table, fighter, 0)
        step.tell(HEALS, thing=fighter.condition())
