"""FASERIP's built-in house rules, in the order of their text, and the sets that we suggest."""

from __future__ import annotations

from fracas.core.rule_sets import RuleSet
from fracas.systems.faserip import house_rules
from fracas.systems.faserip.extensions import RuleClass, attack_types_of, keys_in, rules_in
from fracas.systems.faserip.house_rules import (
    agile_characters,
    called_blows,
    careful_pulled_punch,
    charges,
    color_shift,
    cover_and_concealment,
    dive_for_cover,
    dodges,
    edged_vs_armor,
    extra_actions,
    fighting_difference,
    grapples,
    mental_combat,
    piercing,
    roll_with_the_blow,
    rolling_with_a_punch,
    soak,
    stances,
    subdual_damage,
    sweep_attack,
    turn_actions,
    variable_damage,
)
from fracas.systems.faserip.sheet import FighterSheet, Sheltered, is_named

# Rules take turns at a hook in this order, and any that is not named here comes after these.
IN_THE_TEXT: tuple[RuleClass, ...] = (
    turn_actions.TurnActions,
    variable_damage.VariableDamage,
    piercing.Piercing,
    dodges.DodgeAndAttack,
    agile_characters.AgileCharacters,
    roll_with_the_blow.RollWithTheBlow,
    called_blows.CriticalAttack,
    called_blows.CriticalBlow,
    called_blows.DevastatingBlow,
    sweep_attack.SweepAttack,
    called_blows.FlailingAttack,
    grapples.EasierGrappling,
    stances.PressingTheAttack,
    stances.LayingBack,
    grapples.GrappleByFighting,
    dive_for_cover.DiveForCover,
    careful_pulled_punch.CarefulPulledPunch,
    rolling_with_a_punch.RollingWithAPunch,
    soak.Soak,
    extra_actions.ExpandedActions,
    extra_actions.MultipleDefenses,
    mental_combat.MentalAttacks,
    mental_combat.MentalHealth,
    edged_vs_armor.EdgedVsArmor,
    dodges.DodgeReducesDamage,
    subdual_damage.SubdualDamage,
    charges.ChargingWithWeapons,
    charges.ChargeThroughOrBy,
    color_shift.ColorShift,
    fighting_difference.FightingDifference,
    cover_and_concealment.CoverAndConcealment,
)
HOUSE_RULES = tuple(dict.fromkeys([*IN_THE_TEXT, *rules_in(house_rules)]))


def _set(id: str, summary: str, rules: str) -> RuleSet:
    return RuleSet(id, summary, tuple(rules.split()))


RULE_SETS = (
    _set(
        "gritty",
        "Armor can be beaten, a good roll hurts more, and nothing comes free.",
        "variable-damage piercing edged-vs-armor dodge-and-attack careful-pulled-punch color-shift "
        "cover-and-concealment",
    ),
    _set(
        "cinematic",
        "Nimble and tough heroes outlast much stronger foes, and few fights end in a death.",
        "agile-characters roll-with-the-blow soak dodge-reduces-damage subdual-damage critical-attack "
        "sweep-attack charging-with-weapons dive-for-cover",
    ),
    _set(
        "tactical",
        "More to decide each round: trade aim for force, press or lay back, and use the ground.",
        "turn-actions critical-blow devastating-blow flailing-attack pressing-the-attack laying-back "
        "multiple-defenses rolling-with-a-punch cover-and-concealment dive-for-cover charge-through-or-by",
    ),
    _set(
        "martial-arts",
        "Skill counts for more than muscle, and holds are worth trying.",
        "fighting-difference easier-grappling grapple-by-fighting expanded-actions multiple-defenses",
    ),
    _set("psychic", "Telepaths attack the mind, past any armor.", "mental-health mental-attacks"),
    RuleSet("all", "Every built-in house rule.", tuple(rule.id for rule in HOUSE_RULES)),
)


def is_read_by_a_rule(note: str, on: set[str]) -> bool:
    """For a power or a talent that the game itself leaves out."""
    readers = {"soak": "recovery", "mental-health": mental_combat.HEALERS}
    return any(rule in on and is_named(note, pattern) for rule, pattern in readers.items())


def waiting_for_a_rule(sheet: Sheltered, on: set[str], known: list[RuleClass]) -> list[str]:
    """What a fighter's or an area's keys say that no rule in force reads."""
    wanted = [
        (f"its {each.name}", "cover-and-concealment") for each in (sheet.cover, sheet.concealment) if each
    ]
    for rule in known:
        wanted += [
            (f"its {key.name}", rule.id) for key in keys_in([rule], sheet.keys_are_on) if sheet.value_for(key)
        ]
    notes, rule_for_type = [], {each.id: rule.id for rule in known for each in attack_types_of(rule)}
    for attack in sheet.attacks if isinstance(sheet, FighterSheet) else ():
        if attack.type in rule_for_type:
            wanted.append((f"the {attack.type} attack {attack.name}", rule_for_type[attack.type]))
        keys = {
            (f"the piercing of {attack.name}", "piercing"): attack.piercing,
            (f"the length of {attack.name}", "sweep-attack"): attack.long,
            (f"subduing with {attack.name}", "subdual-damage"): attack.subdual,
        }
        wanted += [need for need, is_given in keys.items() if is_given]
        if "edged-vs-armor" in on and "edged" in attack.type and attack.material is None:
            notes.append(f'cutting armor with {attack.name} (give it a "material")')
    return notes + [f'{what} (turn on "{rule}")' for what, rule in wanted if rule not in on]
