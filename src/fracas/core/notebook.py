"""Where tactics keep what an attack is worth, so that an encounter's versions study it only once."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

Page = dict[Hashable, Any]
MOST_PAGES_SHARED = 2000
NO_PART_OF_AN_ATTACK = ("name", "count", "numbered_from", "alias", "notes", "arrives", "tactics", "orders")


@lru_cache(maxsize=MOST_PAGES_SHARED)
def _shared_page(rules: Hashable, attacker: str, target: str) -> Page:
    return {}


class Notebook:
    """It has a page for each pair of sheets. What is written there may depend only on those and the rules."""

    def __init__(self, encounter: Encounter, in_force: Hashable = ()) -> None:
        """`in_force` names any rules that third sheets bring into the fight, such as their powers."""
        self._in_force = in_force
        self._encounter = encounter
        self._own_pages = defaultdict[tuple[int, int], Page](dict)

    def page(self, attacker: int, target: int) -> Page:
        # A group's own rule may ask who is fighting, or how many.
        if any(rule.make not in self._encounter.house_rule_catalog for rule in self._encounter.house_rules):
            return self._own_pages[attacker, target]
        rules, sheets = self._keys
        return _shared_page(rules, sheets[attacker], sheets[target])

    @cached_property
    def _keys(self) -> tuple[Hashable, list[str]]:
        encounter = self._encounter
        data = encounter.as_data()
        data |= {"rulings": encounter.settings, "sides": encounter.sides}
        sheets = [
            _as_text(sheet | dict.fromkeys(NO_PART_OF_AN_ATTACK) | {"hero": is_hero})
            for sheet, is_hero in zip(data.pop("fighters"), encounter.are_heroes(), strict=True)
        ]
        return (type(encounter), _as_text(data), self._in_force), sheets


def _as_text(data: dict[str, Any]) -> str:
    return json.dumps(data, sort_keys=True, default=repr)
