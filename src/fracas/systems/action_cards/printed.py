"""Action Cards' part of the handout. A hero's deck is on its own card, so no foe's deck is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.engine.staged import in_mask
from fracas.core.printed import Chart, HeroCard
from fracas.core.words import counted
from fracas.systems.action_cards.engine.attacks import BLOCK, DODGE, NO_DEFENSE, PARRY, defenses_against
from fracas.systems.action_cards.engine.cards import COMBAT, OK, PHYSICAL, Card, Deck
from fracas.systems.action_cards.engine.fight import CardsFight
from fracas.systems.action_cards.engine.fighter import DEFENSES, WEIGHTS, Fighter
from fracas.systems.action_cards.engine.wounds import HOURS_OF_REST
from fracas.systems.action_cards.events import AREAS, LADDER, WOUNDS

if TYPE_CHECKING:
    from fracas.systems.action_cards.sheet import CardsEncounter

REMARKS = {"breakage": ", with breakage", "twist": ", with a twist"}


def charts(encounter: CardsEncounter) -> list[Chart]:
    as_damage = ["no wound"] * OK + list(WOUNDS[1:])
    ladder = [[name, str(step), as_damage[step]] for step, name in enumerate(LADDER)]
    anyone, wounds = encounter.fight().fighters[0], []
    for level, name in enumerate(WOUNDS[1:], 1):
        anyone.wounds = level
        penalty, hours = anyone.wound_penalty(), HOURS_OF_REST[level]
        rest = counted(hours, "hour") if hours % 24 else counted(hours // 24, "day")
        wounds.append([name, str(level), f"{-penalty}" if penalty else "", rest])
    return [
        Chart("The ladder", ["Result", "Step", "As damage"], ladder, "+1 is one step better."),
        Chart("Wounds", ["Wound", "Level", "Penalty", "Heals in"], wounds),
    ]


def _attacks(hero: Fighter) -> Chart:
    rows = [
        [
            each.name,
            "ranged" if each.is_ranged else "close",
            str(hero.attack_repulls(each)),
            f"{AREAS[each.damage_area]} {each.weight + each.bonus:+}".removesuffix(" +0"),
        ]
        for each in hero.attacks
    ]
    return Chart("", ["Attack", "", "Repulls", "Damage pull"], rows)


def _defenses(fight: CardsFight, hero: Fighter) -> list[Chart]:
    # If it can parry at all, it has a close attack of its own to be tried against.
    possible = {each for attack in hero.attacks for each in in_mask(defenses_against(fight, hero, attack))}
    limits = {PARRY: hero.most_parries, BLOCK: hero.most_blocks}
    rows = [
        [
            DEFENSES[each].title(),
            AREAS[PHYSICAL if each == DODGE else COMBAT],
            str(hero.defense_repulls(each)),
            str(limits.get(each, "any number")),
        ]
        for each in sorted(possible - {NO_DEFENSE})
    ]
    return [Chart("", ["Defense", "Pull", "Repulls", "A round"], rows)] if rows else []


def _faces(card: Card) -> list[str]:
    if card.is_fixed:
        return [card.word(area, 0) for area in range(len(AREAS))]
    # An edge is shown apart, since it still offsets a penalty at the top of the ladder.
    return [
        f"{LADDER[result]} {edges:+}".removesuffix(" +0")
        for result, edges in zip(card.results, card.edges, strict=True)
    ]


def _deck(deck: Deck) -> list[Chart]:
    by_area, alike = [], []
    for card in deck.cards:
        faces, remark = _faces(card), REMARKS.get(card.special, "")
        if len(set(faces)) > 1:
            by_area.append([card.name + remark, *faces])
        else:
            alike.append([card.name, faces[0] + remark])
    charts = [Chart("", ["Card", *AREAS], by_area), Chart("", ["Card", "In every area"], alike)]
    return [chart for chart in charts if chart.rows]


def hero_card(encounter: CardsEncounter, place: int) -> HeroCard:
    sheet, fight = encounter.fighters[place], encounter.fight()
    hero = next(fight.fighters[seat.number] for seat in encounter.seats() if seat.sheet == place)
    facts = {"Armor": WEIGHTS[hero.armor] + (f", {-hero.armor} to damage" if hero.armor else "")}
    chances = [f"{name} {1 - hero.deck.chance_to_fail(area, 0):.0%}" for area, name in enumerate(AREAS)]
    facts["OK or better:"] = ", ".join(chances)
    notes = {
        "Abilities": ", ".join(f"{each.name} ({each.helps})" for each in sheet.abilities),
        "Edges": "a number after a result adds to it." * bool(sheet.edges),
        "Mook": 'see "Wounds".' * hero.is_mook,
    }
    return HeroCard(
        sheet.name,
        facts,
        [_attacks(hero), *_defenses(fight, hero), *_deck(hero.deck)],
        [f"{topic}: {words}" for topic, words in notes.items() if words],
    )
