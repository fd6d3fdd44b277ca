"""The defenses that a fighter chooses: dodge, evade, block and catch."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack_types import AttackType
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.feats import action_shifts, add_talents, feat
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.ranks import shifted_number
from fracas.systems.faserip.engine.results import (
    ADVANTAGE,
    AUTOHIT,
    BLOCKING,
    CATCH,
    CATCHING,
    CLUMSY_CATCH,
    DODGING,
    EVADING,
    NO_EVASION,
)

NO_REACTION: Final[i64] = 0
EVADE: Final[i64] = 1
BLOCK: Final[i64] = 2
CATCH_IT: Final[i64] = 3
REACTIONS: Final = ("none", "evade", "block", "catch")


def works(reaction: i64, target: Fighter, attack: Attack, rolled_as: AttackType) -> bool:
    if reaction == CATCH_IT:
        return target.character.agility.rank >= attack.agility_to_catch
    return rolled_as.close if reaction == EVADE else rolled_as.blockable if reaction == BLOCK else True


def reactions_to(target: Fighter, attack: Attack, rolled_as: AttackType) -> list[i64]:
    return [reaction for reaction in range(len(REACTIONS)) if works(reaction, target, attack, rolled_as)]


def dodge(table: Table, fighter: Fighter) -> None:
    shifts = action_shifts(table, fighter, DODGING)
    add_talents(shifts, fighter.character.dodge_talents)
    fighter.dodge_shift = feat(table, fighter, DODGING, fighter.character.agility, shifts, None).shift
    fighter.is_dodging = True


def offer_reaction(table: Table, blow: Blow) -> None:
    target = blow.target
    if target.reactions and target.can_defend() and not blow.blindsides:
        reaction = target.tactics.reaction(blow)
        if reaction != NO_REACTION:
            react(table, blow, reaction)


def react(table: Table, blow: Blow, reaction: i64) -> None:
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


def _catch(table: Table, blow: Blow) -> None:
    catcher = blow.target
    shifts = action_shifts(table, catcher, CATCHING)
    add_talents(shifts, catcher.character.catch_talents)
    result = feat(table, catcher, CATCHING, catcher.character.agility, shifts, blow)
    blow.cannot_miss = result is AUTOHIT
    blow.catch_shift = result.shift
    blow.is_avoided = result is CATCH or result is CLUMSY_CATCH
    if blow.is_avoided:
        tell(table, catcher, told.CATCHES if result is CATCH else told.CATCHES_CLUMSILY, blow.attack.name)
