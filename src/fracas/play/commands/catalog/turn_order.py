"""Changing who acts next."""

from __future__ import annotations

from fracas.core.engine.participant import STANDING
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import OrderSettled
from fracas.play.commands.action_step import ActionStep, require
from fracas.play.commands.arguments import OnlyWhom
from fracas.play.commands.base import GmAction, Heading
from fracas.play.stepping import effects
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment


class ActNext(GmAction):
    """Put these next, after whoever is acting."""

    word, example = "order", "slag annie"
    heading, title, button = Heading.CAST, "In and out", "Act next"

    fighters: OnlyWhom
    lets_the_next_act: bool = False
    """Filled in as it is run: whoever was being asked for an action still comes first."""

    def run(self, draft: Draft) -> Moment:
        names, (done, _) = draft.members(self.fighters, self.suits), draft.stage.referee.turns()
        for name in names:
            if draft.stage.fighters[name].index in done and name != draft.now.clock.turn:
                raise BadInput(
                    f'{name} has had its turn. To give it another, say "{name}", its action, and !'
                )
        draft.do(ActNext(fighters=tuple(names), lets_the_next_act=not draft.waits_for_the_step))
        return draft.play()

    def carry_out(self, step: ActionStep) -> None:
        referee, named = step.referee, [step.stage.fighters[name] for name in self.fighters]
        if not referee.has_order():
            raise Illegal("There is no order to change until initiative is settled.")
        for fighter in named:
            require(fighter, [STANDING])
        to_come = referee.turns()[1]
        first = to_come[: self.lets_the_next_act and not referee.is_in_mid_turn()]
        moved = [each.index for each in named if each.index in to_come]
        referee.reorder(list(dict.fromkeys([*first, *moved, *to_come])))
        still = [each.name for each in referee.order.still_to_act() if each.status == STANDING]
        step.table.report(OrderSettled(tuple(still)))


class CutIn(GmAction):
    """Gives a fighter a turn now, for an action that the GM has forced out of turn."""

    word = "cut-in"

    def carry_out(self, step: ActionStep) -> None:
        referee, fighter = step.referee, step.fighter
        if not referee.has_order() or referee.is_in_mid_turn() or fighter.status != STANDING:
            raise Illegal(f"{fighter.name} can cut in only while standing, and between two turns.")
        referee.reorder(list(dict.fromkeys([fighter.index, *referee.turns()[1]])))
        referee.give_a_turn(fighter)
        step.table.clock = effects.put_back_a_turn(step.table.clock)
