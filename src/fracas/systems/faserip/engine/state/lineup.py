"""Turning an encounter's sheets into fighters and the things that they carry."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec

from fracas.core.engine.participant import NOBODY
from fracas.core.words import slug
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.character import Character
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.rules import Rules

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter


def line_up(encounter: FaseripEncounter, rules: Rules) -> tuple[list[Fighter], list[Item]]:
    is_hero = encounter.have_a_heros_rules()
    characters = [
        Character(number, sheet, rules.side_initiative, is_hero[number])
        for number, sheet in enumerate(encounter.fighters)
    ]
    areas = encounter.area_names()
    fighters: list[Fighter] = []
    items: list[Item] = []
    # Fixtures come first, so that a fighter who joins late renumbers nothing.
    for spot, area in enumerate(encounter.areas):
        for fixture in area.fixtures:
            items.append(Item(len(items), fixture.name, fixture.material, fixture.as_club(), NOBODY, spot))
    for index, seat in enumerate(encounter.seats()):
        character = characters[seat.sheet]
        sheet = character.sheet
        attacks: list[Attack] = []
        for attack in sheet.all_attacks():
            if attack.type not in rules.attack_types:
                continue
            weapon = None
            if attack.is_weapon():
                weapon = Item(len(items), attack.name, attack.material, attack, index, 0)
                items.append(weapon)
            attacks.append(Attack(len(attacks), attack, character, weapon, rules))
        for carried in sheet.items:
            items.append(Item(len(items), carried.name, carried.material, None, index, 0))
        fighter = Fighter(seat, character, attacks, rules)
        fighter.spot = 0 if sheet.area is None else areas.index(sheet.area)
        fighters.append(fighter)
    return fighters, items


def groups_of(fighters: list[Fighter]) -> vec[vec[Fighter]]:
    """For each fighter, those who share its initiative roll, the best Intuition first."""
    members: dict[tuple[int, str], list[Fighter]] = {}
    for fighter in sorted(fighters, key=lambda each: -each.character.intuition):
        members.setdefault(_group_of(fighter), []).append(fighter)
    groups = {key: vec[Fighter](each) for key, each in members.items()}
    return vec[vec[Fighter]]([groups[_group_of(fighter)] for fighter in fighters])


def _group_of(fighter: Fighter) -> tuple[int, str]:
    group = fighter.side_name if fighter.rules.side_initiative else fighter.character.sheet.group
    return (fighter.index, "") if group is None else (fighter.side, slug(group))
