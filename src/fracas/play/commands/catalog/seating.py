"""Saying who answers for a fighter, and whose dice are real."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from fracas.core.events import Happening
from fracas.core.short_names import in_runs
from fracas.core.words import listed
from fracas.play.commands.arguments import OneOf, OnlyWhom
from fracas.play.commands.base import FightCommand, Heading, Reader
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment

IS_SETTLED = Happening("is settled", "{thing}", "action", "gm")


def _seat(draft: Draft, names: list[str], is_auto: bool | None, has_real_dice: list[str], now: str) -> Moment:
    draft.tell("", IS_SETTLED, f"{now}: {listed(in_runs(names))}.")
    seating = draft.position.seating
    if is_auto is not None:
        draft.seat(auto=(*(each for each in seating.auto if each not in names), *names * is_auto))
    draft.seat(real_dice=(*(each for each in seating.real_dice if each not in names), *has_real_dice))
    return draft.play()


class Auto(FightCommand):
    """Leave fighters to their tactics and the program's dice."""

    word, example = "auto", "thugs"
    heading, title, button = Heading.SEATING, "Who answers", "Leave to tactics"

    fighters: OnlyWhom

    def run(self, draft: Draft) -> Moment:
        return _seat(draft, draft.members(self.fighters), True, [], "Left to tactics")


class Manual(FightCommand):
    """Answer for them again."""

    word, example = "manual", "t3"
    heading, title, button = Heading.SEATING, "Who answers", "Answer for them"

    fighters: OnlyWhom

    def run(self, draft: Draft) -> Moment:
        names, rolling = (
            draft.members(self.fighters),
            (*draft.stage.heroes, *draft.position.seating.real_dice),
        )
        return _seat(draft, names, False, [each for each in names if each in rolling], "Played by hand")


class WhoseDice(FightCommand):
    """Say whose dice are real, or rolled by the program."""

    word, example = "dice", "slag real"
    heading, title, button = Heading.SEATING, "Dice", "Use these"

    fighters: OnlyWhom
    kind: Annotated[Literal["real", "program"], OneOf("Whose", "kind of dice", lambda _: ("real", "program"))]

    @classmethod
    def read_values(cls, reader: Reader) -> dict[str, Any]:
        arguments, last = cls.arguments(), Reader(reader.draft, reader.words[-1:])
        kind, reader.words = arguments["kind"].read(last), reader.words[:-1]
        return {"kind": kind, "fighters": arguments["fighters"].read(reader)}

    def run(self, draft: Draft) -> Moment:
        names = draft.members(self.fighters)
        return _seat(draft, names, None, names if self.kind == "real" else [], f"{self.kind.title()} dice")
