"""Hurrying a round along."""

from __future__ import annotations

from typing import Annotated, Literal

from fracas.core.errors import Illegal
from fracas.core.purposes import Purpose
from fracas.play.commands.arguments import OneOf
from fracas.play.commands.base import FightCommand, Heading
from fracas.play.commands.catalog.initiative import GiveInitiative
from fracas.play.commands.catalog.seating import IS_SETTLED
from fracas.play.stepping.answer_sources import Accepting, AsBefore, Going, Skipping
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment


class Go(FightCommand):
    """Take the suggestions and the program's dice for the rest of this turn."""

    word, heading, only_answers = "go", Heading.PACE, True

    def run(self, draft: Draft) -> Moment:
        if draft.question.key.is_initiative:
            return GiveInitiative().run(draft)
        return draft.play(Going(draft.question.key, draft.policy))


class Same(FightCommand):
    """Everyone who has yet to declare does as last round, or as suggested."""

    word, heading, only_answers = "same", Heading.PACE, True

    def run(self, draft: Draft) -> Moment:
        if draft.stage.referee.is_declaring() and draft.question.key.purpose != Purpose.INITIATIVE:
            return draft.play(AsBefore())
        if draft.question.key.purpose != Purpose.ACTION:
            raise Illegal('"same" is for declarations. Enter alone takes the suggestion here.')
        return draft.play(Accepting(draft.question.key, draft.policy))


class Skip(FightCommand):
    """Skip the rest of this round's declarations. Each says what it does on its turn."""

    word, heading, only_answers = "skip", Heading.PACE, True

    def run(self, draft: Draft) -> Moment:
        if not draft.stage.referee.is_declaring() or draft.question.key.purpose == Purpose.INITIATIVE:
            raise Illegal('There are no declarations to skip now. To pass a turn, say "nothing".')
        return draft.play(Skipping())


class Declare(FightCommand):
    """Skip declarations in every round, or with on, ask for them again."""

    word, example = "declare", "off"
    heading, title, button = Heading.PACE, "Declarations", "Switch"

    switch: Annotated[Literal["off", "on"], OneOf("In every round", "choice", lambda _: ("off", "on"))]

    @classmethod
    def is_of_use(cls, draft: Draft) -> bool:
        return draft.stage.referee.has_declarations

    def run(self, draft: Draft) -> Moment:
        if not self.is_of_use(draft):
            raise Illegal("This game has no declarations.")
        draft.seat(declares=self.switch == "on")
        draft.tell("", IS_SETTLED, f"Declarations are {self.switch}.")
        return (
            draft.play(Skipping())
            if self.switch == "off" and draft.stage.referee.is_declaring()
            else draft.play()
        )
