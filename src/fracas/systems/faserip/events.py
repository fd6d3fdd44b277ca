"""What can happen in a FASERIP fight, who sees it, and how it is told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from fracas.core.events import Event, FighterEvent, Level, Modifier
from fracas.core.words import counted

# fmt: off
Happening = Literal[
    "aids", "aims", "blocks the hold", "breaks", "cannot act", "cannot reach", "catches", "catches clumsily",
    "collapses", "dies", "falls", "flees", "holds", "holds back", "hurtles on", "interrupts", "is dying",
    "is knocked back", "is stable", "is stunned", "is too weak", "loses a rank", "loses a turn",
    "loses the field", "moves to", "moves toward", "partly holds", "regains a rank", "squeezes", "stirs",
    "struggles", "takes", "thinks again", "throws", "tries for more", "waits", "wrenches",
]
Note = Literal[
    "forfeits Karma", "heals", "pays to hold back", "pays to keep a rank", "recovers", "regenerates", "wakes"
]
# fmt: on

# Things that a fighter does with its turn, each of which opens a paragraph.
ACTIONS: dict[Happening, str] = {
    "aids": "{fighter} aids {other}, who is no longer dying.",
    "aims": "{fighter} takes aim at {other}.",
    "cannot act": "{fighter} can no longer do as declared, and loses the action.",
    "cannot reach": "{fighter} cannot move to reach {other}.",
    "flees": "{fighter} flees the fight.",
    "interrupts": "{fighter} cuts in ahead of {other}.",
    "is dying": "{fighter} is dying.",
    "loses a turn": "{fighter} is stunned and loses the turn ({amount} more to lose).",
    "moves to": "{fighter} moves {areas} to {other}.",
    "moves toward": "{fighter} moves {areas} toward {other}.",
    "squeezes": "{fighter} squeezes {other}.",
    "stirs": "{fighter} stirs.",
    "struggles": "{fighter} tries to escape.",
    "thinks again": "{fighter} tries to change the declared action, which needs yellow.",
    "throws": "{fighter} throws {other} 1 area.",
    "tries for more": "{fighter} tries for {amount} actions.",
    "waits": "{fighter} holds the action for later.",
    "wrenches": "{fighter} tries to tear {other} loose.",
}
CONSEQUENCES: dict[Happening, str] = {
    "blocks the hold": "{fighter}'s block matches {other}'s Strength, and stops the hold.",
    "breaks": "{other} breaks in {fighter}'s hands.",
    "catches": "{fighter} catches {other}.",
    "catches clumsily": "{fighter} catches {other} clumsily. The GM says whether it is damaged.",
    "collapses": "{fighter} is out of the fight.",
    "dies": "{fighter} dies.",
    "falls": "{fighter} falls unconscious.",
    "holds": "{fighter} has {other} in a full hold.",
    "holds back": "{fighter} holds the result back to {other}.",
    "hurtles on": "{fighter} hurtles {areas} past.",
    "is knocked back": "{fighter} is knocked back {areas}.",
    "is stable": "{fighter} is no longer dying.",
    "is stunned": "{fighter} is stunned for {turns}.",
    "is too weak": "{fighter} is not strong enough to take {other}.",
    "loses a rank": "{fighter} is dying, and loses a rank of Endurance.",
    "loses the field": "{fighter}'s force field goes down.",
    "partly holds": "{fighter} has {other} in a partial hold.",
    "regains a rank": "First Aid gives {fighter} a rank of Endurance back.",
    "takes": "{fighter} takes {other}.",
}
NOTES: dict[Note, str] = {
    "forfeits Karma": "{fighter} has killed, and loses all {amount} Karma.",
    "heals": "{fighter} heals {amount}, to Health {left}.",
    "pays to hold back": "{fighter} pays {amount} Karma to lower the color, and has {left} left.",
    "pays to keep a rank": "{fighter} pays {amount} Karma to keep the rank, and has {left} left.",
    "recovers": "{fighter} recovers {amount}, to Health {left}.",
    "regenerates": "{fighter} regenerates {amount}, to Health {left}.",
    "wakes": "{fighter} wakes with Health {left}.",
}
TERSE_RESULTS = {
    "None": "no shift",
    "1": "1 round",
    "1-10": "1-10 rounds",
    "E/S": "E/S, a loss only if the damage was lethal",
}
DECLARATIONS = {
    "attack": "{using} against {target}",
    "escape": "an escape",
    "throw": "a throw of {target}",
    "fastball": "a Fastball Special: {using} at {target}",
    "wrench": "a grab at {target}",
    "aid": "aid for {target}",
    "aim": "aiming at {target}",
    "move": "a move to {target}",
    "flee": "flight",
}


@dataclass(frozen=True)
class Happened(FighterEvent):
    kind = "happened"
    seen_by = "everyone"
    what: Happening
    other: str
    amount: int

    @property
    def level(self) -> Level:
        return "action" if self.what in ACTIONS else "detail"

    def tell(self) -> str:
        words = ACTIONS.get(self.what) or CONSEQUENCES[self.what]
        return words.format(
            areas=counted(self.amount, "area"), turns=counted(self.amount, "turn"), **vars(self)
        )


@dataclass(frozen=True)
class Noted(FighterEvent):
    kind = "noted"
    seen_by = "side"
    what: Note
    amount: int
    left: int

    @property
    def level(self) -> Level:
        return "action" if self.what in ("heals", "recovers", "regenerates") else "detail"

    def tell(self) -> str:
        return NOTES[self.what].format(**vars(self))


@dataclass(frozen=True)
class Declared(FighterEvent):
    kind = "declared"
    seen_by = "side"
    level = "action"
    action: str
    target: str
    using: str

    def tell(self) -> str:
        return f"{self.fighter} declares {DECLARATIONS[self.action].format(**vars(self))}."


@dataclass(frozen=True)
class InitiativeRolled(FighterEvent):
    kind = "initiative"
    seen_by = "side"
    level = "action"
    group: str | None
    roll: int
    intuition: int
    talent: int

    def tell(self) -> str:
        return f"Initiative, d100+Intuition: {self._working()}"

    def ending(self, before: Event) -> str:
        return f"; {self._working()}" if isinstance(before, InitiativeRolled) else ""

    def _working(self) -> str:
        who = f"{self.fighter} for {self.group}" if self.group else self.fighter
        talent = f"+{self.talent} (talent)" if self.talent else ""
        natural = {1: " (01 goes last)", 100: " (100 goes first)"}.get(self.roll, "")
        return (
            f"{who} {self.roll}+{self.intuition}{talent}={self.roll + self.intuition + self.talent}{natural}"
        )


@dataclass(frozen=True)
class Attacked(FighterEvent):
    kind = "attacked"
    seen_by = "everyone"
    level = "action"
    target: str
    attack: str
    type: str
    maneuver: str | None
    distance: int
    thrower: str | None

    def tell(self) -> str:
        away = counted(self.distance, "area") + " away" if self.distance else None
        how = f"with {self.attack} ({', '.join(filter(None, [self.type, self.maneuver, away]))})"
        if self.thrower:
            return f"{self.thrower} hurls {self.fighter} at {self.target}, to strike {how}."
        return f"{self.fighter} attacks {self.target} {how}."


@dataclass(frozen=True)
class FeatRolled(FighterEvent):
    """It has no roll if the GM gave the color."""

    kind = "feat"
    seen_by = "side"
    purpose: str
    against: str | None
    """Named when one roll strikes several."""
    ability: str
    rank: str
    shifts: tuple[Modifier, ...]
    column: str
    thresholds: tuple[int, int, int]
    roll: int | None
    color: str

    def setup(self) -> str:
        shifts = "".join(f", {shift.amount:+}CS {shift.reason}" for shift in self.shifts)
        column = f" = {self.column}" if self.shifts else ""
        thresholds = "/".join(map(str, self.thresholds))
        purpose = f"{self.purpose} on {self.against}" if self.against else self.purpose
        return f"{self.fighter}, {purpose}: {self.rank} {self.ability}{shifts}{column} ({thresholds})"

    def tell(self) -> str:
        outcome = f"given as {self.color}" if self.roll is None else f"rolls {self.roll}, {self.color}"
        return f"{self.setup()}, {outcome}"


@dataclass(frozen=True)
class KarmaAdded(FighterEvent):
    kind = "karma"
    seen_by = "side"
    paid: int
    left: int
    roll: int
    color: str

    def tell(self) -> str:
        paid = f"announced Karma, and pays {self.paid} ({self.left} left)"
        return f"{self.fighter} {paid} to make it {self.roll}, {self.color}"


@dataclass(frozen=True)
class ResultRead(FighterEvent):
    kind = "result"
    seen_by = "everyone"
    purpose: str
    result: str

    def tell(self) -> str:
        return f"{self.fighter}, {self.purpose}: {self._in_words()}"

    def _in_words(self) -> str:
        if self.purpose == "block":
            return f"Strength {self.result} as armor"
        return TERSE_RESULTS.get(self.result, self.result)

    def ending(self, before: Event) -> str:
        return f": {self._in_words()}" if isinstance(before, FeatRolled | KarmaAdded) else ""


@dataclass(frozen=True)
class DamageStep:
    amount: int
    why: str
    rule: str | None

    def tell(self) -> str:
        return f"{self.amount} {self.why}" + (f" ({self.rule})" if self.rule else "")


@dataclass(frozen=True)
class DamageDealt(FighterEvent):
    kind = "damage"
    seen_by = "side"
    target: str
    steps: tuple[DamageStep, ...]

    def tell(self) -> str:
        first, *changes = self.steps
        return ", ".join([f"Damage {first.amount} ({first.why})", *(step.tell() for step in changes)]) + "."


@dataclass(frozen=True)
class DamageTaken(FighterEvent):
    kind = "wound"
    seen_by = "side"
    damage: int
    protection: tuple[Modifier, ...]
    through: int
    health: int

    def tell(self) -> str:
        working = "".join(f" - {each.amount} {each.reason}" for each in self.protection)
        taken = f"{self.through} ({self.damage}{working})" if working else f"{self.through}"
        return f"{self.fighter} takes {taken} and has Health {self.health}."

    def ending(self, before: Event) -> str:
        return f" {self.tell()}" if isinstance(before, DamageDealt) else ""


@dataclass(frozen=True)
class EnduranceLowered(FighterEvent):
    kind = "endurance"
    seen_by = "side"
    rank: str

    def tell(self) -> str:
        return f"{self.fighter}'s Endurance is now {self.rank}."

    def ending(self, before: Event) -> str:
        return f" It is now {self.rank}."
