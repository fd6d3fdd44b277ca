"""Hit against dodge, damage against soak, and grapples."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.holds import leave_the_fight, release, seize
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import (
    DEAD,
    DOWN,
    FULL_HOLD,
    NOBODY,
    PARTIAL_HOLD,
    STANDING,
    bring_into_view,
)
from fracas.core.engine.table import NOT_GIVEN, Table, given_damage, modifiers_for, tell
from fracas.core.engine.trial import AttackQuery
from fracas.core.house_rules.hooks import RuleBlow
from fracas.systems.nod.engine import happenings as told
from fracas.systems.nod.engine.fighter import Attack, Fighter
from fracas.systems.nod.engine.mishaps import Mishaps
from fracas.systems.nod.engine.scores import Dice
from fracas.systems.nod.events import Hurt

if TYPE_CHECKING:
    from fracas.systems.nod.engine.fight import NodFight

# A contest comes to a sum of these.
WON: Final[i64] = 1
CRITICAL: Final[i64] = 2
ATTACKER_FUMBLED: Final[i64] = 4
DEFENDER_FUMBLED: Final[i64] = 8

SOFTENERS: Final = ("no", "coolness", "sixth sense", "prowess", "quickness")


def strike(fight: NodFight, table: Table, attacker: Fighter, target: Fighter, attack: Attack) -> None:
    bring_into_view(attacker, target)
    if table.keeps_time:
        table.engage(AttackQuery(attacker.name, target.name, attack.name))
    tell(table, attacker, told.REACHES if attack.damage is None else told.ATTACKS, target.name, attack.name)
    attacker.attacks_made += 1
    outcome = try_to_hit(fight, table, attacker, target, attack, target.status == STANDING, 0)
    if table.sums_up:
        table.sum_up((target, attack, outcome))
    follow_through(fight, table, attacker, target, attack, outcome)
    if attacker.holding != NOBODY and attacker.holding != target.index:
        _keep_grapple(fight, table, attacker, fight.fighters[attacker.holding])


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
    dice, purpose = (attacker.grapple_dice, "grip") if is_a_grapple else (attacker.hit, "attack")
    modifiers = modifiers_for(table, attacker, purpose)
    modifiers.add(bonus, "modifier")
    if fight.turn_rules is not None:
        fight.turn_rules.shift_to_hit(RuleBlow(attacker, target, attack, 0), modifiers)
    total, fumbled = dice.roll(
        table, dice.contested if is_a_grapple else dice.attack, attacker, purpose, modifiers
    )
    fight.given_damage = given_damage(table)
    if fight.given_damage != NOT_GIVEN:
        return WON
    if fumbled:
        tell(table, attacker, told.FUMBLES, "", "", dice.failing_face)
    if dodges:
        outcome = _oppose(table, total, fumbled, target, target.dodge, "dodge")
    else:
        outcome = ATTACKER_FUMBLED if fumbled else WON
    if outcome & WON and total > attacker.crit and not is_a_grapple:
        tell(table, attacker, told.BEATS_CRIT, "", "", total, attacker.crit)
        return outcome | CRITICAL
    return outcome


def _contest(table: Table, who: Fighter, dice: Dice, purpose: str) -> tuple[i64, bool]:
    total, fumbled = dice.roll(table, dice.contested, who, purpose, modifiers_for(table, who, purpose))
    if fumbled:
        tell(table, who, told.FUMBLES, "", "", dice.failing_face)
    return total, fumbled


def _oppose(table: Table, total: i64, fumbled: bool, defender: Fighter, dice: Dice, purpose: str) -> i64:
    against, slipped = _contest(table, defender, dice, purpose)
    won = not fumbled and (slipped or total > against)
    return i64(won) * WON + i64(fumbled) * ATTACKER_FUMBLED + i64(slipped) * DEFENDER_FUMBLED


def follow_through(
    fight: NodFight, table: Table, attacker: Fighter, target: Fighter, attack: Attack, outcome: i64
) -> i64:
    """Returns the damage that got through."""
    damage: i64 = 0
    dice, rules = attack.damage, fight.turn_rules
    if not outcome & WON:
        tell(table, attacker, told.MISSES)
    elif dice is None:
        tell(table, attacker, told.GRAPPLES, target.name)
        seize(fight, table, attacker, target, PARTIAL_HOLD)
    elif outcome & CRITICAL:
        tell(table, attacker, told.HITS_CRITICALLY, "", fight.critical_words)
    else:
        tell(table, attacker, told.HITS)
    # A mishap is settled while its victim is still on its feet, and hurts after the blow.
    backlash, extra = _mishaps(fight, table, attacker, target, outcome)
    if outcome & WON and dice is not None:
        damage = fight.given_damage
        soaked: i64 = 0
        if damage == NOT_GIVEN:
            shifts = modifiers_for(table, attacker, "damage")
            if rules is not None:
                rules.shift_damage(RuleBlow(attacker, target, attack, 0), shifts)
            rolled = _roll_damage(fight, table, attacker, attack, dice, outcome & CRITICAL != 0, shifts)
            shifts = modifiers_for(table, target, "soak")
            if rules is not None:
                rules.shift_armor(RuleBlow(attacker, target, attack, 0), shifts)
            soaked = min(_roll(table, target, target.soak_dice(), "soak", shifts), rolled)
            damage = rolled - soaked
        hurt(fight, table, attacker, target, damage, soaked, attack.is_mental)
        if rules is not None:
            damage = rules.after_damage(table, RuleBlow(attacker, target, attack, 0), damage)
    elif rules is not None and not outcome & WON:
        rules.after_miss(table, RuleBlow(attacker, target, attack, 0))
    fight.given_damage = NOT_GIVEN
    _suffer(fight, table, attacker, backlash)
    _suffer(fight, table, target, extra)
    return damage + extra


def _roll_damage(
    fight: NodFight,
    table: Table,
    attacker: Fighter,
    attack: Attack,
    dice: Dice,
    is_critical: bool,
    shifts: Modifiers,
) -> i64:
    both = attack.critical_damage
    if is_critical and fight.criticals_roll_twice:
        if both is not None:
            return _roll(table, attacker, both, "damage", shifts)
        first = _roll(table, attacker, dice, "damage", shifts)
        return first + _roll(table, attacker, dice, "damage", modifiers_for(table, attacker, "damage"))
    damage = _roll(table, attacker, dice, "damage", shifts)
    return damage + damage if is_critical and fight.criticals_double else damage


def _roll(table: Table, who: Fighter, dice: Dice, purpose: str, shifts: Modifiers) -> i64:
    return max(dice.roll(table, dice.plain, who, purpose, shifts)[0], 0)


def hurt(
    fight: NodFight, table: Table, attacker: Fighter, target: Fighter, damage: i64, soaked: i64, mental: bool
) -> None:
    toughness = max(target.left(mental), 0)
    lost = min(damage, toughness)
    target.taken += lost
    if attacker is not target:
        attacker.dealt += lost
    if table.listening:
        track, soak = "mental" if mental else "physical", target.soak - target.overflow()
        table.report(Hurt(target.name, target.side_name, track, damage, soaked, toughness, soak))
    if mental:
        target.mental_damage += damage
    else:
        target.physical_damage += damage
    if target.vigor() > 0:
        return
    target.was_knocked_out = True
    if target.overflow() >= target.soak:
        tell(table, target, told.DIES)
        leave_the_fight(fight, table, target, DEAD)
    elif target.status != DOWN:
        tell(table, target, told.FALLS)
        leave_the_fight(fight, table, target, DOWN)


def _suffer(fight: NodFight, table: Table, fighter: Fighter, damage: i64) -> None:
    if damage and fighter.status != DEAD:
        hurt(fight, table, fighter, fighter, damage, 0, False)


def _mishaps(
    fight: NodFight, table: Table, attacker: Fighter, defender: Fighter, outcome: i64
) -> tuple[i64, i64]:
    """The damage that they will do to each."""
    backlash: i64 = 0
    extra: i64 = 0
    if outcome & ATTACKER_FUMBLED:
        backlash = _mishap(table, attacker, fight.attacker_mishaps)
    if outcome & DEFENDER_FUMBLED:
        extra = _mishap(table, defender, fight.defender_mishaps)
    return backlash, extra


def _mishap(table: Table, fighter: Fighter, mishaps: Mishaps) -> i64:
    entry: i64 = 0
    is_rolled = len(mishaps.texts) > 1
    if is_rolled:
        entry = table.roll(mishaps.roll, fighter, "mishap")
    if table.listening:
        faces = table.thrown.faces
        place = faces[0] - 1 if is_rolled and faces else int(entry)
        tell(table, fighter, told.HAS_MISHAP, "", mishaps.texts[place], place + 1)
        softeners = {each: each for each in SOFTENERS}
        saved_by = Asker(table, fighter, True).pick("soften", "soften the mishap?", softeners, "no")
        if saved_by != "no":
            tell(table, fighter, told.IS_SPARED, "", saved_by)
            return 0
    return mishaps.damages[entry]


def _wrestle(table: Table, actor: Fighter, other: Fighter) -> i64:
    total, fumbled = _contest(table, actor, actor.grapple_dice, "grip")
    return _oppose(table, total, fumbled, other, other.grapple_dice, "grip")


def _suffer_mishaps(fight: NodFight, table: Table, actor: Fighter, other: Fighter, outcome: i64) -> None:
    backlash, extra = _mishaps(fight, table, actor, other, outcome)
    _suffer(fight, table, actor, backlash)
    _suffer(fight, table, other, extra)


def break_free(fight: NodFight, table: Table, fighter: Fighter) -> None:
    """One roll, which each holder rolls against to keep its own hold."""
    holders = [each for each in fight.fighters if each.holding == fighter.index]
    for holder in holders:
        tell(table, fighter, told.STRUGGLES, holder.name)
    total, fumbled = _contest(table, fighter, fighter.grapple_dice, "grip")
    for holder in holders:
        outcome = _oppose(table, total, fumbled, holder, holder.grapple_dice, "grip")
        if outcome & WON:
            release(fight, table, holder)
        else:
            tell(table, holder, told.KEEPS_HOLD, fighter.name)
        _suffer_mishaps(fight, table, fighter, holder, outcome & DEFENDER_FUMBLED)
    if fumbled:
        _suffer(fight, table, fighter, _mishap(table, fighter, fight.attacker_mishaps))


def _keep_grapple(fight: NodFight, table: Table, holder: Fighter, other: Fighter) -> None:
    """For a holder who has turned on someone else."""
    tell(table, holder, told.HANGS_ON, other.name)
    outcome = _wrestle(table, holder, other)
    if outcome & WON:
        tell(table, holder, told.KEEPS_HOLD, other.name)
    else:
        release(fight, table, holder)
    _suffer_mishaps(fight, table, holder, other, outcome)


def change_grapple(fight: NodFight, table: Table, fighter: Fighter, other: Fighter) -> None:
    """A holder pins its foe or loses it. A fighter who is held may take over the hold."""
    is_holder = fighter.holding == other.index
    tell(table, fighter, told.BEARS_DOWN if is_holder else told.TWISTS, other.name)
    outcome = _wrestle(table, fighter, other)
    if outcome & WON:
        if not is_holder:
            release(fight, table, other)
        tell(table, fighter, told.PINS if is_holder else told.GRAPPLES, other.name)
        seize(fight, table, fighter, other, FULL_HOLD if is_holder else PARTIAL_HOLD)
    elif is_holder:
        release(fight, table, fighter)
    else:
        tell(table, other, told.KEEPS_HOLD, fighter.name)
    _suffer_mishaps(fight, table, fighter, other, outcome)
