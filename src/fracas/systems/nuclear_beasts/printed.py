"""Nuclear Beasts' part of the handout. A hero's weapons are on its own card, so no foe's weapon is shown."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from fracas.core.printed import Chart, HeroCard
from fracas.systems.nuclear_beasts.engine.fighter import RANGES, Attack, Fighter
from fracas.systems.nuclear_beasts.engine.pools import BOTCH, DEGREES, degree_of, pool
from fracas.systems.nuclear_beasts.own_rules import ATTRIBUTES

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.sheet import BeastsEncounter

RANGE_NAMES = [each.replace("-", " ").capitalize() for each in RANGES]
# Enough to pass through every degree.
MARGINS = range(BOTCH, 100)


def charts(encounter: BeastsEncounter) -> list[Chart]:
    degrees = []
    for degree, margins in groupby(MARGINS, degree_of):
        low, *higher = margins
        end = (
            "or less" if degree == DEGREES[0] else "or more" if degree == DEGREES[-1] else f"to {higher[-1]}"
        )
        degrees.append([degree, f"{low} {end}"])
    ranges = [
        [name, pool([dice]).name]
        for name, dice in zip(RANGE_NAMES, encounter.range_dice.nearest_first(), strict=True)
    ]
    return [
        Chart("Margins", ["Degree", "Margin"], degrees),
        Chart("Range", ["Range", "The target's dice"], ranges),
    ]


def _about(attack: Attack) -> str:
    if attack.is_ranged:
        return "firearm" if attack.is_firearm else "ranged"
    return "damage on a throw" if attack.is_wrestling else f"reach {attack.reach}"


def _defenses(hero: Fighter) -> Chart:
    pools = {"Dodge": [hero.dodge, *hero.dodge_at_range]}
    if hero.has_shield:
        pools["Block"] = [hero.block, *hero.block_at_range]
    reach = hero.longest_weapon.reach
    pools[f"Parry, or fend at reach {reach}" if reach else "Parry"] = [hero.parry]
    pools["Escape"] = [hero.wrestling]
    header = ["Defense", "Up close", *RANGE_NAMES]
    rows = [[name, *(each.name for each in row)] for name, row in pools.items()]
    return Chart("", header, [row + [""] * (len(header) - len(row)) for row in rows])


def hero_card(encounter: BeastsEncounter, place: int) -> HeroCard:
    sheet, fight = encounter.fighters[place], encounter.fight()
    hero = next(fight.fighters[seat.number] for seat in encounter.seats() if seat.sheet == place)
    facts = {"Hit points": str(hero.full_hit_points), "Soak": hero.soak.name, "Survival": hero.survival.name}
    if not fight.order_is_fixed:
        facts["Initiative"] = hero.reaction.name
    attacks = [
        [each.name, each.to_hit.name, *(damage.name for damage in each.damage), _about(each)]
        for each in hero.attacks
    ]
    charts = [
        Chart("", ["Attack", "To hit", "Damage", "Critical", "Extraordinary", ""], attacks),
        _defenses(hero),
    ]
    attributes = [f"{name.title()} {pool([getattr(sheet, name)]).name}" for name in ATTRIBUTES]
    return HeroCard(sheet.name, facts, charts, [", ".join(attributes)])
