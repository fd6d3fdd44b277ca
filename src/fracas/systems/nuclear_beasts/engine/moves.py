"""What a fighter can do with its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker, Offer
from fracas.core.engine.participant import FREE, FULL_HOLD, NOBODY, STANDING
from fracas.core.engine.table import Table
from fracas.core.engine.turn_fight import ATTACK, FIRST_OWN_ACTION, FLEE, NOTHING, Move
from fracas.systems.nuclear_beasts.engine.attacks import WRESTLING_MOVES
from fracas.systems.nuclear_beasts.engine.fighter import Fighter

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.engine.fight import BeastsFight

ESCAPE: Final[i64] = FIRST_OWN_ACTION
LET_GO: Final[i64] = FIRST_OWN_ACTION + 1


def ask_for_move(fight: BeastsFight, table: Table, me: Fighter, move: Move) -> None:
    """Replaces the suggestion in `move`. Throw or pin is asked last, since it depends on the target."""
    asker, suggested = Asker(table, me), move.maneuver
    asker.move(move, _offers(fight, me), list(fight.participants))
    if move.action == ATTACK and me.attacks[move.attack].is_wrestling and me.holding == move.target:
        move.maneuver = asker.pick("maneuver", "how?", dict(enumerate(WRESTLING_MOVES)), suggested)


def _offers(fight: BeastsFight, me: Fighter) -> list[Offer]:
    holders = [each for each in fight.fighters if each.holding == me.index]
    targets = holders or [each for each in fight.fighters if each is not me and each.status == STANDING]
    found = [Offer("escape", ESCAPE)] if holders else []
    for attack in me.attacks:
        found.append(Offer(attack.name, ATTACK, targets, attack.number, is_barred=me.held == FULL_HOLD))
    found += [Offer("let go", LET_GO)] * (me.holding != NOBODY) + [
        Offer("flee", FLEE, is_barred=me.held != FREE)
    ]
    return [*found, Offer("nothing", NOTHING)]
