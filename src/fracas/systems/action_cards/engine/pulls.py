"""Pulling a card, and pulling again."""

from __future__ import annotations

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import NOT_GIVEN, Table, given_damage, modifiers_for, tell
from fracas.systems.action_cards.engine import happenings as told
from fracas.systems.action_cards.engine.cards import OK, PHYSICAL, Card, named_pull
from fracas.systems.action_cards.engine.fighter import Fighter
from fracas.systems.action_cards.events import AREAS, LADDER, CardPulled


def pull(table: Table, fighter: Fighter, area: i64, purpose: str, bumps: Modifiers, is_attack: bool) -> Card:
    deck = fighter.deck
    if fighter.reshuffles:
        place = table.roll(deck.attack_pull if is_attack else deck.pulls[area], fighter, purpose)
        if table.listening and table.thrown.faces:
            place = table.thrown.faces[0] - 1
    else:
        place = _draw(table, fighter, area, purpose, is_attack)
    card = deck.cards[place]
    if table.listening and given_damage(table) == NOT_GIVEN:
        _report(table, fighter, area, purpose, bumps, card)
    return card


def _draw(table: Table, fighter: Fighter, area: i64, purpose: str, is_attack: bool) -> i64:
    deck, left = fighter.deck, fighter.cards_left
    roll = named_pull(deck, left, area, is_attack) if table.listening else deck.dice[deck.count(left)]
    place = deck.nth(left, table.roll(roll, fighter, purpose))
    if given_damage(table) == NOT_GIVEN:
        left &= ~(1 << place)
        fighter.cards_left = left if left else deck.full
    return place


def _report(table: Table, fighter: Fighter, area: i64, purpose: str, bumps: Modifiers, card: Card) -> None:
    shows = (
        card.name
        if card.is_fixed
        else LADDER[card.results[area]] + " with an edge" * int(card.edges[area] > 0)
    )
    name = f"card {card.name}" if card.name.isdecimal() else card.name
    counts_as = card.word(area, bumps.total)
    table.report(
        CardPulled(
            fighter.name, fighter.side_name, purpose, AREAS[area], bumps.reasons, name, shows, counts_as
        )
    )


def pull_with_repulls(
    table: Table,
    fighter: Fighter,
    area: i64,
    purpose: str,
    bumps: Modifiers,
    repulls: i64,
    wanted: i64,
    is_attack: bool,
) -> Card:
    """Tactics repull a result below the one wanted. The new card stands, better or not."""
    card = pull(table, fighter, area, purpose, bumps, is_attack)
    while repulls and given_damage(table) == NOT_GIVEN:
        is_enough = card.value(area, bumps.total) >= wanted or (card.is_deadlock and not is_attack)
        again = not is_enough and not fighter.tactics.is_plain
        if table.listening:
            prompt = f"pull again in place of {card.word(area, bumps.total)}?"
            again = Asker(table, fighter).confirm("repull", prompt, again, optional=False)
        if not again:
            break
        repulls -= 1
        card = pull(
            table, fighter, area, f"{purpose} repull" if table.listening else purpose, bumps, is_attack
        )
    remark(table, fighter, card)
    return card


def remark(table: Table, fighter: Fighter, card: Card) -> None:
    if table.listening and given_damage(table) == NOT_GIVEN and card.special in ("breakage", "twist"):
        tell(table, fighter, told.BREAKS if card.special == "breakage" else told.TWIST)


def passes_physical_check(table: Table, fighter: Fighter, purpose: str, penalty: i64) -> bool:
    bumps = modifiers_for(table, fighter, purpose)
    bumps.add(-penalty, "wounds")
    card = pull(table, fighter, PHYSICAL, purpose, bumps, False)
    remark(table, fighter, card)
    return card.value(PHYSICAL, bumps.total) >= OK
