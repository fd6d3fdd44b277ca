"""FASERIP's events that carry working, who sees each, and how it is told."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from fracas.core.events import Event, FighterEvent, Modifier, RolledWithoutWorking, has_secret, tell_modifiers
from fracas.core.secrets import Secrets
from fracas.core.words import counted, slug
from fracas.systems.faserip.engine.tables.columns import COLORS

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
    "pick-up": "picking up {target}",
    "aid": "aid for {target}",
    "aim": "aiming at {target}",
    "move": "a move to {target}",
    "flee": "flight",
    "guard": "one {using} in place of an attack",
}
AT_A_THING = ("wrench", "pick-up", "move")


def _known_maneuvers(ids: str | None, secrets: Secrets) -> str | None:
    secret = set(map(slug, secrets.rules))
    return ", ".join(each for each in (ids or "").split(", ") if each not in secret) or None


@dataclass(frozen=True)
class Declared(FighterEvent):
    kind = "declared"
    seen_by = "side"
    level = "action"
    action: str
    target: str
    using: str
    maneuver: str | None = None

    def name_fields(self) -> tuple[str, ...]:
        target = () if self.action in AT_A_THING else ("target",)
        return ("fighter", *target, "using") if self.action == "fastball" else ("fighter", *target)

    def for_players(self, secrets: Secrets) -> Event:
        return replace(self.with_aliases(secrets), maneuver=_known_maneuvers(self.maneuver, secrets))

    def tell(self) -> str:
        using = f"{self.using} ({self.maneuver})" if self.maneuver else self.using
        return f"{self.fighter} declares {DECLARATIONS[self.action].format(target=self.target, using=using)}."


@dataclass(frozen=True)
class InitiativeRolled(FighterEvent):
    kind = "initiative"
    seen_by = "side"
    level = "action"
    group: str | None
    die: str
    roll: int
    intuition: int
    """What Intuition adds."""
    talent: int

    def tell(self) -> str:
        return f"Initiative, {self.die}+Intuition{' bonus' * (self.die == 'd10')}: {self._working()}"

    def ending(self, before: Event) -> str:
        return f"; {self._working()}" if isinstance(before, InitiativeRolled) else ""

    def _working(self) -> str:
        who = f"{self.fighter} for {self.group}" if self.group else self.fighter
        if self.die == "d10" and self.roll == 1:
            return f"{who} 1 (a 1 stays 1)"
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

    def name_fields(self) -> tuple[str, ...]:
        return ("fighter", "target", "thrower")

    def for_players(self, secrets: Secrets) -> Event:
        return replace(self.with_aliases(secrets), maneuver=_known_maneuvers(self.maneuver, secrets))

    def tell(self) -> str:
        away = counted(self.distance, "area") + " away" if self.distance else None
        how = f"with {self.attack} ({', '.join(filter(None, [self.type, self.maneuver, away]))})"
        if self.thrower:
            return f"{self.thrower} hurls {self.fighter} at {self.target}, to strike {how}."
        return f"{self.fighter} attacks {self.target} {how}."

    def ending(self, before: Event) -> str:
        is_the_same_blow = isinstance(before, Attacked) and replace(before, target=self.target) == self
        return f" And {self.target}." if is_the_same_blow else ""


@dataclass(frozen=True)
class FeatRolled(FighterEvent):
    """It has no roll if the GM gave the color."""

    kind = "feat"
    seen_by = "side"
    purpose: str
    ability: str
    rank: str
    shifts: tuple[Modifier, ...]
    column: str
    thresholds: tuple[int, int, int]
    roll: int | None
    color: str
    against: str | None = None
    """Named when one roll strikes several."""
    added: tuple[Modifier, ...] = ()
    karma: int = 0
    """Already paid on a roll that is shared."""

    def name_fields(self) -> tuple[str, ...]:
        return ("fighter", "against")

    def for_players(self, secrets: Secrets) -> Event:
        shown = self.with_aliases(secrets)
        if not has_secret((*self.shifts, *self.added)):
            return shown
        fell = f"given as {self.color}" if self.roll is None else f"rolls {self.roll}, {self.color}"
        return RolledWithoutWorking(shown.fighter, self.side, shown._purpose_in_full(), fell)

    def _purpose_in_full(self) -> str:
        return f"{self.purpose} on {self.against}" if self.against else self.purpose

    def setup(self) -> str:
        shifts = tell_modifiers(self.shifts, "CS")
        column = f" = {self.column}" if self.shifts else ""
        thresholds = "/".join(str(face) if face <= 100 else "-" for face in self.thresholds)
        purpose = self._purpose_in_full()
        added = tell_modifiers(self.added, " to the roll from")
        return f"{self.fighter}, {purpose}: {self.rank} {self.ability}{shifts}{column} ({thresholds}){added}"

    @property
    def total(self) -> int | None:
        if self.roll is None:
            return None
        return min(max(self.roll + sum(each.amount for each in self.added), 1) + self.karma, 100)

    def as_json(self) -> dict[str, Any]:
        bands = dict(zip(COLORS, (1, *self.thresholds), strict=True))
        return super().as_json() | {"marked": {"title": self.column, "bands": bands, "face": self.total}}

    def tell(self) -> str:
        if (total := self.total) is None:
            return f"{self.setup()}, given as {self.color}"
        making = f", making {total}{' with Karma' * bool(self.karma)}" if self.added or self.karma else ""
        return f"{self.setup()}, rolls {self.roll}{making}, {self.color}"


@dataclass(frozen=True)
class KarmaAdded(FighterEvent):
    kind = "karma"
    seen_by = "side"
    paid: int
    left: int
    roll: int
    color: str

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"marked": {"face": self.roll}}

    def tell(self) -> str:
        paid = f"announced Karma, and pays {self.paid} ({self.left} left)"
        return f"{self.fighter} {paid} to make it {self.roll}, {self.color}"


@dataclass(frozen=True)
class ResultRead(FighterEvent):
    kind = "result"
    seen_by = "everyone"
    purpose: str
    result: str
    rule: str | None = None
    """The house rule that gives the color this result."""

    def for_players(self, secrets: Secrets) -> Event:
        return replace(self.with_aliases(secrets), rule=secrets.rule_named(self.rule))

    def setup(self) -> str:
        return self.tell() if self.rule else ""

    def tell(self) -> str:
        return f"{self.fighter}, {self.purpose}: {self._in_words()}"

    def _in_words(self) -> str:
        words = TERSE_RESULTS.get(self.result, self.result)
        if self.purpose == "block":
            words = f"Strength {self.result.replace('None', 'in full')} as armor"
        return f"{words} ({self.rule})" if self.rule else words

    def ending(self, before: Event) -> str:
        is_its_roll = isinstance(before, FeatRolled | KarmaAdded | RolledWithoutWorking)
        return f": {self._in_words()}" if is_its_roll else ""


@dataclass(frozen=True)
class DamageStep:
    amount: int
    why: str
    rule: str | None
    is_secret: bool = False

    def reason(self) -> str:
        return f"{self.why} ({self.rule})" if self.rule else self.why


@dataclass(frozen=True)
class DamageDealt(FighterEvent):
    kind = "damage"
    seen_by = "side"
    target: str
    steps: tuple[DamageStep, ...]

    def name_fields(self) -> tuple[str, ...]:
        return ("fighter", "target")

    def for_players(self, secrets: Secrets) -> Event:
        shown = self.with_aliases(secrets)
        if not any(step.is_secret for step in self.steps):
            return shown
        return replace(shown, steps=(replace(self.steps[0], amount=self.steps[-1].amount),))

    def setup(self) -> str:
        changes = ", ".join(step.reason() for step in self.steps[1:])
        return changes and f"{self.fighter}, damage: {self.steps[0].amount} {changes}"

    def tell(self) -> str:
        first, *changes = self.steps
        start = f"Damage {first.amount} ({', '.join(filter(None, [first.why, first.rule]))})"
        return ", ".join([start, *(f"{step.amount} {step.reason()}" for step in changes)]) + "."


@dataclass(frozen=True)
class DamageTaken(FighterEvent):
    kind = "wound"
    seen_by = "side"
    damage: int
    protection: tuple[Modifier, ...]
    through: int
    health: int
    pool: str
    """What `health` is: Health, or Mental Health."""

    def for_players(self, secrets: Secrets) -> Event:
        return (replace(self, protection=()) if has_secret(self.protection) else self).with_aliases(secrets)

    def tell(self) -> str:
        working = "".join(
            f" {'-' if p.amount > 0 else '+'} {abs(p.amount)} {p.reason}" for p in self.protection
        )
        taken = f"{self.through} ({self.damage}{working})" if working else f"{self.through}"
        return f"{self.fighter} takes {taken} and has {self.pool} {self.health}."

    def ending(self, before: Event) -> str:
        return f" {self.tell()}" if isinstance(before, DamageDealt) else ""


@dataclass(frozen=True)
class RankLowered(FighterEvent):
    kind = "rank"
    seen_by = "side"
    ability: str
    rank: str

    def tell(self) -> str:
        return f"{self.fighter}'s {self.ability} is now {self.rank}."

    def ending(self, before: Event) -> str:
        return f" It is now {self.rank}."
