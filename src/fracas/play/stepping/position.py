"""Everything that a live fight must remember between two entries. It is all plain data, and is saved."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from fracas.core.events import Modifier
from fracas.play.commands.stored import StoredAction, from_format_1
from fracas.play.stepping.questions import Answer, Dice, Key


@dataclass(frozen=True)
class Fact:
    """An answer that was given, by a person or by the program."""

    key: Key
    answer: Answer
    by_person: bool = False
    modifiers: tuple[Modifier, ...] = ()
    """The GM's, for this roll alone."""
    effects: tuple[Modifier, ...] = ()
    """From the effects in force when it was rolled."""
    secrets: tuple[str, ...] = ()
    """Format 1 names here the effects that were secret. Later ones mark the modifiers themselves."""

    @property
    def marked_effects(self) -> tuple[Modifier, ...]:
        return tuple(
            replace(each, is_secret=True) if each.reason in self.secrets else each for each in self.effects
        )

    @property
    def is_a_roll(self) -> bool:
        return isinstance(self.answer, Dice)


@dataclass(frozen=True)
class Effect:
    fighter: str
    name: str
    amount: int = 0
    scope: str = ""
    """One of the referee's kinds of roll, "against" for attacks on the fighter, or "" for all its rolls."""
    ends: Literal["", "start", "end", "round"] = ""
    """Never, at the start or the end of someone's next turn, or with a round."""
    whose: str = ""
    last_round: int = 0
    """For one that ends with a turn, the round in which it began."""
    born: int = 0
    """The number of turns begun before it, so that the turn in progress is not its "next"."""
    is_due: bool = False
    is_secret: bool = False


@dataclass(frozen=True)
class Clock:
    turn: str = ""
    turns: int = 0
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class WaitingAction:
    """A GM's action that has been given, and is a step of its own when its time comes."""

    action: StoredAction
    entry: int = 0
    """The number of the entry in which it was first given. It tells its rolls from another action's."""


WaitingActions = Annotated[
    tuple[Annotated[WaitingAction, BeforeValidator(from_format_1)], ...],
    Field(validation_alias=AliasChoices("actions", "deeds")),
]
"""Format 1 calls them deeds."""


@dataclass(frozen=True)
class Seating:
    """Who answers for each fighter, and what the players know of it."""

    auto: tuple[str, ...] = ()
    real_dice: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)
    declares: bool = True


@dataclass(frozen=True)
class Correcting:
    """A correction that is on trial."""

    old_head: int
    first: int
    """The number of the entry that was corrected."""
    next: int
    """The number of the first old entry that is still to be played again."""
    replaced: tuple[Key, ...]
    """The old answers that the correction does away with."""
    is_an_override: bool = False
    """Only one roll of the entry is changed, and the rest of what it said stands."""


@dataclass(frozen=True)
class Position:
    roster: str
    """Names the encounter as it now stands, with whoever has been added or changed."""
    fields: dict[str, dict[str, int]]
    """The fight before its unfinished step."""
    clock: Clock = Clock()
    asked: dict[str, int] = field(default_factory=dict)
    """How often each question came up this round, before that step."""
    answers: tuple[Fact, ...] = ()
    modifiers: tuple[tuple[Key, Modifier], ...] = ()
    """The GM's, on rolls that are still to be made."""
    actions: WaitingActions = ()
    step_first: bool = False
    """The actions wait for the unfinished step, since it has already had results."""
    seating: Seating = field(default_factory=Seating)
    habits: dict[str, dict[str, str | int]] = field(default_factory=dict)
    """What each fighter last declared."""
    unsaid: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Words typed ahead for a fighter, which wait for their question."""
    correcting: Correcting | None = None
    first_sheets: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By name, the sheets that the GM has changed, as they were. A newcomer of that kind starts from one."""
