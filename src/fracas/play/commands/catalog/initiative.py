"""Giving several initiative rolls at once."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from fracas.core.engine.participant import STANDING
from fracas.core.errors import BadInput, Illegal
from fracas.core.words import listed
from fracas.play.commands.arguments import MOST_SELECTORS, as_options
from fracas.play.commands.base import Argument, Control, FightCommand, Heading, Reader
from fracas.play.parsing.lines import take_selectors
from fracas.play.parsing.typed_dice import leading_numbers
from fracas.play.stepping.answer_sources import Initiatives
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment

Rolls = tuple[tuple[tuple[str, ...], str], ...]
"""Each is some fighters, and the dice of whichever of them rolls."""


class RollsByFighter(Argument):
    def read(self, reader: Reader) -> Rolls:
        rolls = []
        while reader.words:
            selectors, reader.words = take_selectors(reader.draft.stage, reader.words)
            # A card's name runs to the next comma.
            dice = reader.take(len(leading_numbers(reader.words)) or [*reader.words, ","].index(","))
            if not dice:
                raise BadInput(f"Give the roll after {listed(selectors)}.")
            rolls.append((tuple(selectors), dice))
            reader.skip(",")
        return tuple(rolls)

    def control(self, draft: Draft) -> Control:
        standing = [name for name, each in draft.stage.fighters.items() if each.status == STANDING]
        return Control("text by fighter", as_options(standing))

    def spell(self, value: Rolls) -> str:
        return ", ".join(f"{' and '.join(fighters)} {dice}" for fighters, dice in value)


class GiveInitiative(FightCommand):
    """Give some initiative rolls. The program rolls the rest."""

    word, other_words, example = "init", ("initiative",), "annie 45 slag 80"
    heading, title, button = Heading.PACE, "Initiative", "Roll the blanks"
    only_answers = True

    rolls: Annotated[Rolls, Field(max_length=MOST_SELECTORS), RollsByFighter("What their dice show")] = ()

    @classmethod
    def is_of_use(cls, draft: Draft) -> bool:
        return draft.now.question is not None and draft.question.key.is_initiative

    def run(self, draft: Draft) -> Moment:
        if not draft.question.key.is_initiative:
            raise Illegal("Initiative is not being rolled now.")
        source = Initiatives([(draft.members(whom), dice.split()) for whom, dice in self.rolls], draft.policy)
        moment = draft.play(source)
        if source.unused:
            raise BadInput(f"{listed(source.unused[0][0])} has no initiative roll of its own to make.")
        return moment
