"""How a pull is told."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.events import FighterEvent, Modifier

AREAS = ("Combat", "Physical", "Social", "Knowledge")
# fmt: off
LADDER = (
    "Catastrophic", "Bad", "Just Missed", "OK", "Good", "Sacre Bleu!", "Sacre Bleu!+", "Win Big", "Moment of Glory"
)
# fmt: on
WOUNDS = ("unhurt", "Grazed", "Hurt", "Injured", "Cut Up", "Bloody Heap", "at Death's Door")


@dataclass(frozen=True)
class CardPulled(FighterEvent):
    kind = "card"
    seen_by = "side"
    purpose: str
    area: str
    modifiers: tuple[Modifier, ...]
    card: str
    shows: str
    counts_as: str

    def setup(self) -> str:
        modifiers = "".join(f", {each.amount:+} {each.reason}" for each in self.modifiers)
        return f"{self.fighter}, {self.purpose}: {self.area}{modifiers}"

    def tell(self) -> str:
        shows = "" if self.shows == self.card else f", {self.shows}"
        return f"{self.setup()}, pulls {self.card}{shows}" + f" = {self.counts_as}" * (
            self.counts_as != self.shows
        )
