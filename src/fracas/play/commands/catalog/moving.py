"""Moving fighters to an area, or to a side."""

from __future__ import annotations

from typing import Annotated

from fracas.core.events import Happening
from fracas.core.words import one_of
from fracas.play.commands.action_step import ActionStep
from fracas.play.commands.arguments import OneOf, Side, Whom
from fracas.play.commands.base import GmAction, Heading
from fracas.play.stepping.draft import Draft

IS_PUT = Happening("is put", "{fighter} is now in {thing}.", "action")
CHANGES_SIDES = Happening("changes sides", "{fighter} goes over to {thing}.", "action")


class Put(GmAction):
    """Put fighters in an area."""

    word, example = "put", "t3 in furnace"
    heading, title, button = Heading.CAST, "Move", "Put there"

    fighters: Whom
    place: Annotated[str, OneOf("To", "area", lambda draft: draft.stage.referee.places(), ("in", "at", "on"))]

    @classmethod
    def is_of_use(cls, draft: Draft) -> bool:
        return len(draft.stage.referee.places()) > 1

    def carry_out(self, step: ActionStep) -> None:
        place = one_of("area", self.place, step.referee.places())
        step.referee.put(step.table, step.fighter, place)
        step.tell(IS_PUT, thing=place)


class ChangeSides(GmAction):
    """Move fighters to another side."""

    word, example = "side", "t3 heroes"
    heading, title, button = Heading.CAST, "Change sides", "Go over"
    may_reopen_the_fight = True

    fighters: Whom
    side: Annotated[str, Side("To")]

    def carry_out(self, step: ActionStep) -> None:
        step.edit_sheet({"side": self.side})
        step.tell(CHANGES_SIDES, thing=step.fighter.side_name)
