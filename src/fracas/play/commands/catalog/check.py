"""Calling for a roll."""

from __future__ import annotations

from itertools import takewhile
from typing import Annotated

from fracas.core.events import Happening
from fracas.play.commands.action_step import PRESENT, ActionStep, require
from fracas.play.commands.arguments import Text, Whom
from fracas.play.commands.base import GmAction, Heading, Reader

CALLS = Happening("is called on", "The GM calls for a roll from {fighter}: {thing}.", "action", "side")
AGAINST = ("vs", "against", "needs")


class Ability(Text):
    def read(self, reader: Reader) -> str | None:
        return (
            reader.take(len(list(takewhile(lambda word: word.lower() not in AGAINST, reader.words)))) or None
        )


class Check(GmAction):
    """Call for a roll."""

    word, example = "check", "annie agility vs rm"
    heading, title, button = Heading.HARM, "Check", "Call for it"
    may_roll = True

    fighters: Whom
    what: Annotated[str, Ability("Ability or skill")]
    against: Annotated[str, Text("Difficulty, if any", after=AGAINST)] = ""

    def carry_out(self, step: ActionStep) -> None:
        require(step.fighter, PRESENT)
        words = f"{self.what} vs {self.against}" if self.against else self.what
        step.tell(CALLS, thing=words)
        step.referee.check(step.table, step.fighter, words.split())
