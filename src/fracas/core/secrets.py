"""What the players may know of a fight at one moment."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Secrets:
    """Events and questions are worded for players from this, so no finished text is ever censored."""

    hidden: Mapping[str, str]
    """Each fighter who is hidden, with its side, which knows of it. One yet to arrive has no such side."""
    aliases: Mapping[str, str]
    """What players call a fighter, where that is not its name. No two are alike."""
    rules: frozenset[str]
    """The names of the secret house rules."""
    sides_seen: frozenset[str]
    sides_seen_standing: frozenset[str]

    def name_of(self, fighter: str) -> str:
        return self.aliases.get(fighter, fighter)

    def are_known(self, fighters: Iterable[str], side: str) -> bool:
        return all(each not in self.hidden or (side and self.hidden[each] == side) for each in fighters)

    def rule_named(self, rule: str | None) -> str | None:
        return None if rule in self.rules else rule
