"""What the rules report. Each game adds its own events to these."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Final, Literal, NamedTuple, Self

from fracas.core.secrets import Secrets
from fracas.core.words import counted, listed

Audience = Literal["everyone", "side", "gm"]
"""Who may see an event. "side" is the fighter's own side, and the GM sees everything."""

Level = Literal["heading", "action", "detail"]


@dataclass(frozen=True)
class Event:
    """Something that happened. A side is told it `for_players`, and only if it knows all who are in it."""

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

    def name_fields(self) -> tuple[str, ...]:
        """The fields that hold a fighter's name."""
        return ()

    def fighters_named(self) -> list[str]:
        return [name for field in self.name_fields() if (name := getattr(self, field))]

    def for_players(self, secrets: Secrets) -> Event:
        """The same, from only the facts that players may know."""
        return self.with_aliases(secrets)

    def with_aliases(self, secrets: Secrets) -> Self:
        names = {field: getattr(self, field) for field in self.name_fields()}
        changed: dict[str, Any] = {
            field: secrets.aliases[name] for field, name in names.items() if name in secrets.aliases
        }
        return replace(self, **changed) if changed else self

    def is_visible_to(self, side: str) -> bool:
        return self.seen_by == "everyone"

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "seen_by": self.seen_by, **asdict(self), "text": self.tell()}


@dataclass(frozen=True)
class FighterEvent(Event):
    fighter: str
    side: str

    def name_fields(self) -> tuple[str, ...]:
        return ("fighter",)

    def is_visible_to(self, side: str) -> bool:
        return self.seen_by == "everyone" or (self.seen_by == "side" and side == self.side)


@dataclass(frozen=True)
class Modifier:
    amount: int
    reason: str
    is_secret: bool = False


def has_secret(modifiers: Iterable[Modifier]) -> bool:
    return any(each.is_secret for each in modifiers)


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

    def name_fields(self) -> tuple[str, ...]:
        return ("fighter", "target")

    def tell(self) -> str:
        return f"{self.fighter}'s hold on {self.target} ends."


class _Amount(int):
    def __format__(self, spec: str) -> str:
        return counted(int(self), spec) if spec.isalpha() else super().__format__(spec)


class Happening(NamedTuple):
    """A kind of simple fact. Its words may use {fighter}, {other}, {thing}, {amount} and {left}.

    {other} is a second fighter, whom players may know by an alias. {amount:area} gives "1 area" or "2 areas".
    """

    what: str
    words: str
    level: Level = "detail"
    seen_by: Audience = "everyone"
    without_working: str = ""
    """The players' words after a secret modifier, whose size the amount would give away."""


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
    follows_a_secret: bool = False

    @property
    def what(self) -> str:
        return self.happening.what

    @property
    def level(self) -> Level:
        return self.happening.level

    @property
    def seen_by(self) -> Audience:  # type: ignore[override]
        return self.happening.seen_by

    def name_fields(self) -> tuple[str, ...]:
        return ("fighter", "other")

    def for_players(self, secrets: Secrets) -> Event:
        happening = self.happening
        if self.follows_a_secret and happening.without_working:
            happening = happening._replace(words=happening.without_working)
        return replace(self.with_aliases(secrets), happening=happening, rule=secrets.rule_named(self.rule))

    def tell(self) -> str:
        words = self.happening.words.format_map(vars(self) | {"amount": _Amount(self.amount)})
        return f"{words.removesuffix('.')} ({self.rule})." if self.rule else words

    def as_json(self) -> dict[str, Any]:
        facts = super().as_json()
        del facts["happening"], facts["follows_a_secret"]
        return facts | {"what": self.what}


PASSES: Final = Happening("passes", "{fighter} passes.")
FAILS: Final = Happening("fails", "{fighter} fails.")
MENDS: Final = Happening("mends", "{fighter} mends: {thing}.", "action", "side")


@dataclass(frozen=True)
class RolledWithoutWorking(FighterEvent):
    """What players are told of a roll that had a secret modifier."""

    kind = "roll"
    seen_by = "side"
    purpose: str
    shows: str

    def tell(self) -> str:
        return f"{self.fighter}, {self.purpose}: {self.shows}"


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

    def for_players(self, secrets: Secrets) -> Event:
        if not has_secret(self.modifiers):
            return self.with_aliases(secrets)
        shows = f"rolls {' '.join(map(str, self.faces))}" if self.faces else "given by the GM"
        return RolledWithoutWorking(secrets.name_of(self.fighter), self.side, self.purpose, shows)

    def tell(self) -> str:
        faces = f"rolls {' '.join(map(str, self.faces))}:" if self.faces else "given as"
        return f"{self.setup()}, {faces} {self.total}"


@dataclass(frozen=True)
class OrderSettled(Event):
    kind = "order"
    seen_by = "everyone"
    level = "action"
    fighters: tuple[str, ...]

    def for_players(self, secrets: Secrets) -> Event:
        return OrderSettled(
            tuple(secrets.name_of(each) for each in self.fighters if each not in secrets.hidden)
        )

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

    def for_players(self, secrets: Secrets) -> Event:
        left = tuple(each for each in self.sides_left if each in secrets.sides_seen_standing)
        is_known = self.winner in secrets.sides_seen if self.winner else left or not self.sides_left
        return replace(self, sides_left=left) if is_known else EndedOutOfSight(self.rounds)

    def tell(self) -> str:
        length = counted(self.rounds, "round")
        if self.winner is not None:
            return f"Victory for {self.winner} in {length}"
        if self.sides_left:
            return f"A draw: {listed(self.sides_left)} still stand after {length}"
        return f"A draw: nobody stands after {length}"


@dataclass(frozen=True)
class EndedOutOfSight(Event):
    """What players are told when only hidden fighters have won, or still stand."""

    kind = "ended"
    seen_by = "everyone"
    level = "heading"
    rounds: int

    def tell(self) -> str:
        return f"The fight is over after {counted(self.rounds, 'round')}"
