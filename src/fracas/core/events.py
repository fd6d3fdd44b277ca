"""What the rules report. Each game adds its own events to these."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal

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
