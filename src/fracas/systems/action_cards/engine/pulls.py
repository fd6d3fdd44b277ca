"""Pulling a card, and pulling again."""

from __future__ import annotations

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import NOT_GIVEN, Table, given_damage, modifiers_for, tell
from fracas.systems.action_cards.engine import happenings as told
from fracas.systems.action_cards.engine.cards import OK, PHYSICAL, Card, coarse_pull, named_pull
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
    nth = table.roll(roll, fighter, purpose)
    if not nth:  # The GM gave the damage, and no card was drawn.
        return 0
    place = deck.nth(left, nth)
    _discard(fighter, place)
    return place


def _discard(fighter: Fighter, place: i64) -> None:
    left = fighter.cards_left & ~(1 << place)
    fighter.cards_left = left if left else fighter.deck.full


def _pull_coarsely(
    table: Table, fighter: Fighter, area: i64, purpose: str, bumps: Modifiers, wanted: i64, is_attack: bool
) -> Card:
    """For exact odds, whose paths would otherwise multiply with every repull."""
    deck = fighter.deck
    discards: i64 = 0
    if fighter.reshuffles:
        for each in range(len(deck.cards)):
            discards |= i64(not _is_enough(deck.cards[each], area, bumps.total, wanted, is_attack)) << each
    place = table.roll(coarse_pull(deck, fighter.cards_left, area, discards), fighter, purpose)
    if not fighter.reshuffles:
        _discard(fighter, place)
    if table.listening:
        _report(table, fighter, area, purpose, bumps, deck.cards[place])
    return deck.cards[place]


def _report(table: Table, fighter: Fighter, area: i64, purpose: str, bumps: Modifiers, card: Card) -> None:
    table.report(
        CardPulled(
            fighter.name,
            fighter.side_name,
            purpose,
            AREAS[area],
            bumps.reasons,
            f"card {card.name}" if card.name.isdecimal() else card.name,
            card.word(area, 0) if card.is_fixed else LADDER[card.results[area]],
            card.edges[area],
            card.word(area, bumps.total),
            card.is_fixed,
        )
    )


def _is_enough(card: Card, area: i64, bumps: i64, wanted: i64, is_attack: bool) -> bool:
    return card.value(area, bumps) >= wanted or (card.is_deadlock and not is_attack)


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
    label = purpose
    while True:
        would_repull = repulls > 0 and not fighter.tactics.is_plain
        if fighter.pulls_coarsely:
            card = _pull_coarsely(table, fighter, area, label, bumps, wanted * i64(would_repull), is_attack)
        else:
            card = pull(table, fighter, area, label, bumps, is_attack)
        if not repulls or given_damage(table) != NOT_GIVEN:
            break
        is_enough = _is_enough(card, area, bumps.total, wanted, is_attack)
        again = would_repull and not is_enough
        if table.listening:
            prompt = f"pull again in place of {card.word(area, bumps.total)}?"
            again = Asker(table, fighter).confirm("repull", prompt, again, optional=is_enough)
            label = f"{purpose} repull"
        if not again:
            break
        repulls -= 1
        # Aid is spent last, since a fighter's own repulls come back with every pull.
        fighter.aid_repulls = min(fighter.aid_repulls, repulls)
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
