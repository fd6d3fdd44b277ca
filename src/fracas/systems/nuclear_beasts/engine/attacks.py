"""Attack against defense, damage against soak, wrestling, and survival."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from fracas.core.asking import Asker
from fracas.core.engine.holds import break_contact, leave_the_fight, release, seize, shake_off
from fracas.core.engine.participant import DEAD, DOWN, FULL_HOLD, PARTIAL_HOLD, bring_into_view
from fracas.core.engine.staged import in_mask
from fracas.core.engine.table import NOT_GIVEN, Table, given_damage, modifiers_for, tell
from fracas.core.engine.trial import AttackQuery
from fracas.core.house_rules.hooks import RuleBlow
from fracas.systems.nuclear_beasts.engine import happenings as told
from fracas.systems.nuclear_beasts.engine.defenses import DEFENSES, FEND, defend, defenses_against
from fracas.systems.nuclear_beasts.engine.fighter import RANGES, Attack, Fighter
from fracas.systems.nuclear_beasts.engine.pools import BOTCH, Pool, degree_of

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.engine.fight import BeastsFight

# What a wrestler does with a foe that it already has hold of.
THROW: Final[i64] = 0
PIN: Final[i64] = 1
WRESTLING_MOVES: Final = ["throw", "pin"]
HIGHEST_RISK: Final = 11
POINT_BLANK: Final[i64] = 0
RISKED: Final = "Botch, as no die is above the Risk"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    def __init__(self, attacker: Fighter, target: Fighter, attack: Attack, maneuver: i64, risk: i64) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.attack: Final = attack
        self.maneuver: Final = maneuver
        self.risk: i64 = risk
        self.range: i64 = range_of(attacker, target, attack)
        self.defense: i64 = 0
        self.bonus: i64 = 0
        # How many damage dice are added: above 0 for the attacker's hit, below 0 for a fender's.
        self.hit: i64 = 0
        self.is_botched = False
        self.given_damage: i64 = NOT_GIVEN

    def for_rules(self) -> RuleBlow:
        distance = self.range if self.attack.is_ranged else POINT_BLANK
        return RuleBlow(self.attacker, self.target, self.attack, distance)


def range_of(attacker: Fighter, target: Fighter, attack: Attack) -> i64:
    if attacker.holding == target.index or target.holding == attacker.index:
        return POINT_BLANK
    return attack.range


def strike(fight: BeastsFight, table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    bring_into_view(attacker, target)
    if table.keeps_time:
        table.engage(AttackQuery(attacker.name, target.name, blow.attack.name))
    if table.listening:
        _announce(table, blow)
    if attacker.holding != target.index:
        release(fight, table, attacker)
    attacker.attacks_made += 1
    has_cover = _ask_the_gm(table, blow) if table.listening else target.has_cover
    allowed = defenses_against(fight, target, blow.attack, has_cover)
    blow.defense = target.tactics.defense(attacker, blow.attack, allowed)
    if table.listening:
        options = {each: DEFENSES[each] for each in in_mask(allowed)}
        every = dict(enumerate(DEFENSES))
        blow.defense = Asker(table, target).pick(
            "defense", "how do you defend?", options, blow.defense, barred=every
        )
    try_to_hit(fight, table, blow)
    if table.sums_up:
        table.sum_up((target, blow.attack, blow.maneuver, blow.hit, blow.is_botched))
    follow_through(fight, table, blow)


def _announce(table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    if blow.attack.is_wrestling:
        aim = WRESTLING_MOVES[blow.maneuver] if attacker.holding == target.index else "grab"
        tell(table, attacker, told.WRESTLES, target.name, aim)
    else:
        tell(table, attacker, told.ATTACKS, target.name, blow.attack.name)


def _ask_the_gm(table: Table, blow: Blow) -> bool:
    """Settles the Risk and the range, and returns whether the target has cover."""
    gm, target = Asker(table, blow.attacker, for_gm=True), blow.target
    blow.risk = gm.amount("risk", "what is the Risk of this attack?", 0, HIGHEST_RISK, blow.risk, True)
    if not blow.attack.is_ranged:
        return False
    blow.range = gm.pick("distance", "at what range?", dict(enumerate(RANGES)), blow.range, True)
    tell(table, target, told.IS_AT_RANGE, "", RANGES[int(blow.range)])
    if target.is_in_a_hold():
        return False
    return gm.confirm("cover", ("has ", target, " something to duck behind?"), target.has_cover)


def try_to_hit(fight: BeastsFight, table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    if blow.defense == FEND and fight.fend_spends_action:
        target.has_acted = True
    modifiers = modifiers_for(table, attacker, "attack")
    modifiers.add(blow.bonus, "modifier")
    if fight.turn_rules is not None:
        fight.turn_rules.shift_to_hit(blow.for_rules(), modifiers)
    result, dice = blow.attack.to_hit.roll(table, attacker, "attack", modifiers)
    blow.given_damage = given_damage(table)
    if blow.given_damage != NOT_GIVEN:
        blow.hit = 1
        return
    against, their_dice = defend(fight, table, target, blow.attack, blow.defense, blow.range)
    margin = result - against
    blow.is_botched = dice <= blow.risk or margin <= BOTCH
    if blow.defense == FEND and margin < 0 and their_dice > fight.risk:
        blow.hit = -_dice_added(-margin)
    elif not blow.is_botched and (margin > 0 if blow.defense == FEND else succeeds(fight, margin)):
        blow.hit = _dice_added(margin)
    if table.listening:
        tell(table, attacker, told.MARGIN, "", _verdict(margin, dice <= blow.risk, blow.hit > 0), margin)


def _verdict(margin: i64, is_within_risk: bool, has_won: bool) -> str:
    if is_within_risk:
        return RISKED
    return degree_of(margin) if has_won or margin != 0 else "a tie, which is not enough"


def succeeds(fight: BeastsFight, margin: i64) -> bool:
    return margin > 0 or (margin == 0 and fight.attacker_wins_ties)


def _dice_added(margin: i64) -> i64:
    return 1 + i64(margin >= 8) + i64(margin >= 12)


def follow_through(fight: BeastsFight, table: Table, blow: Blow) -> i64:
    """Returns the wounds that the target takes."""
    attacker, target, attack = blow.attacker, blow.target, blow.attack
    if blow.is_botched:
        tell(table, attacker, told.BOTCHES)
    if blow.hit < 0:
        weapon = target.longest_weapon
        tell(table, target, told.FENDS, "", weapon.name)
        _land(fight, table, Blow(target, attacker, weapon, 0, blow.risk), -blow.hit)
    if blow.hit <= 0:
        if fight.turn_rules is not None:
            fight.turn_rules.after_miss(table, blow.for_rules())
        return 0
    if attack.is_wrestling and blow.given_damage == NOT_GIVEN and not _is_thrown(fight, table, blow):
        return 0
    return _land(fight, table, blow, blow.hit)


def _land(fight: BeastsFight, table: Table, blow: Blow, dice_added: i64) -> i64:
    """Returns the wounds that the target takes."""
    wounds = blow.given_damage
    if wounds == NOT_GIVEN:
        wounds = _wounds(fight, table, blow, blow.attack.damage[dice_added - 1])
    wound(fight, table, blow.attacker, blow.target, wounds)
    return (
        wounds if fight.turn_rules is None else fight.turn_rules.after_damage(table, blow.for_rules(), wounds)
    )


def _is_thrown(fight: BeastsFight, table: Table, blow: Blow) -> bool:
    attacker, target = blow.attacker, blow.target
    has_hold = attacker.holding == target.index
    if has_hold and blow.maneuver == THROW:
        tell(table, attacker, told.THROWS, target.name)
        break_contact(fight, table, target)
        return True
    tell(table, attacker, told.PINS if has_hold else told.GRABS, target.name)
    seize(fight, table, attacker, target, FULL_HOLD if has_hold else PARTIAL_HOLD)
    return False


def _wounds(fight: BeastsFight, table: Table, blow: Blow, pool: Pool) -> i64:
    attacker, target, rules = blow.attacker, blow.target, fight.turn_rules
    shifts = modifiers_for(table, attacker, "damage")
    if rules is not None:
        rules.shift_damage(blow.for_rules(), shifts)
    damage, dice = pool.roll(table, attacker, "damage", shifts)
    if dice == pool.best:  # All ones.
        return 0
    shifts = modifiers_for(table, target, "soak")
    if rules is not None:
        rules.shift_armor(blow.for_rules(), shifts)
    margin = damage - target.soak.roll(table, target, "soak", shifts)[0]
    return 1 + margin // fight.margin_per_wound if margin >= 0 else i64(0)


def wound(fight: BeastsFight, table: Table, attacker: Fighter, target: Fighter, wounds: i64) -> None:
    if not wounds:
        tell(table, target, told.IS_UNHURT)
        return
    lost = min(wounds, target.hit_points)
    target.hit_points -= lost
    target.taken += lost
    attacker.dealt += lost
    tell(table, target, told.TAKES, "", "", wounds, target.hit_points)
    if not target.hit_points:
        _fall(fight, table, target, fight.survival_target + wounds - lost)


def _fall(fight: BeastsFight, table: Table, fighter: Fighter, needed: i64) -> None:
    fighter.was_knocked_out = True
    tell(table, fighter, told.FALLS, "", "", needed)
    result, dice = fighter.survival.roll(
        table, fighter, "survival", modifiers_for(table, fighter, "survival")
    )
    lives = result >= needed and dice > fight.risk
    tell(table, fighter, told.LIVES if lives else told.DIES)
    leave_the_fight(fight, table, fighter, DOWN if lives else DEAD)


def escape(fight: BeastsFight, table: Table, fighter: Fighter, holder: Fighter) -> None:
    tell(table, fighter, told.STRUGGLES, holder.name)
    result, dice = fighter.wrestling.roll(table, fighter, "escape", modifiers_for(table, fighter, "escape"))
    margin = result - holder.wrestling.roll(table, holder, "hold", modifiers_for(table, holder, "hold"))[0]
    escapes = dice > fight.risk and succeeds(fight, margin)
    if table.listening:
        tell(table, fighter, told.MARGIN, "", _verdict(margin, dice <= fight.risk, escapes), margin)
    if escapes:
        tell(table, fighter, told.ESCAPES)
        shake_off(fight, table, fighter)
