"""The kinds of value that commands share: how each is read from a line, asked for in a form, and spelled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from fracas.core.errors import BadInput
from fracas.core.short_names import best_fits, meant
from fracas.core.words import nearest, quoted, slug
from fracas.play.commands.base import Argument, Control, Reader
from fracas.play.parsing import amounts
from fracas.play.parsing.lines import crowd_labels, take_selectors
from fracas.play.parsing.typed_dice import is_number
from fracas.play.parsing.typed_line import MODIFIER
from fracas.play.stepping.draft import Draft

Names = Callable[[Draft], Iterable[str]]
MOST_SELECTORS = 1000


def as_options(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


@dataclass(frozen=True)
class Fighters(Argument):
    """Names of fighters, and words for several such as "thugs", which `Draft.members` looks up."""

    label: str = "To whom"
    is_a_list: bool = False
    """Nothing that follows could be a name, so several need no commas."""
    before_dice: bool = False

    def read(self, reader: Reader) -> tuple[str, ...]:
        end = amounts.place_of_dice(reader.words) if self.before_dice else len(reader.words)
        selectors, rest = take_selectors(reader.draft.stage, reader.words[:end], self.is_a_list)
        reader.words = rest + reader.words[end:]
        return tuple(selectors)

    def control(self, draft: Draft) -> Control:
        return Control("fighters", [*as_options(draft.stage.fighters), *crowd_labels(draft.stage).items()])

    def spell(self, value: Sequence[str]) -> str:
        return ", ".join(value)


class OnlyFighters(Fighters):
    """They fill the rest of the line."""

    def read(self, reader: Reader) -> tuple[str, ...]:
        selectors, reader.words = take_selectors(reader.draft.stage, reader.words, True)
        if reader.words:
            take_selectors(reader.draft.stage, reader.words)  # It names the word that is no fighter.
        return tuple(selectors)


SOME = Field(min_length=1, max_length=MOST_SELECTORS)
Whom = Annotated[tuple[str, ...], SOME, Fighters()]
WhomBeforeAnAmount = Annotated[tuple[str, ...], SOME, Fighters(is_a_list=True, before_dice=True)]
OnlyWhom = Annotated[tuple[str, ...], SOME, OnlyFighters()]


@dataclass(frozen=True)
class Text(Argument):
    """The rest of the line."""

    after: tuple[str, ...] = ()
    """Words that may come before it. The first is used in spelling it."""
    suggestions: Names | None = None
    example: str = ""

    def read(self, reader: Reader) -> str | None:
        reader.skip(*self.after)
        return reader.take() or None

    def control(self, draft: Draft) -> Control:
        return Control("text", as_options(self.suggestions(draft) if self.suggestions else ()), self.example)

    def spell(self, value: str) -> str:
        return " ".join([*self.after[:1], value])


@dataclass(frozen=True)
class OneOf(Argument):
    """The rest of the line, as one of some names. Any short name will do."""

    kind: str
    names: Names
    after: tuple[str, ...] = ()
    blank: str = ""
    """What it means to leave it out, if that is allowed."""

    def read(self, reader: Reader) -> str | None:
        reader.skip(*self.after)
        return meant(self.kind, reader.take(), self.names(reader.draft)) if reader.words else None

    def control(self, draft: Draft) -> Control:
        return Control("choice", [*[("", self.blank)] * bool(self.blank), *as_options(self.names(draft))])

    def spell(self, value: str) -> str:
        return " ".join([*self.after[:1], value])


@dataclass(frozen=True)
class Side(Text):
    """A known side by a short name, or a new one."""

    after: tuple[str, ...] = ("to",)
    suggestions: Names | None = lambda draft: draft.stage.encounter.sides

    def read(self, reader: Reader) -> str | None:
        return side_meant(reader.draft, typed) if (typed := super().read(reader)) else None


def side_meant(draft: Draft, typed: str) -> str:
    sides = draft.stage.encounter.sides
    return meant("side", typed, sides) if best_fits(typed, sides) or nearest(typed, sides, 0.8) else typed


def spelled_side(draft: Draft, side: str) -> str:
    return next((each for each in draft.stage.encounter.sides if slug(each) == slug(side)), side)


class Amount(Argument):
    """A whole number or dice, as text. `total_of` rolls it."""

    def read(self, reader: Reader) -> str | None:
        return take_dice(reader) or reader.take(1) or None

    def control(self, draft: Draft) -> Control:
        return Control("text", example="12 or 3d6")


def take_dice(reader: Reader) -> str:
    dice = reader.take(amounts.length_of_dice(reader.words))
    if dice and reader.ends_in_an_explosion and not reader.words:
        dice, reader.is_forced = f"{dice}!", False
    return dice


def total_of(draft: Draft, amount: str, what: str) -> int:
    words = amount.split()
    if is_number(amount.strip()):
        return int(amount)
    if words and amounts.length_of_dice(words) == len(words) and not amount.startswith("-"):
        return amounts.roll(draft, amount, is_an_amount=True)
    cure = ' To give some back, use "heal".' if what == "damage" and amount.startswith("-") else ""
    raise BadInput(f"Give the {what} as dice or a whole number, 0 or more, not {quoted(amount)}.{cure}")


class Shift(Argument):
    """A modifier with its sign."""

    def read(self, reader: Reader) -> int | None:
        found = MODIFIER.fullmatch(reader.words[0]) if reader.words else None
        return int(found[1]) if found and reader.take(1) else None

    def control(self, draft: Draft) -> Control:
        return Control("number", example="-2")

    def spell(self, value: int) -> str:
        return f"{value:+}"


class Count(Argument):
    def read(self, reader: Reader) -> int | None:
        if (word := reader.take(1).removeprefix("#")) and not is_number(word):
            raise BadInput(f"{self.label}: give a whole number, not {quoted(word)}.")
        return int(word) if word else None

    def control(self, draft: Draft) -> Control:
        return Control("number")


class Switch(Argument):
    """Its label, as a word anywhere in the line but first."""

    def read(self, reader: Reader) -> bool:
        others = reader.words[:1] + [word for word in reader.words[1:] if word.lower() != self.label.lower()]
        is_on, reader.words = others != reader.words, others
        return is_on

    def control(self, draft: Draft) -> Control:
        return Control("switch")

    def spell(self, value: bool) -> str:
        return self.label.lower()
