"""Hit against dodge, damage against soak, and grapples."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.holds import leave_the_fight, release, seize, shake_off
from fracas.core.engine.participant import DEAD, DOWN, FULL_HOLD, PARTIAL_HOLD, STANDING
from fracas.core.engine.table import NOT_GIVEN, Table, given_damage, modifiers_for, tell
from fracas.systems.nod.engine import happenings as told
from fracas.systems.nod.engine.fighter import Attack, Fighter
from fracas.systems.nod.engine.scores import Dice

if TYPE_CHECKING:
    from fracas.systems.nod.engine.fight import NodFight

# A contest comes to a sum of these.
WON: Final[i64] = 1
CRITICAL: Final[i64] = 2
ATTACKER_FUMBLED: Final[i64] = 4
DEFENDER_FUMBLED: Final[i64] = 8

SOFTENERS: Final = ("no", "coolness", "sixth sense", "prowess", "quickness")


def strike(fight: NodFight, table: Table, attacker: Fighter, target: Fighter, attack: Attack) -> None:
    tell(table, attacker, told.ATTACKS, target.name, attack.name)
    attacker.attacks_made += 1
    outcome = try_to_hit(fight, table, attacker, target, attack, target.status == STANDING, 0)
    follow_through(fight, table, attacker, target, attack, outcome)


def try_to_hit(
    fight: NodFight,
    table: Table,
    attacker: Fighter,
    target: Fighter,
    attack: Attack,
    dodges: bool,
    bonus: i64,
) -> i64:
    is_a_grapple = attack.damage is None
    dice, purpose = (attacker.grip_dice, "grip") if is_a_grapple else (attacker.hit, "attack")
    modifiers = modifiers_for(table, attacker, purpose)
    modifiers.add(bonus, "modifier")
    total, fumbled = dice.roll(
        table, dice.contested if is_a_grapple else dice.attack, attacker, purpose, modifiers
    )
    fight.given_damage = given_damage(table)
    if fight.given_damage != NOT_GIVEN:
        return WON
    if dodges:
        outcome = _oppose(table, total, fumbled, target, target.dodge, "dodge")
    else:
        outcome = ATTACKER_FUMBLED if fumbled else WON
    return outcome | CRITICAL if outcome & WON and total > attacker.crit and not is_a_grapple else outcome


def _oppose(table: Table, total: i64, fumbled: bool, defender: Fighter, dice: Dice, purpose: str) -> i64:
    against, slipped = dice.roll(
        table, dice.contested, defender, purpose, modifiers_for(table, defender, purpose)
    )
    won = not fumbled and (slipped or total > against)
    return i64(won) * WON + i64(fumbled) * ATTACKER_FUMBLED + i64(slipped) * DEFENDER_FUMBLED


def follow_through(
    fight: NodFight, table: Table, attacker: Fighter, target: Fighter, attack: Attack, outcome: i64
) -> i64:
    """Returns the damage that got through."""
    damage: i64 = 0
    dice = attack.damage
    if not outcome & WON:
        tell(table, attacker, told.MISSES)
    elif dice is None:
        tell(table, attacker, told.GRAPPLES, target.name)
        seize(fight, table, attacker, target, PARTIAL_HOLD)
    else:
        tell(table, attacker, told.HITS_CRITICALLY if outcome & CRITICAL else told.HITS)
        damage = fight.given_damage
        if damage == NOT_GIVEN:
            rolled = _roll_damage(table, attacker, attack, dice, outcome & CRITICAL != 0)
            damage = max(rolled - max(_roll(table, target, target.soak_dice(), "soak"), 0), 0)
        hurt(fight, table, attacker, target, damage, attack.is_mental)
    fight.given_damage = NOT_GIVEN
    return damage + _mishaps(fight, table, attacker, target, outcome)


def _roll_damage(table: Table, attacker: Fighter, attack: Attack, dice: Dice, is_critical: bool) -> i64:
    both = attack.critical_damage
    if is_critical and both is not None:
        return _roll(table, attacker, both, "damage")
    damage = _roll(table, attacker, dice, "damage")
    return damage + _roll(table, attacker, dice, "damage") if is_critical else damage


def _roll(table: Table, who: Fighter, dice: Dice, purpose: str) -> i64:
    return dice.roll(table, dice.plain, who, purpose, modifiers_for(table, who, purpose))[0]


def hurt(
    fight: NodFight, table: Table, attacker: Fighter, target: Fighter, damage: i64, mental: bool
) -> None:
    lost = min(damage, max(target.left(mental), 0))
    target.taken += lost
    if attacker is not target:
        attacker.dealt += lost
    if mental:
        target.mental_damage += damage
    else:
        target.physical_damage += damage
    left = target.left(mental)
    tell(table, target, told.TAKES, "", "mental" if mental else "physical", damage, max(left, 0))
    if target.vigor() > 0 or target.status == DEAD:
        return
    target.was_knocked_out = True
    if target.overflow() >= target.soak:
        tell(table, target, told.DIES)
        leave_the_fight(fight, table, target, DEAD)
        return
    if target.status != DOWN:
        tell(table, target, told.FALLS)
        leave_the_fight(fight, table, target, DOWN)
    if damage > lost:
        tell(table, target, told.LOSES_SOAK, "", "", 0, target.soak - target.overflow())


def _mishaps(fight: NodFight, table: Table, attacker: Fighter, defender: Fighter, outcome: i64) -> i64:
    """Returns what they cost the defender."""
    if outcome & ATTACKER_FUMBLED:
        _mishap(fight, table, attacker, False)
    return _mishap(fight, table, defender, True) if outcome & DEFENDER_FUMBLED else i64(0)


def _mishap(fight: NodFight, table: Table, fighter: Fighter, was_defending: bool) -> i64:
    mishaps = fight.defender_mishaps if was_defending else fight.attacker_mishaps
    entry = table.roll(mishaps.roll, fighter, "mishap")
    if table.listening:
        faces = table.thrown.faces
        tell(table, fighter, told.FUMBLES, "", mishaps.texts[faces[0] - 1 if faces else int(entry)])
        softeners = {each: each for each in SOFTENERS}
        saved_by = Asker(table, fighter, True).pick("soften", "soften the mishap?", softeners, "no", True)
        if saved_by != "no":
            tell(table, fighter, told.IS_SPARED, "", saved_by)
            return 0
    damage = mishaps.damages[entry]
    if damage:
        hurt(fight, table, fighter, fighter, damage, False)
    return damage


def _grip_against_grip(table: Table, actor: Fighter, other: Fighter) -> i64:
    dice = actor.grip_dice
    total, fumbled = dice.roll(table, dice.contested, actor, "grip", modifiers_for(table, actor, "grip"))
    outcome = _oppose(table, total, fumbled, other, other.grip_dice, "grip")
    if not outcome & WON:
        tell(table, actor, told.MISSES)
    return outcome


def break_free(fight: NodFight, table: Table, fighter: Fighter, holder: Fighter) -> None:
    """The holder's roll is its roll to keep the grapple."""
    tell(table, fighter, told.STRUGGLES, holder.name)
    outcome = _grip_against_grip(table, fighter, holder)
    if outcome & WON:
        shake_off(fight, table, fighter)
    _mishaps(fight, table, fighter, holder, outcome)


def change_grapple(fight: NodFight, table: Table, fighter: Fighter, other: Fighter) -> None:
    """A holder pins its foe or loses it. A fighter who is held may take over the hold."""
    tell(table, fighter, told.SHIFTS_GRIP, other.name)
    is_holder = fighter.holding == other.index
    outcome = _grip_against_grip(table, fighter, other)
    if outcome & WON:
        if not is_holder:
            release(fight, table, other)
        tell(table, fighter, told.PINS if is_holder else told.GRAPPLES, other.name)
        seize(fight, table, fighter, other, FULL_HOLD if is_holder else PARTIAL_HOLD)
    elif is_holder:
        release(fight, table, fighter)
    _mishaps(fight, table, fighter, other, outcome)
