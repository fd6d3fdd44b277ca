"""Attack against defense, and the pull for damage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from fracas.core.asking import Asker
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.staged import in_mask
from fracas.core.engine.table import NOT_GIVEN, Table, given_damage, latest_modifiers, modifiers_for, tell
from fracas.core.engine.trial import AttackQuery
from fracas.core.house_rules.hooks import RuleBlow
from fracas.core.house_rules.in_force import TurnRules
from fracas.systems.action_cards.engine import happenings as told
from fracas.systems.action_cards.engine.cards import COMBAT, GLORY, OK, PHYSICAL, Card
from fracas.systems.action_cards.engine.fighter import (
    ALL_OUT_ATTACK,
    ALL_OUT_DEFENSE,
    DEATHS_DOOR,
    DEFENSES,
    HEAVY,
    MEDIUM,
    Attack,
    Fighter,
)
from fracas.systems.action_cards.engine.pulls import pull, pull_with_repulls, remark
from fracas.systems.action_cards.engine.wounds import wound

if TYPE_CHECKING:
    from fracas.systems.action_cards.engine.fight import CardsFight

NO_DEFENSE: Final[i64] = 0
DODGE: Final[i64] = 1
PARRY: Final[i64] = 2
BLOCK: Final[i64] = 3


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    def __init__(self, attacker: Fighter, target: Fighter, attack: Attack) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.attack: Final = attack
        self.extra_mooks: i64 = 0
        self.bonus: i64 = 0
        self.defense: i64 = NO_DEFENSE
        self.hits = False
        self.is_wide = False
        self.is_glorious = False
        self.given_damage: i64 = NOT_GIVEN

    def for_rules(self) -> RuleBlow:
        return RuleBlow(self.attacker, self.target, self.attack, 0)


def defenses_against(fight: CardsFight, target: Fighter, attack: Attack) -> i64:
    """A bit for each that is possible."""
    allowed: i64 = 1 << NO_DEFENSE
    if target.is_mook or target.stance == ALL_OUT_ATTACK:
        return allowed
    allowed |= 1 << DODGE
    if fight.detailed_defenses:
        unlimited = target.stance == ALL_OUT_DEFENSE
        if (
            target.most_parries
            and not attack.is_ranged
            and (unlimited or target.parries < target.most_parries)
        ):
            allowed |= 1 << PARRY
        if target.most_blocks and (unlimited or target.blocks < target.most_blocks):
            allowed |= 1 << BLOCK
    return allowed


def strike(fight: CardsFight, table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    attacker.attacks_made += 1
    if table.keeps_time:
        maneuver = "all-out-attack" if attacker.stance == ALL_OUT_ATTACK else None
        table.engage(AttackQuery(attacker.name, target.name, blow.attack.name, maneuver))
    allowed = defenses_against(fight, target, blow.attack)
    blow.defense = target.tactics.defense(attacker, blow.attack, allowed)
    if table.listening:
        options = {each: DEFENSES[each] for each in in_mask(allowed)}
        every = dict(enumerate(DEFENSES))
        blow.defense = Asker(table, target).pick(
            "defense", "how do you defend?", options, blow.defense, barred=every
        )
    try_to_hit(fight, table, blow)
    if table.sums_up:
        table.sum_up((target, blow.attack, blow.hits, blow.is_wide, blow.is_glorious))
    follow_through(fight, table, blow)
    attacker.clear_set_ups()
    if attacker.is_mook:
        target.mobbed_by = attacker.side
    else:
        target.named_attackers += 1


def try_to_hit(fight: CardsFight, table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    is_all_out = attacker.stance == ALL_OUT_ATTACK
    armor_hinders = fight.detailed_defenses and blow.defense == DODGE
    armor_drop = i64(armor_hinders and target.armor == HEAVY)

    bumps = modifiers_for(table, attacker, "attack")
    bumps.add(blow.bonus, "modifier")
    if fight.turn_rules is not None:
        fight.turn_rules.shift_to_hit(blow.for_rules(), bumps)
    handed_over = _hand_over_penalty(fight, bumps, blow.defense != NO_DEFENSE)
    bumps.add(i64(is_all_out), "All-Out Attack")
    bumps.add(attacker.attack_bumps, "aim")
    if attacker.is_mook:
        bumps.add(min(blow.extra_mooks, fight.most_from_a_mob), "mob")
    else:
        bumps.add(target.named_attackers, "ganging up")
    if fight.penalties_as_bonuses:
        bumps.add(armor_drop, "the dodger's heavy armor")
        armor_drop = 0
    bumps.add(-attacker.wound_penalty(), "wounds")
    attack_bumps = bumps.total
    repulls = attacker.attack_repulls(blow.attack)
    card = pull_with_repulls(table, attacker, COMBAT, "attack", bumps, repulls, OK, True)

    blow.given_damage = given_damage(table)
    blow.hits = blow.given_damage != NOT_GIVEN or card.value(COMBAT, attack_bumps) >= OK
    if blow.hits and blow.given_damage == NOT_GIVEN:
        blow.is_glorious = card.value(COMBAT, 0) == GLORY
        blow.is_wide = card.value(COMBAT, attack_bumps) - (OK - 1) >= fight.wide_margin
        if blow.defense != NO_DEFENSE:
            loses_ties = armor_hinders and target.armor >= MEDIUM
            _defend(fight, table, blow, card, attack_bumps, handed_over, armor_drop, loses_ties)
            return
    if blow.hits:
        tell(table, attacker, told.HITS)
    else:
        tell(table, attacker, told.IS_DEADLOCKED if card.is_deadlock else told.MISSES, target.name)


def _hand_over_penalty(fight: CardsFight, bumps: Modifiers, is_opposed: bool) -> i64:
    """What the opponent gains in place of the penalty summed so far."""
    if not (fight.penalties_as_bonuses and is_opposed):
        return 0
    penalty, known = max(-bumps.total, 0), max(-bumps.known_total(), 0)
    bumps.add(known, "given to the opponent")
    bumps.add_secretly(penalty - known, "given to the opponent")
    return penalty


def _defend(
    fight: CardsFight,
    table: Table,
    blow: Blow,
    attack_card: Card,
    attack_bumps: i64,
    gained: i64,
    armor_drop: i64,
    loses_ties: bool,
) -> None:
    target, purpose = blow.target, DEFENSES[blow.defense]
    target.parries += i64(blow.defense == PARRY)
    target.blocks += i64(blow.defense == BLOCK)
    gained_in_secret = latest_modifiers(table).has_secret()
    bumps = modifiers_for(table, target, purpose)
    handed_over = _hand_over_penalty(fight, bumps, True)
    attack = attack_card.value(COMBAT, attack_bumps + handed_over)
    if handed_over:
        gains = told.GAINS_IN_SECRET if bumps.has_secret() else told.GAINS
        tell(table, blow.attacker, gains, "", attack_card.word(COMBAT, attack_bumps + handed_over))
    if gained_in_secret:
        bumps.add_secretly(gained, "the attacker's penalty")
    else:
        bumps.add(gained, "the attacker's penalty")
    bumps.add(-armor_drop, "heavy armor")
    bumps.add(-target.wound_penalty(), "wounds")
    area = PHYSICAL if blow.defense == DODGE else COMBAT
    repulls = target.defense_repulls(blow.defense)
    card = pull_with_repulls(table, target, area, purpose, bumps, repulls, attack + i64(loses_ties), False)

    defense = card.value(area, bumps.total)
    if table.listening and attack == defense and not (card.is_ordinary and attack_card.is_ordinary):
        gm = Asker(table, blow.attacker, for_gm=True)
        loses_ties = gm.confirm(
            "tie", "the special card ties. Does the attack land?", loses_ties, optional=False
        )
    blow.hits = not card.is_deadlock and (attack > defense or (attack == defense and loses_ties))
    blow.is_wide = attack - max(defense, OK - 1) >= fight.wide_margin
    if not table.listening:
        return
    if blow.hits:
        happening = told.WINS_THE_TIE if attack == defense else told.HITS
    else:
        happening = told.IS_DEADLOCKED if card.is_deadlock else told.IS_STOPPED
    tell(table, blow.attacker, happening, target.name, purpose)


def follow_through(fight: CardsFight, table: Table, blow: Blow) -> i64:
    """Returns the wound level of the blow."""
    rules = fight.turn_rules
    if not blow.hits:
        if rules is not None:
            rules.after_miss(table, blow.for_rules())
        return 0
    level = _pull_for_damage(fight, table, blow) if blow.given_damage == NOT_GIVEN else blow.given_damage
    level = min(level, DEATHS_DOOR)
    wound(fight, table, blow.attacker, blow.target, level)
    return level if rules is None else rules.after_damage(table, blow.for_rules(), level)


def _pull_for_damage(fight: CardsFight, table: Table, blow: Blow) -> i64:
    attacker, target, attack = blow.attacker, blow.target, blow.attack
    bumps = modifiers_for(table, attacker, "damage")
    bumps.add(attack.weight, "weapon")
    bumps.add(attack.bonus, "talent")
    bumps.add(i64(blow.is_wide), "wide margin")
    bumps.add(2 * i64(blow.is_glorious), "Moment of Glory")
    bumps.add(i64(attacker.stance == ALL_OUT_ATTACK), "All-Out Attack")
    bumps.add(attacker.damage_bumps, "aim or aid")
    bumps.add(target.wound_penalty(), "the target's wounds")
    bumps.add(-target.armor, "armor")
    if fight.turn_rules is not None:
        fight.turn_rules.shift_damage(blow.for_rules(), bumps)
        _shift_armor(fight.turn_rules, blow, bumps)
    card = pull(table, attacker, attack.damage_area, "damage", bumps, False)
    remark(table, attacker, card)
    return max(card.value(attack.damage_area, bumps.total) - (OK - 1), 0)


def _shift_armor(rules: TurnRules, blow: Blow, bumps: Modifiers) -> None:
    """Armor comes off the attacker's pull, and the rules can take away no more than there is."""
    armor = Modifiers(bumps.explained)
    rules.shift_armor(blow.for_rules(), armor)
    bumps.subtract(armor)
    lacking = min(blow.target.armor + armor.total, 0)
    if armor.has_secret():
        bumps.add_secretly(lacking, "no armor left")
    else:
        bumps.add(lacking, "no armor left")
