"""Writing in the log."""

from __future__ import annotations

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from fracas.core.errors import BadInput
from fracas.core.events import Happening
from fracas.core.words import printable
from fracas.play.commands.arguments import Amount, Text, take_dice
from fracas.play.commands.base import FightCommand, Heading, Reader
from fracas.play.parsing import amounts
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment


class Sentence(Text):
    """Its last ! is part of it."""

    def read(self, reader: Reader) -> str | None:
        words, mark, reader.is_forced = reader.take(), "!" * reader.is_forced, False
        return words + mark if words else None


class Writing(FightCommand):
    example, heading, title = "The roof is on fire", Heading.WHOLE_FIGHT, "Write in the log"
    happening: ClassVar[Happening]

    words: Annotated[str, Field(min_length=1), AfterValidator(printable), Sentence("Words")]

    def run(self, draft: Draft) -> Moment:
        draft.tell("", self.happening, self.words)
        return draft.play()


class Note(Writing):
    """Write in the GM's log."""

    word, button = "note", "For you"
    happening = Happening("note", "Note: {thing}", "action", "gm")


class Tell(Writing):
    """Write in everyone's log."""

    word, button = "tell", "For everyone"
    happening = Happening("announcement", "{thing}", "action")


class AnyDice(Amount):
    def read(self, reader: Reader) -> str:
        words = take_dice(reader)
        if not words:
            raise BadInput(
                'Give the dice to roll, as in "roll 3d6+2". Enter alone rolls what is being asked for.'
            )
        return f"{words} {reader.take()}".strip()


class RollDice(FightCommand):
    """Roll any dice, in the GM's log."""

    word, example = "roll", "3d6+2"
    heading, title, button = Heading.WHOLE_FIGHT, "Roll any dice", "Roll"
    only_answers = True

    dice: Annotated[str, AnyDice("Dice")]

    def run(self, draft: Draft) -> Moment:
        amounts.roll(draft, self.dice)
        return draft.play()
