"""The defenses that a fighter chooses: dodge, evade, block and catch."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import action_shifts, add_talents, feat
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, EDGED, AttackType
from fracas.systems.faserip.engine.tables.ranks import shifted_number
from fracas.systems.faserip.engine.tables.results import (
    ADVANTAGE,
    AUTOHIT,
    BLOCKING,
    CATCH,
    CATCHING,
    CLUMSY_CATCH,
    DODGING,
    EVADING,
    NO_EVASION,
    Result,
)

NO_REACTION: Final[i64] = 0
EVADE: Final[i64] = 1
BLOCK: Final[i64] = 2
CATCH_IT: Final[i64] = 3
REACTIONS: Final = ("none", "evade", "block", "catch")


def works(reaction: i64, target: Fighter, attack: Attack, rolled_as: AttackType) -> bool:
    if reaction == CATCH_IT:
        return target.character.agility.rank >= attack.agility_to_catch
    if reaction == BLOCK:
        return rolled_as.blockable or (rolled_as is EDGED and target.rules.block_edged)
    return rolled_as.close or reaction == NO_REACTION


def reactions_to(target: Fighter, attack: Attack, rolled_as: AttackType) -> list[i64]:
    """Those that work, whether or not the target has them in hand."""
    return [reaction for reaction in range(len(REACTIONS)) if works(reaction, target, attack, rolled_as)]


def needs_declaring(reaction: i64, target: Fighter) -> bool:
    return target.rules.declared_defenses and (reaction == EVADE or reaction == BLOCK)


def has_declared(reaction: i64, target: Fighter) -> bool:
    return (reaction == EVADE and target.evades > 0) or (reaction == BLOCK and target.blocks > 0)


def has_in_hand(reaction: i64, target: Fighter) -> bool:
    if reaction == NO_REACTION or has_declared(reaction, target):
        return True
    return target.reactions > 0 and not needs_declaring(reaction, target)


def declare_guard(fighter: Fighter, reaction: i64, times: i64) -> None:
    if reaction == EVADE:
        fighter.evades += times
    else:
        fighter.blocks += times


def dodge(table: Table, fighter: Fighter) -> None:
    shifts = action_shifts(table, fighter, DODGING)
    add_talents(shifts, fighter.character.dodge_talents)
    fighter.dodge_shift = feat(table, fighter, DODGING, fighter.character.agility, shifts, None).shift
    fighter.is_dodging = True


def try_to_dodge(table: Table, fighter: Fighter) -> None:
    for rule in fighter.rules.allows_dodge:
        if not rule.allows_dodge(table, fighter):
            return
    dodge(table, fighter)


def can_react(blow: Blow) -> bool:
    target = blow.target
    return (
        target.reactions + target.evades + target.blocks > 0 and target.can_defend() and not blow.blindsides
    )


def offer_reaction(table: Table, blow: Blow) -> None:
    target = blow.target
    for rule in target.rules.before_reaction:
        rule.before_reaction(table, blow)
    if (can_react(blow) or table.is_live) and not blow.is_avoided:
        reaction = target.tactics.reaction(blow)
        if reaction != NO_REACTION:
            react(table, blow, reaction)


def react(table: Table, blow: Blow, reaction: i64) -> None:
    if has_declared(reaction, blow.target):
        declare_guard(blow.target, reaction, -1)
    elif blow.target.reactions and not needs_declaring(reaction, blow.target):
        blow.target.reactions -= 1
    if reaction == EVADE:
        _evade(table, blow)
    elif reaction == BLOCK:
        _block(table, blow)
    else:
        _catch(table, blow)


def _evade(table: Table, blow: Blow) -> None:
    evader, foe = blow.target, blow.attacker.index
    shifts = action_shifts(table, evader, EVADING)
    add_talents(shifts, evader.character.evade_talents)
    result = feat(table, evader, EVADING, evader.character.fighting, shifts, blow)
    blow.is_avoided = result is not NO_EVASION
    blow.cannot_miss = result is NO_EVASION and evader.rules.white_evade_hits
    gained = evader.rules.advantage_shift if result is ADVANTAGE else result.shift
    while opening_on(foe, evader.next_openings) < gained:
        evader.next_openings = append(evader.next_openings, foe)


def opening_on(foe: i64, openings: vec[i64]) -> i64:
    columns: i64 = 0
    for each in openings:
        if each == foe:
            columns += 1
    return columns


def _block(table: Table, blow: Blow) -> None:
    blocker, strength = blow.target, blow.target.character.strength
    result = feat(table, blocker, BLOCKING, strength, action_shifts(table, blocker, BLOCKING), blow)
    blow.block = shifted_number(strength.number, result.shift)


def roll_to_catch(table: Table, catcher: Fighter, blow: Blow | None) -> Result:
    """With no blow, it is something that was not aimed at the catcher, such as a falling friend."""
    shifts = action_shifts(table, catcher, CATCHING)
    add_talents(shifts, catcher.character.catch_talents)
    if blow is not None:
        shifts.add(catcher.rules.catch_shift, "aimed at the catcher")
    return feat(table, catcher, CATCHING, catcher.character.agility, shifts, blow)


def _catch(table: Table, blow: Blow) -> None:
    catcher = blow.target
    result = roll_to_catch(table, catcher, blow)
    blow.cannot_miss = result is AUTOHIT
    blow.catch_shift = result.shift
    blow.is_avoided = result is CATCH or result is CLUMSY_CATCH
    if blow.is_avoided:
        tell(
            table, catcher, told.CATCHES if result is CATCH else told.CATCHES_CLUMSILY, thing=blow.attack.name
        )


def can_be_dodged(attack: Attack, type: AttackType, target: Fighter) -> bool:
    if type.close:
        return type is CHARGING and target.rules.dodge_charges
    return type.physical and not attack.is_area
