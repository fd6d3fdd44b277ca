"""FASERIP's events that carry working, who sees each, and how it is told."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.events import Event, FighterEvent, Modifier, tell_modifiers
from fracas.core.words import counted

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
        shifts = tell_modifiers(self.shifts, "CS")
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
