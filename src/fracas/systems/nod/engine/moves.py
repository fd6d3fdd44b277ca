"""What a fighter can do with its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Offer
from fracas.core.engine.participant import DOWN, FREE, FULL_HOLD, NOBODY, STANDING
from fracas.core.engine.turn_fight import ATTACK, FIRST_OWN_ACTION, FLEE, NOTHING
from fracas.systems.nod.engine.fighter import Fighter

if TYPE_CHECKING:
    from fracas.systems.nod.engine.fight import NodFight

BREAK_FREE: Final[i64] = FIRST_OWN_ACTION
CHANGE_GRAPPLE: Final[i64] = FIRST_OWN_ACTION + 1
LET_GO: Final[i64] = FIRST_OWN_ACTION + 2


def offers(fight: NodFight, me: Fighter) -> list[Offer]:
    holders = [each for each in fight.fighters if each.holding == me.index]
    held = [fight.fighters[me.holding]] if me.holding != NOBODY else []
    others = [each for each in fight.fighters if each is not me and each.status in (STANDING, DOWN)]
    found = [Offer("break free", BREAK_FREE)] if holders else []
    if me.held != FULL_HOLD:
        for number in range(len(me.attacks)):
            targets = holders or others
            if me.attacks[number].damage is None:
                targets = [] if holders else [t for t in others if t.status == STANDING and t not in held]
            found.append(Offer(me.attacks[number].name, ATTACK, targets, number))
        if holders:
            found.append(Offer("take over", CHANGE_GRAPPLE, holders))
        elif me.grip != FULL_HOLD:
            found.append(Offer("pin", CHANGE_GRAPPLE, held))
    found += [Offer("let go", LET_GO)] * len(held) + [Offer("flee", FLEE)] * (me.held == FREE)
    return [*found, Offer("nothing", NOTHING)]
