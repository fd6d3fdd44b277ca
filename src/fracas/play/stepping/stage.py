"""An encounter as it stands at the table, and the fight that is built from it."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from pkgutil import resolve_name
from typing import Any

from cachetools import LRUCache

from fracas.core.engine.fight import Fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.participant import Participant
from fracas.core.game import find_game
from fracas.core.referee import Referee
from fracas.core.sheets import Encounter
from fracas.play.stepping.asking_table import AskingTable
from fracas.play.stepping.position import Position, Seating

EncounterData = dict[str, Any]
"""An encounter's keys, whole, with nothing left in another file."""

MOST_KEPT = 4


def encounter_of(roster: EncounterData, own_rules: Sequence[type[HouseRule]]) -> Encounter:
    return find_game(str(roster.get("system"))).encounter.from_data(roster, own_rules, is_under_way=True)


class Stage:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.roster: EncounterData = encounter.as_data()
        self.fight = encounter.fight()
        self.referee: Referee = resolve_name(find_game(encounter.system).referee)(self.fight)
        self.fighters: dict[str, Participant] = {each.name: each for each in self.fight.participants}
        self.secret_rules = frozenset(rule.name for rule in encounter.house_rules if rule.is_secret)
        for rule in self.fight.house_rules:
            rule.is_secret = str(rule) in self.secret_rules
        self._opening = self.fight.snapshot()
        self.table = AskingTable(self)
        self.fight.ask_people(self.table)

    def put_at(self, position: Position) -> None:
        """A field that an older save lacks is as at the start of the fight."""
        self.fight.restore(self._opening)
        self.fight.restore_fields(position.fields)
        hidden = set(position.seating.hidden)
        for name, fighter in self.fighters.items():
            fighter.is_unseen = name in hidden

    def seated(self, seating: Seating, newcomers: Sequence[str]) -> Seating:
        """Heroes roll real dice. A newcomer is left to its tactics if its look-alikes are."""
        sheets = {name: self.encounter.fighters[each.sheet_number] for name, each in self.fighters.items()}
        auto_kinds = {sheets[name].name for name in seating.auto}
        # A second Rook must not give away the name of the first.
        known_as = {name: sheets[name].alias or seating.aliases.get(sheets[name].name) for name in newcomers}
        aliases = {
            name: name.replace(sheets[name].name, alias, 1) for name, alias in known_as.items() if alias
        }
        return replace(
            seating,
            auto=(*seating.auto, *(name for name in newcomers if sheets[name].name in auto_kinds)),
            real_dice=(*seating.real_dice, *(name for name in newcomers if name in self.heroes)),
            hidden=(*seating.hidden, *(name for name in newcomers if sheets[name].starts_hidden())),
            aliases=seating.aliases | aliases,
        )

    @cached_property
    def id(self) -> str:
        return blake2b(
            json.dumps(self.roster, sort_keys=True, default=str).encode(), digest_size=12
        ).hexdigest()

    @cached_property
    def quiet(self) -> Fight:
        """A second fight that asks nobody, for odds and forecasts."""
        return self.encounter.fight()

    @cached_property
    def heroes(self) -> list[str]:
        return [name for sheet in self.encounter.heroes for name in sheet.names()]


class Stages:
    """A fight has a new roster each time that someone is added or changed. The latest few are kept built."""

    def __init__(self, saved: Callable[[str], EncounterData], own_rules: Sequence[type[HouseRule]]) -> None:
        self.saved = saved
        self.own_rules = own_rules
        self._rosters: dict[str, EncounterData] = {}
        self._built = LRUCache[str, Stage](MOST_KEPT)

    def __getitem__(self, id: str) -> Stage:
        if id not in self._built:
            self._built[id] = Stage(encounter_of(self.roster(id), self.own_rules))
        return self._built[id]

    def roster(self, id: str) -> EncounterData:
        return self._rosters.get(id) or self.saved(id)

    def add(self, encounter: Encounter) -> str:
        stage = Stage(encounter)
        self._rosters[stage.id] = stage.roster
        self._built.setdefault(stage.id, stage)
        return stage.id
