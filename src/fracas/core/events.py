"""What the rules report. Each game adds its own events to these."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Final, Literal, NamedTuple

from fracas.core.words import counted, listed

Audience = Literal["everyone", "side", "gm"]
"""Who may see an event. "side" is the fighter's own side, and the GM sees everything."""

Level = Literal["heading", "action", "detail"]


@dataclass(frozen=True)
class Event:
    """Something that happened. An event is seen whole or not at all, so a secret gets an event of its own."""

    kind: ClassVar[str]
    seen_by: ClassVar[Audience] = "gm"

    @property
    def level(self) -> Level:
        return "detail"

    def tell(self) -> str:
        raise NotImplementedError

    def setup(self) -> str:
        """For a roll, what is known before the dice fall: the ability, each modifier, the numbers needed."""
        return ""

    def ending(self, before: Event) -> str:
        """Words that finish the line of the event before, if this one needs no line of its own."""
        return ""

    def is_visible_to(self, side: str) -> bool:
        return self.seen_by == "everyone"

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "seen_by": self.seen_by, **asdict(self), "text": self.tell()}


@dataclass(frozen=True)
class FighterEvent(Event):
    fighter: str
    side: str

    def is_visible_to(self, side: str) -> bool:
        return self.seen_by == "everyone" or (self.seen_by == "side" and side == self.side)


@dataclass(frozen=True)
class Modifier:
    amount: int
    reason: str


def tell_modifiers(modifiers: tuple[Modifier, ...], unit: str = "") -> str:
    return "".join(f", {each.amount:+}{unit} {each.reason}" for each in modifiers)


@dataclass(frozen=True)
class RoundBegan(Event):
    kind = "round"
    seen_by = "everyone"
    level = "heading"
    number: int
    after_the_fight: bool

    def tell(self) -> str:
        return f"Round {self.number}{', after the fight' if self.after_the_fight else ''}"


@dataclass(frozen=True)
class Arrived(FighterEvent):
    kind = "arrived"
    seen_by = "everyone"
    level = "action"

    def tell(self) -> str:
        return f"{self.fighter} joins the fight."


@dataclass(frozen=True)
class Fled(FighterEvent):
    kind = "fled"
    seen_by = "everyone"
    level = "action"

    def tell(self) -> str:
        return f"{self.fighter} flees the fight."


@dataclass(frozen=True)
class HoldEnded(FighterEvent):
    kind = "hold-ended"
    seen_by = "everyone"
    target: str

    def tell(self) -> str:
        return f"{self.fighter}'s hold on {self.target} ends."


class _Amount(int):
    def __format__(self, spec: str) -> str:
        return counted(int(self), spec) if spec.isalpha() else super().__format__(spec)


class Happening(NamedTuple):
    """A kind of simple fact. Its words may use {fighter}, {other}, {thing}, {amount} and {left}.

    {amount:area} gives "1 area" or "2 areas".
    """

    what: str
    words: str
    level: Level = "detail"
    seen_by: Audience = "everyone"


@dataclass(frozen=True)
class Told(FighterEvent):
    kind = "happened"
    happening: Happening
    other: str
    thing: str
    amount: int
    left: int
    rule: str | None = None
    """The house rule that is responsible."""

    @property
    def what(self) -> str:
        return self.happening.what

    @property
    def level(self) -> Level:
        return self.happening.level

    @property
    def seen_by(self) -> Audience:  # type: ignore[override]
        return self.happening.seen_by

    def tell(self) -> str:
        words = self.happening.words.format_map(vars(self) | {"amount": _Amount(self.amount)})
        return f"{words.removesuffix('.')} ({self.rule})." if self.rule else words

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in super().as_json().items() if name != "happening"} | {
            "what": self.what
        }


PASSES: Final = Happening("passes", "{fighter} passes.")
FAILS: Final = Happening("fails", "{fighter} fails.")
MENDS: Final = Happening("mends", "{fighter} mends: {thing}.", "action", "side")


@dataclass(frozen=True)
class TotalRolled(FighterEvent):
    """A roll that comes to a number, with what was added to it. It has no faces if the GM gave the number."""

    kind = "roll"
    seen_by = "side"
    purpose: str
    dice: str
    modifiers: tuple[Modifier, ...]
    faces: tuple[int, ...]
    total: int

    def setup(self) -> str:
        return f"{self.fighter}, {self.purpose}: {self.dice}{tell_modifiers(self.modifiers)}"

    def tell(self) -> str:
        faces = f"rolls {' '.join(map(str, self.faces))}:" if self.faces else "given as"
        return f"{self.setup()}, {faces} {self.total}"


@dataclass(frozen=True)
class OrderSettled(Event):
    kind = "order"
    seen_by = "everyone"
    level = "action"
    fighters: tuple[str, ...]

    def tell(self) -> str:
        return f"Order: {', '.join(self.fighters)}."


@dataclass(frozen=True)
class DiceRolled(FighterEvent):
    """A roll that is read as a plain number. It has no faces if the GM gave the number."""

    kind = "dice"
    seen_by = "side"
    purpose: str
    dice: str
    faces: tuple[int, ...]
    total: int

    def setup(self) -> str:
        return f"{self.fighter}, {self.purpose}: {self.dice}"

    def tell(self) -> str:
        working = f"{'+'.join(map(str, self.faces))}=" if len(self.faces) > 1 else ""
        if len(self.faces) == 1 and self.faces[0] != self.total:
            working = f"{self.faces[0]}, making "
        return f"{self.setup()}, {'rolls' if self.faces else 'given as'} {working}{self.total}"


@dataclass(frozen=True)
class FightEnded(Event):
    kind = "ended"
    seen_by = "everyone"
    level = "heading"
    winner: str | None
    rounds: int
    sides_left: tuple[str, ...]

    def tell(self) -> str:
        length = counted(self.rounds, "round")
        if self.winner is not None:
            return f"Victory for {self.winner} in {length}"
        if self.sides_left:
            return f"A draw: {listed(self.sides_left)} still stand after {length}"
        return f"A draw: nobody stands after {length}"
