"""How a pull is told."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.events import Event, FighterEvent, Modifier, RolledWithoutWorking, has_secret, tell_modifiers
from fracas.core.secrets import Secrets
from fracas.core.words import counted

AREAS = ("Combat", "Physical", "Social", "Knowledge")
# fmt: off
LADDER = (
    "Catastrophic", "Bad", "Just Missed", "OK", "Good", "Sacre Bleu!", "Sacre Bleu!+",
    "Win Big", "Moment of Glory",
)
# fmt: on
WOUNDS = ("unhurt", "Grazed", "Hurt", "Injured", "Cut Up", "a Bloody Heap", "at Death's Door")


@dataclass(frozen=True)
class CardPulled(FighterEvent):
    kind = "card"
    seen_by = "side"
    purpose: str
    area: str
    modifiers: tuple[Modifier, ...]
    card: str
    shows: str
    edges: int
    counts_as: str
    is_fixed: bool

    def setup(self) -> str:
        return f"{self.fighter}, {self.purpose}: {self.area}{tell_modifiers(self.modifiers)}"

    def for_players(self, secrets: Secrets) -> Event:
        if not has_secret(self.modifiers):
            return self.with_aliases(secrets)
        shows = f"pulls {self.card}, which counts as {self.counts_as}"
        return RolledWithoutWorking(secrets.name_of(self.fighter), self.side, self.purpose, shows)

    def tell(self) -> str:
        shows = "" if self.shows == self.card else f", {self.shows}"
        edges = f" with {counted(self.edges, 'edge')}" if self.edges else ""
        change = f", which becomes {self.counts_as}" if self.counts_as != self.shows else ""
        fixed = " (never modified)" if self.is_fixed and self.modifiers else ""
        return f"{self.setup()}, pulls {self.card}{shows}{edges}{change}{fixed}"
