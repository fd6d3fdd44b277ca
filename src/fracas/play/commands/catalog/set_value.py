"""Changing one of a fighter's numbers, or a key of its sheet."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Annotated

from fracas.core.engine.participant import Participant
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import Happening
from fracas.core.short_names import best_fits, meant
from fracas.core.words import quoted, slug
from fracas.play.commands.action_step import ALIVE, ActionStep, require
from fracas.play.commands.arguments import Text, Whom, take_dice, total_of
from fracas.play.commands.base import GmAction, Heading, Reader
from fracas.play.parsing.amounts import length_of_dice
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment

SETS = Happening("is changed", "The GM sets {fighter}'s {thing}.", "action", "gm")
# These make a fighter who it is, or have a command of their own.
FIXED_KEYS = (
    "name", "count", "numbered_from", "side", "area", "arrives", "alias", "hidden", "hero", "carries",
    "retyped", "starts", "group",
)  # fmt: skip


def settable(draft: Draft, fighters: Iterable[Participant] | None = None) -> list[str]:
    """The numbers, and then the keys of a sheet."""
    stage = draft.stage
    whose = fighters or stage.fight.participants[:1]
    numbers = dict.fromkeys(word for each in whose for word in stage.referee.numbers(each))
    keys = type(stage.encounter.fighters[0]).model_fields
    return [*numbers, *(key for key in keys if key not in FIXED_KEYS and slug(key) not in numbers)]


class What(Text):
    """One word, or two such as "body armor"."""

    def read(self, reader: Reader) -> str | None:
        words, known = reader.words, settable(reader.draft)
        is_two = len(words) > 2 and words[1][0].isalpha() and best_fits(" ".join(words[:2]), known)
        return reader.take(2 if is_two else 1) or None


class Value(Text):
    def read(self, reader: Reader) -> str | None:
        reader.skip(*self.after)
        return take_dice(reader) + reader.take() or None


class SetValue(GmAction):
    """Change any number, such as the turns that it is stunned, or any key of the sheet."""

    word, example = "set", "annie karma +20"
    heading, title, button = Heading.HARM, "Set a number", "Set"

    fighters: Whom
    what: Annotated[str, What("Which", suggestions=lambda draft: settable(draft))]
    value: Annotated[str, Value("To, or by", after=("to", "="), example="40 or +10")]

    def suits(self, fighter: Participant) -> bool:
        return True

    def run(self, draft: Draft) -> Moment:
        first = draft.stage.fighters[draft.members(self.fighters, self.suits)[0]]
        what, value = meant("number", self.what, settable(draft, [first])), self.value.strip()
        if what in draft.stage.referee.numbers(first):
            sign, amount = _sign_and_amount(value)
            if not (re.fullmatch("[0-9]{1,9}", amount) or length_of_dice(amount.split())):
                raise BadInput(
                    f"{what} takes a whole number, or a change such as +10 or -2d6, not {quoted(value)}."
                )
            value = f"{sign}{total_of(draft, amount, what)}"
        return GmAction.run(self.model_copy(update={"what": what, "value": value}), draft)

    def carry_out(self, step: ActionStep) -> None:
        before = step.fighter.vigor()
        if self.what in step.referee.numbers(step.fighter):
            value = str(self._set_number(step))
        else:
            step.edit_sheet({self.what: (value := self.value)})
        if step.fighter.vigor() != before:
            require(step.fighter, ALIVE)
        step.tell(SETS, thing=f"{self.what.replace('_', ' ')} to {value}")
        step.referee.mind_vigor(step.table, step.fighter, before)

    def _set_number(self, step: ActionStep) -> int:
        referee, fighter = step.referee, step.fighter
        number, value = referee.numbers(fighter)[self.what], int(self.value)
        if _sign_and_amount(self.value)[0]:
            value = max(referee.read(fighter, number.field) + value, 0)
        if value > number.most:
            raise Illegal(f"{fighter.name}'s {self.what} can be at most {number.most:,}.")
        referee.write(fighter, **{number.field: value})
        return value


def _sign_and_amount(value: str) -> tuple[str, str]:
    sign = value[:1] if value[:1] in ("+", "-") else ""
    return sign, value.removeprefix(sign).strip()
