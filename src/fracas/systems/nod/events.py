"""What the rules of Nod's system report, beyond its simple facts."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.events import FighterEvent


@dataclass(frozen=True)
class Hurt(FighterEvent):
    """All the arithmetic of one blow. Toughness and soak are as they were before it."""

    kind = "hurt"
    seen_by = "side"
    track: str
    damage: int
    soaked: int
    toughness: int
    soak: int

    def tell(self) -> str:
        if self.soaked and not self.damage:
            return f"{self.fighter} soaks all {self.soaked} damage."
        working = f" ({self.damage + self.soaked} less {self.soaked} soaked)" if self.soaked else ""
        lost = min(self.damage, self.toughness)
        overflow = self.damage - lost
        changes = [f"toughness goes from {self.toughness} to {self.toughness - lost}"] if lost else []
        if overflow:
            left = max(self.soak - overflow, 0)
            changes.append(f"an overflow of {overflow} takes soak from {self.soak} to {left}")
        result = f": {', and '.join(changes)}" if changes else ""
        return f"{self.fighter} takes {self.damage} {self.track}{working}{result}."
