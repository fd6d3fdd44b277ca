"""The part of the handout for Nod's system."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.printed import Chart, HeroCard
from fracas.systems.nod.engine.fight import NodFight
from fracas.systems.nod.engine.fighter import Attack
from fracas.systems.nod.engine.scores import Dice, dice_for

if TYPE_CHECKING:
    from fracas.systems.nod.sheet import NodEncounter

SCORES_SHOWN = range(3, 19)
OTHER_SCORES = ("coolness", "quickness", "sixth_sense", "prowess")


def charts(encounter: NodEncounter) -> list[Chart]:
    dice = [dice_for(score, None, 0, 0).name for score in SCORES_SHOWN]
    found = [Chart("Scores as dice", ["Score", *map(str, SCORES_SHOWN)], [["Dice", *dice]])]
    if not encounter.settings["critical-failure-face"]:
        return found
    for whose, mishaps in encounter.mishaps:
        rows = [[str(face), each.text] for face, each in enumerate(mishaps, 1)]
        # A table written for one scene may give the scene away.
        if whose in encounter.mishaps.model_fields_set:
            rows = [["any", "ask the GM."]]
        found.append(Chart(f"The {whose}'s mishaps", [f"d{len(mishaps)}", "What happens"], rows))
    return found


def _critical(fight: NodFight, attack: Attack, dice: Dice) -> str:
    if fight.criticals_roll_twice:
        return attack.critical_damage.name if attack.critical_damage else f"{dice.name}, twice"
    return f"{dice.name}, doubled" if fight.criticals_double else dice.name


def hero_card(encounter: NodEncounter, place: int) -> HeroCard:
    sheet, fight = encounter.fighters[place], encounter.fight()
    hero = next(fight.fighters[seat.number] for seat in encounter.seats() if seat.sheet == place)
    facts = {
        "Physical toughness": str(hero.physical_toughness),
        "Mental toughness": str(hero.mental_toughness),
        "Critical hit": f"over {hero.crit}",
    }
    if sheet.armor:
        facts["Armor"] = f"{sheet.armor} (counted in)"
    dice = {
        "Hit": hero.hit,
        "Dodge": hero.dodge,
        "Grapple": hero.grapple_dice,
        f"Soak {hero.soak}": hero.soak_dice(),
    }
    if fight.rolls_initiative:
        dice["Initiative"] = hero.initiative
    attacks = [
        [
            each.name,
            "mental" if each.is_mental else "physical",
            each.damage.name,
            _critical(fight, each, each.damage),
        ]
        for each in hero.attacks
        if each.damage is not None
    ]
    charts = [
        Chart("", ["", *dice], [["Roll", *(each.name for each in dice.values())]]),
        Chart("", ["Attack", "Kind", "Damage", "Critical"], attacks),
    ]
    stats = [f"{name.replace('_', ' ')} {getattr(sheet, name)}" for name in OTHER_SCORES]
    return HeroCard(sheet.name, facts, charts, [f"Other scores: {', '.join(stats)}"])
