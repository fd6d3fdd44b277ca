"""What a fighter can do with its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker, Offer
from fracas.core.engine.participant import STANDING
from fracas.core.engine.table import Table, tell
from fracas.core.engine.turn_fight import ATTACK, FIRST_OWN_ACTION, FLEE, NOTHING
from fracas.systems.action_cards.engine import happenings as told
from fracas.systems.action_cards.engine.fighter import Fighter

if TYPE_CHECKING:
    from fracas.systems.action_cards.engine.fight import CardsFight

DEFEND: Final[i64] = FIRST_OWN_ACTION
AIM: Final[i64] = FIRST_OWN_ACTION + 1
AID: Final[i64] = FIRST_OWN_ACTION + 2
SHAKE_OFF: Final[i64] = FIRST_OWN_ACTION + 3

ALL_OUT: Final[i64] = 1

# What aiming or aid can give.
REPULL: Final[i64] = 0
DAMAGE: Final[i64] = 1
BENEFITS: Final = ["repull", "damage", "attack"]
BENEFITS_IN_WORDS: Final = ("a repull", "+1 to damage", "+1 to the attack")


def can_attack(attacker: Fighter, target: Fighter) -> bool:
    """All the mooks of a side who attack one target in a round do so together."""
    is_too_late = attacker.is_mook and target.mobbed_by == attacker.side
    return target.status == STANDING and target is not attacker and not is_too_late


def can_go_all_out(fight: CardsFight, fighter: Fighter) -> bool:
    # A mook has no defense to give up.
    return fight.all_out_attack and not fighter.is_mook


def offers(fight: CardsFight, me: Fighter) -> list[Offer]:
    targets = [each for each in fight.fighters if can_attack(me, each)]
    friends = [
        each for each in fight.fighters if each.status == STANDING and each.side == me.side and each is not me
    ]
    maneuvers = {0: "none", 1: "all-out-attack"} if can_go_all_out(fight, me) else {0: "none"}
    found = [Offer(attack.name, ATTACK, targets, attack.number, maneuvers) for attack in me.attacks]
    found += [
        Offer("aim", AIM),
        Offer("aid", AID, friends, 0, dict(enumerate(BENEFITS[:2])), is_for_friends=True),
    ]
    if not me.is_mook:
        found += [Offer("all-out-defense", DEFEND)] + [Offer("shake off", SHAKE_OFF)] * (me.wounds > 0)
    return [*found, Offer("flee", FLEE), Offer("nothing", NOTHING)]


def aim(fight: CardsFight, table: Table, fighter: Fighter) -> None:
    benefit = fight.aim_benefit
    if table.listening:
        benefit = Asker(table, fighter, True).pick(
            "aim", "what does aiming give?", dict(enumerate(BENEFITS)), benefit
        )
    tell(table, fighter, told.AIMS, "", BENEFITS_IN_WORDS[benefit])
    set_up(fighter, benefit)


def aid(fight: CardsFight, table: Table, helper: Fighter, friend: Fighter, benefit: i64) -> None:
    tell(table, helper, told.AIDS, friend.name, BENEFITS_IN_WORDS[benefit])
    if benefit == REPULL and fight.aid_helps_defense:
        friend.aid_repulls += 1
    else:
        set_up(friend, benefit)


def pool_set_ups(mook: Fighter, leader: Fighter) -> None:
    """What a mook gained by aiming or aid goes into the attack that it joins."""
    leader.attack_bumps += mook.attack_bumps
    leader.damage_bumps += mook.damage_bumps
    leader.extra_repulls += mook.extra_repulls
    leader.aid_repulls += mook.aid_repulls
    mook.clear_set_ups()


def set_up(fighter: Fighter, benefit: i64) -> None:
    if benefit == REPULL:
        fighter.extra_repulls += 1
    elif benefit == DAMAGE:
        fighter.damage_bumps += 1
    else:
        fighter.attack_bumps += 1
