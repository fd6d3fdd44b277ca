"""Who acts first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.engine.participant import STANDING
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.round.options import attack_numbered
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.plan import ATTACK
from fracas.systems.faserip.engine.tables.initiative_dice import face_rolled, initiative_bonus
from fracas.systems.faserip.events import InitiativeRolled

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


def roll_initiative(fight: FaseripFight, table: Table) -> None:
    order = fight.order
    order.clear()
    for fighter in fight.fighters:
        if fighter.status == STANDING and (not fight.has_groups or _leader(fight, fighter) is fighter):
            quick = fighter.character.may_be_quick and _is_quickened(fight, fighter)
            order.enter(
                fighter.index, fighter.character.quick_initiative if quick else fighter.character.initiative
            )
    table.settle(order)
    if table.listening:
        _report_rolls(fight, table)
    if fight.has_groups:
        for back in range(len(fight.fighters)):
            member = fight.fighters[-1 - back]
            if member.status == STANDING and _leader(fight, member) is not member:
                order.put_after(_leader(fight, member).index, member.index)
    order.announce(table)


def _leader(fight: FaseripFight, fighter: Fighter) -> Fighter:
    """The one who rolls for the fighter's group: its standing member with the best Intuition."""
    for member in fight.groups[fighter.index]:
        if member.status == STANDING:
            return member
    return fighter


def _is_quickened(fight: FaseripFight, fighter: Fighter) -> bool:
    return fighter.plan.action == ATTACK and attack_numbered(fight, fighter, fighter.plan.attack).quickens


def _report_rolls(fight: FaseripFight, table: Table) -> None:
    by_sides = fight.rules.side_initiative
    for each in fight.order.still_to_act():
        fighter = fight.fighters[each.index]
        bonus = initiative_bonus(fighter.character.intuition, by_sides)
        talent = int(_is_quickened(fight, fighter))
        group = each.side_name if by_sides else fighter.character.sheet.group
        face = face_rolled(fight.order.scores[each.index], bonus + talent, by_sides)
        die = "d10" if by_sides else "d100"
        table.report(InitiativeRolled(each.name, each.side_name, group, die, face, bonus, talent))
