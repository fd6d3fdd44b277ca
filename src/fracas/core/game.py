"""A game's registration: all that the rest of Fracas knows of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources.abc import Traversable
from typing import Any

from fracas.core.engine.house_rule import HouseRule
from fracas.core.settings import MAX_ROUNDS, Ruling, Setting
from fracas.core.sheets import Encounter
from fracas.core.words import look_up


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    encounter: type[Encounter]
    rulings: Sequence[Ruling]
    """Our fixed readings of the text. Those that can be changed are `settings`."""
    starter: Traversable
    """A commented encounter file for a newcomer to edit."""

    @property
    def house_rules(self) -> Sequence[type[HouseRule]]:
        return self.encounter.house_rule_catalog

    @property
    def settings(self) -> list[Setting]:
        return [MAX_ROUNDS, *self.encounter.game_settings]

    def reference(self) -> dict[str, Any]:
        """Its house rules, settings and rulings as plain data."""
        facts = ("id", "name", "summary", "author", "needs", "conflicts")
        return {
            "system": self.id,
            "rules": [
                {fact: getattr(rule, fact) for fact in facts}
                | {"settings": [setting.as_json() for setting in rule.settings]}
                for rule in self.house_rules
            ],
            "settings": [setting.as_json() for setting in self.settings],
            "rulings": [vars(ruling) for ruling in self.rulings],
        }


@cache
def _registered() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="fracas.games")}


def game_ids() -> list[str]:
    return sorted(_registered())


def find_game(word: str) -> Game:
    """Loads a game, and no other, from the `fracas.games` entry points."""
    game: Game = look_up("system", word, _registered()).load()
    return game
