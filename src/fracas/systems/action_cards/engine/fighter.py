"""One fighter's gear and state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import DEAD, DOWN, NOBODY, STANDING, Participant
from fracas.core.engine.tape import Tape
from fracas.core.house_rules.hooks import BaseAttack
from fracas.core.words import slug
from fracas.systems.action_cards.engine.cards import COMBAT, KNOWLEDGE, PHYSICAL, Deck
from fracas.systems.action_cards.events import WOUNDS

if TYPE_CHECKING:
    from fracas.core.fighter_sheet import FighterSeat
    from fracas.systems.action_cards.engine.tactics import Tactics
    from fracas.systems.action_cards.sheet import AttackSheet, FighterSheet

WEIGHTS: Final = ("none", "light", "medium", "heavy")
MEDIUM: Final[i64] = 2
HEAVY: Final[i64] = 3

BLOODY_HEAP: Final[i64] = 5
DEATHS_DOOR: Final[i64] = 6

NO_STANCE: Final[i64] = 0
ALL_OUT_ATTACK: Final[i64] = 1
ALL_OUT_DEFENSE: Final[i64] = 2

DEFENSES: Final = ["none", "dodge", "parry", "block"]
INJURIES: Final = ("a useless arm", "blindness", "broken armor", "a bad leg", "a cracked skull")


def _fitting(sheet: FighterSheet, *uses: str) -> i64:
    """A bit for each ability that gives a repull on one of these."""
    wanted = [slug(use) for use in uses]
    return sum([1 << n for n, ability in enumerate(sheet.abilities) if slug(ability.helps) in wanted])


@final
class Attack(BaseAttack):
    def __init__(self, number: i64, attack: AttackSheet, sheet: FighterSheet) -> None:
        reach = "ranged" if attack.is_ranged() else "close"
        is_unarmed = attack.weight == "none" and attack.power == "muscle"
        super().__init__(
            attack.name, (attack.power, attack.weight, reach, "unarmed" if is_unarmed else "weapon")
        )
        self.number: Final = number
        self.weight: Final[i64] = WEIGHTS.index(attack.weight)
        self.bonus: Final[i64] = attack.bonus
        self.damage_area: Final[i64] = {"muscle": PHYSICAL, "device": COMBAT, "magic": KNOWLEDGE}[
            attack.power
        ]
        self.is_ranged: Final[bool] = attack.is_ranged()
        self.abilities: Final = _fitting(sheet, "attack", attack.name)


@final
class Fighter(Participant):
    tactics: Tactics

    def __init__(self, seat: FighterSeat, sheet: FighterSheet, deck: Deck, reshuffles: bool) -> None:
        super().__init__(seat)
        attacks = [Attack(number, each, sheet) for number, each in enumerate(sheet.all_attacks())]
        self.deck: Final = deck
        self.reshuffles: Final = reshuffles
        self.attacks: Final = vec[Attack](attacks)
        self.armor: Final[i64] = WEIGHTS.index(sheet.armor)
        self.is_mook: Final[bool] = sheet.mook
        self.abilities: Final[list[str]] = [ability.name for ability in sheet.abilities]
        self.defense_abilities: Final = vec[i64]([_fitting(sheet, "defense", each) for each in DEFENSES])
        has_weapon = any(each.weight > 0 and not each.is_ranged for each in attacks)
        self.most_parries: Final[i64] = 1 + sheet.extra_parries if has_weapon else 0
        self.most_blocks: Final[i64] = 2 if sheet.shield else 0
        # Set only while a trial needs no more of a card than its result, so it is no part of the state.
        self.pulls_coarsely = False

        # A bit for each card that is still in the deck.
        self.cards_left: i64 = deck.full
        # A mook has only 0 and 1.
        self.wounds: i64 = 0
        # A bit for each ability that is knocked out, and for each lasting injury.
        self.abilities_out: i64 = 0
        self.injuries: i64 = 0
        # Rest that has not yet healed a level.
        self.hours_rested: i64 = 0
        self.is_dying = False
        self.death_checks_passed: i64 = 0
        self.death_checks_failed: i64 = 0
        # Until its next action.
        self.stance: i64 = NO_STANCE
        # From aiming and aid, for its next attack.
        self.attack_bumps: i64 = 0
        self.damage_bumps: i64 = 0
        self.extra_repulls: i64 = 0
        # From aid, for its next attack or any defense before that.
        self.aid_repulls: i64 = 0

        # For this round only.
        self.has_acted = False
        self.parries: i64 = 0
        self.blocks: i64 = 0
        self.named_attackers: i64 = 0
        # The side whose mooks have attacked it.
        self.mobbed_by: i64 = NOBODY
        self.chose_whom_to_face = False

    def end_round(self) -> None:
        self.has_acted = self.chose_whom_to_face = False
        self.mobbed_by = NOBODY
        self.parries = self.blocks = self.named_attackers = 0

    def clear_set_ups(self) -> None:
        self.attack_bumps = self.damage_bumps = self.extra_repulls = self.aid_repulls = 0

    def keep(self, tape: Tape) -> None:
        super().keep(tape)
        self.cards_left = tape.number("cards_left", self.cards_left)
        self.wounds = tape.number("wounds", self.wounds)
        self.abilities_out = tape.number("abilities_out", self.abilities_out)
        self.injuries = tape.number("injuries", self.injuries)
        self.hours_rested = tape.number("hours_rested", self.hours_rested)
        self.is_dying = tape.flag("is_dying", self.is_dying)
        self.death_checks_passed = tape.number("death_checks_passed", self.death_checks_passed)
        self.death_checks_failed = tape.number("death_checks_failed", self.death_checks_failed)
        self.stance = tape.number("stance", self.stance)
        self.attack_bumps = tape.number("attack_bumps", self.attack_bumps)
        self.damage_bumps = tape.number("damage_bumps", self.damage_bumps)
        self.extra_repulls = tape.number("extra_repulls", self.extra_repulls)
        self.aid_repulls = tape.number("aid_repulls", self.aid_repulls)
        self.has_acted = tape.flag("has_acted", self.has_acted)
        self.parries = tape.number("parries", self.parries)
        self.blocks = tape.number("blocks", self.blocks)
        self.named_attackers = tape.number("named_attackers", self.named_attackers)
        self.mobbed_by = tape.number("mobbed_by", self.mobbed_by)
        self.chose_whom_to_face = tape.flag("chose_whom_to_face", self.chose_whom_to_face)

    def vigor(self) -> i64:
        """The light wounds that it would take."""
        return 2 - self.wounds if self.is_mook else DEATHS_DOOR + 1 - self.wounds

    def wound_penalty(self) -> i64:
        return max(self.wounds - BLOODY_HEAP + 1, 0)

    def repulls_from(self, abilities: i64) -> i64:
        return self.deck.count(abilities & ~self.abilities_out)

    def attack_repulls(self, attack: Attack) -> i64:
        return self.repulls_without_stance(attack) + i64(self.stance == ALL_OUT_ATTACK)

    def repulls_without_stance(self, attack: Attack) -> i64:
        return self.repulls_from(attack.abilities) + self.extra_repulls + self.aid_repulls

    def defense_repulls(self, defense: i64) -> i64:
        own = self.repulls_from(self.defense_abilities[defense]) + i64(self.stance == ALL_OUT_DEFENSE)
        return own + self.aid_repulls

    def wound_name(self) -> str:
        return "Wounded" if self.is_mook and self.wounds else WOUNDS[self.wounds]

    def condition(self) -> str:
        if self.status == DEAD or (self.is_mook and self.status == DOWN):
            return "dead" if self.status == DEAD else "out"
        notes = [self.wound_name()]
        if self.status != STANDING:
            notes.append(
                "dying" if self.is_dying else "unconscious" if self.status == DOWN else super().condition()
            )
        notes += [f"no {name}" for n, name in enumerate(self.abilities) if int(self.abilities_out) >> n & 1]
        notes += [name for n, name in enumerate(INJURIES) if int(self.injuries) >> n & 1]
        return ", ".join(notes + self.rule_notes())
