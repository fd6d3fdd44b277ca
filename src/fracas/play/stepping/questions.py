"""What a live fight asks, and the answers that it takes."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from fracas.core.choices import Amount, Choice, Decision, Scale
from fracas.core.engine.dice import Roll
from fracas.core.engine.table import Throw
from fracas.core.errors import BadInput
from fracas.core.events import Modifier
from fracas.core.purposes import Purpose
from fracas.core.words import counted, look_up, one_of, quoted

MOST_DAMAGE = 10**9
LOTS = ("initiative tie", "place in the queue")


class Key(NamedTuple):
    """Names a question across reruns. An answer is only ever used for its own key."""

    round: int
    fighter: str
    purpose: str
    nth: int
    """Counts from 1 within the round and the turn, for a fighter who makes two attacks or two checks."""
    dice: str
    """Empty for a decision."""
    turn: str = ""
    """Whose turn it is, if anyone's."""
    attack: str = ""
    """For a roll within an attack, who attacks whom. A die thrown at one foe is never used on another."""

    @property
    def is_initiative(self) -> bool:
        """The roll itself, or one that breaks its tie."""
        return self.purpose.startswith(Purpose.INITIATIVE)


@dataclass(frozen=True)
class Dice:
    """The answer to a roll: the faces or, in their place, a named reading, a total or the damage."""

    faces: tuple[int, ...] = ()
    reading: str | int | None = None
    damage: int | None = None

    def in_words(self) -> str:
        damage = [] if self.damage is None else ["damage", self.damage]
        return " ".join(map(str, [*self.faces, *filter(None, [self.reading]), *damage]))


Answer = Dice | str | int
"""A decision is answered by one of its options, or by an amount."""


@dataclass(frozen=True)
class RollQuestion:
    key: Key
    side: str
    roll: Roll
    modifiers: tuple[Modifier, ...] | None
    """Those already counted in, or None if this roll takes none."""
    scale: Scale | None = None
    known_scale: Scale | None = None
    """As the players would reckon it, without what is secret."""

    @property
    def is_a_lot(self) -> bool:
        """It only settles an order, and the size of its die would tell how many are in the fight."""
        return self.key.purpose in LOTS and self.roll.is_a_sum

    @property
    def is_a_card(self) -> bool:
        return not self.key.dice[-1].isdecimal()

    @property
    def prompt(self) -> str:
        about = f" ({self.roll.about})" if self.roll.about not in ("", self.key.dice) else ""
        verb = "draw" if self.is_a_card else "roll"
        return f"{self.key.fighter}: {verb} {self.key.dice} for {self.key.purpose}{about}"

    def read(self, answer: Answer) -> tuple[int, Throw]:
        """The reading that the answer gives, or `BadInput`."""
        if not isinstance(answer, Dice):
            raise BadInput(f"This needs a roll of {self.key.dice}.")
        if answer.damage is not None:
            if self.roll.plain_hit is None:
                raise BadInput("Damage can be given only in place of an attack roll.")
            _check_number(answer.damage, 0, MOST_DAMAGE, "Damage")
        if self.scale and self.scale.is_spending and not answer.faces:
            raise BadInput(f"{self.scale.purse_name} is added to the die, so give what the die shows.")
        if answer.faces and answer.reading is not None:
            raise BadInput("Give the dice or their reading, not both.")
        return self._reading(answer), Throw(answer.faces, not answer.faces, answer.damage)

    def as_recorded(self) -> RollQuestion:
        """For an answer that stands: format 1 took a color even after Karma was announced."""
        return replace(self, scale=None) if self.scale and self.scale.is_spending else self

    def _reading(self, answer: Dice) -> int:
        roll = self.roll
        if isinstance(answer.reading, str):
            return look_up("reading", answer.reading, roll.names)
        if answer.reading is not None:
            if str(answer.reading) in roll.names:
                return roll.names[str(answer.reading)]
            if not roll.is_a_sum:
                raise BadInput(f"{answer.reading} is no reading of {roll.dice} here. Give its dice.")
            return _check_number(answer.reading, len(roll.sides), sum(roll.sides), f"A total of {roll.dice}")
        if not answer.faces and answer.damage is not None and roll.plain_hit is not None:
            return roll.plain_hit
        if len(answer.faces) != len(roll.sides):
            raise BadInput(
                f"{roll.dice} needs {counted(len(roll.sides), 'number')}, not {len(answer.faces)}."
            )
        for face, sides in zip(answer.faces, roll.sides, strict=True):
            _check_number(face, 1, sides, f"A d{sides}")
        return roll.read(answer.faces)


@dataclass(frozen=True)
class DecisionQuestion:
    key: Key
    side: str
    decision: Decision

    @property
    def prompt(self) -> str:
        return self.decision.prompt

    @property
    def options(self) -> tuple[str, ...]:
        """Empty when the answer is an amount."""
        return self.decision.options if isinstance(self.decision, Choice) else ()

    @property
    def barred(self) -> tuple[str, ...]:
        return self.decision.barred if isinstance(self.decision, Choice) else ()

    @property
    def pointless(self) -> tuple[str, ...]:
        return self.decision.pointless if isinstance(self.decision, Choice) else ()

    @property
    def declined(self) -> str | int:
        """What saying nothing of an optional extra comes to."""
        return self.decision.least if isinstance(self.decision, Amount) else self.options[0]

    @property
    def unspoken(self) -> str | int:
        """A player's Karma and options are never spent on its behalf, but a GM's call has a default."""
        return self.suggested if self.decision.for_gm else self.declined

    @property
    def worth_saying(self) -> list[str]:
        return [each for each in self.options if each != self.unspoken]

    @property
    def is_foregone(self) -> bool:
        """It has one answer. Nobody is asked, but a line may say it."""
        return len(self.options) == 1 and not self.barred and self.decision.optional

    @property
    def is_an_extra(self) -> bool:
        """It is not asked, but a person can speak up for it."""
        return self.decision.optional and not self.decision.is_last_resort and len(self.options) != 1

    def is_on_offer_to(self, fighter: str) -> bool:
        """As an extra, along with a question that is put to this fighter."""
        return self.is_an_extra and (self.key.fighter == fighter or self.decision.for_gm)

    @property
    def is_yes_or_no(self) -> bool:
        return self.options == ("no", "yes")

    @property
    def suggested(self) -> str | int:
        return self.options[self.decision.suggested] if self.options else self.decision.suggested

    def read(self, answer: Answer) -> int:
        if isinstance(answer, Dice):
            raise BadInput("This needs a decision, not dice.")
        if isinstance(self.decision, Amount):
            return _check_number(answer, self.decision.least, self.decision.most, "The amount")
        if answer in self.barred:
            return len(self.options) + self.barred.index(str(answer))
        return self.options.index(one_of("option", str(answer), self.options))


Question = RollQuestion | DecisionQuestion


def is_put_to(question: Question, fighters: Collection[str]) -> bool:
    """The player of these fighters may answer it. Some questions about a fighter are for the GM."""
    is_the_gms = question.decision.for_gm if isinstance(question, DecisionQuestion) else question.is_a_lot
    return question.key.fighter in fighters and not is_the_gms


def _check_number(value: object, least: int, most: int, what: str) -> int:
    if type(value) is not int or not least <= value <= most:
        raise BadInput(f"{what} is a whole number from {least:,} to {most:,}, not {quoted(value)}.")
    return value
