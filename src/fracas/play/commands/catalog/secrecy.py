"""Keeping a fighter, or its name, from the players."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from fracas.core.engine.participant import AWAITED
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import Happening
from fracas.core.fields import Name
from fracas.core.words import quoted
from fracas.play.commands.action_step import ActionStep, all_but, require
from fracas.play.commands.arguments import OnlyWhom, Text, Whom
from fracas.play.commands.base import FightCommand, GmAction, Heading
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment
from fracas.play.views.sight import secrets_of

HIDES = Happening("is hidden", "{fighter} is hidden from the players.", "action", "gm")
APPEARS = Happening("is revealed", "{fighter} is revealed.", "action")
IS_CALLED = Happening("has an alias", 'The players know {fighter} as "{thing}".', "action", "gm")


class Hide(GmAction):
    """Keep fighters from the players, until they attack or are attacked.

    The players' screens change at once. Only what it means to the rules waits for the rolls in hand.
    """

    word, example = "hide", "t3"
    heading, title, button = Heading.SECRETS, "Hiding", "Hide"
    is_seen_to_wait = False

    fighters: OnlyWhom

    def run(self, draft: Draft) -> Moment:
        names = draft.members(self.fighters, self.suits)
        draft.seat(hidden=tuple(dict.fromkeys([*draft.position.seating.hidden, *names])))
        for name in names:
            draft.tell(name, HIDES)
        return super().run(draft)

    def carry_out(self, step: ActionStep) -> None:
        step.table.hide(step.fighter)
        step.referee.conceal(step.fighter, True)


class Reveal(GmAction):
    """Show them again or, if they are seen already, under their real names."""

    word, example = "reveal", "t3"
    heading, title, button = Heading.SECRETS, "Hiding", "Reveal"
    is_seen_to_wait = False

    fighters: OnlyWhom

    def run(self, draft: Draft) -> Moment:
        seating, unseen = draft.position.seating, draft.now.secrets.hidden
        secret = {*seating.hidden, *seating.aliases}
        names = draft.members(self.fighters, lambda each: each.name in secret)
        if plain := [name for name in names if name not in secret]:
            require(draft.stage.fighters[plain[0]], all_but(AWAITED))
            raise Illegal(f"{plain[0]} is not hidden, and has no alias.")
        aliases = {
            name: alias for name, alias in seating.aliases.items() if name not in names or name in unseen
        }
        draft.seat(hidden=tuple(each for each in seating.hidden if each not in names), aliases=aliases)
        draft.now = replace(draft.now, secrets=secrets_of(draft.stage, unseen.keys() - names, aliases))
        for name in names:
            draft.tell(name, APPEARS)
        draft.do(*self.for_each(names))
        return draft.play()

    def carry_out(self, step: ActionStep) -> None:
        step.table.hide(step.fighter, False)
        step.referee.conceal(step.fighter, False)


class Alias(FightCommand):
    """Give the players another name for a fighter."""

    word, example = "alias", "slag as The Figure"
    heading, title, button = Heading.SECRETS, "Alias", "Rename"

    fighters: Whom
    alias: Annotated[Name, Text("Known to players as", after=("as",))]

    def run(self, draft: Draft) -> Moment:
        name, *others = draft.members(self.fighters)
        if others:
            raise BadInput(f"That names {len(others) + 1} fighters, from {quoted(name)} on. Name one.")
        draft.seat(aliases=draft.position.seating.aliases | {name: self.alias})
        draft.tell(name, IS_CALLED, self.alias)
        return draft.play()
