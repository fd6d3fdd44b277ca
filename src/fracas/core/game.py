"""A game's registration: all that the rest of Fracas knows of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources.abc import Traversable
from typing import Any

from fracas.core.engine.house_rule import HouseRule
from fracas.core.rule_sets import Preset, RuleRecord, RuleSet
from fracas.core.settings import MAX_ROUNDS, Ruling, Setting
from fracas.core.sheets import Encounter
from fracas.core.words import look_up, slug


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    encounter: type[Encounter]
    rulings: Sequence[Ruling]
    """Our fixed readings of the text. Those that can be changed are `settings`."""
    starter: Traversable
    """A commented encounter file for a newcomer to edit."""
    credit: str = ""
    """Whose game it is."""
    referee: str = "fracas.core.referee:Referee"
    """Where its `Referee` is. Only live play loads it."""
    keys: Traversable | None = None
    """A TOML file with a line on each key of its sheets, under their class names. Only `schema` reads it."""
    form: Traversable | None = None
    """A TOML file that says which keys a form shows first. See `files/forms.py`."""
    importer: str = "fracas.core.importer:Importer"
    """Where its `Importer` is. Only reading characters loads it."""

    @property
    def settings(self) -> list[Setting]:
        return [MAX_ROUNDS, *self.encounter.game_settings]

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of its encounter files. It holds no `$ref`."""
        from fracas.core.schema import schema_of

        return schema_of(self)

    def reference(self, own_rules: Sequence[type[HouseRule]] = ()) -> Reference:
        model = self.encounter
        rules = model.catalog(own_rules)
        return Reference(self, rules, model.rule_sets, model.presets, self.settings, self.rulings, False)


@dataclass(frozen=True)
class Reference:
    """What there is to know of a game's rules."""

    game: Game
    rules: Sequence[RuleRecord]
    sets: Sequence[RuleSet]
    presets: Sequence[Preset]
    settings: Sequence[Setting]
    rulings: Sequence[Ruling]
    is_selection: bool

    def selection(self, words: Sequence[str]) -> Reference:
        """Those named alone. A set brings its rules, and a preset its settings."""
        # For each word that is known, the ids and topics that it brings.
        brings: dict[str, Iterable[str]] = {each.word: [each.topic] for each in self.rulings}
        brings |= {each.id: [each.id] for each in self.settings}
        brings |= {
            word: [rule.id]
            for rule in self.rules
            for word in (slug(rule.name), *(s.id for s in rule.settings), rule.id)
        }
        brings |= {each.id: [each.id, *each.rules] for each in self.sets}
        brings |= {each.id: [each.id, *each.rulings] for each in self.presets}
        wanted = {each for word in words for each in look_up("rule or ruling", word, brings)}
        return Reference(
            self.game,
            [each for each in self.rules if each.id in wanted],
            [each for each in self.sets if each.id in wanted],
            [each for each in self.presets if each.id in wanted],
            [each for each in self.settings if each.id in wanted],
            [each for each in self.rulings if each.topic in wanted],
            True,
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "system": self.game.id,
            "rules": [rule.as_json() for rule in self.rules],
            "sets": [vars(each) for each in self.sets],
            "presets": [vars(each) for each in self.presets],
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


def game_for(rules: Sequence[type[HouseRule]], usual: str) -> Game:
    """The game that the first of these rules is written for, or else the usual one."""
    for game in map(find_game, dict.fromkeys([usual, *game_ids()]) if rules else ()):
        if game.encounter.rule_base and issubclass(rules[0], game.encounter.rule_base):
            return game
    return find_game(usual)
