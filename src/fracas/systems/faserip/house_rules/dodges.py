"""Rules that change the dodge."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.plan import ATTACK, BE_THROWN, FASTBALL, THROW
from fracas.systems.faserip.engine.tables.columns import color_needed
from fracas.systems.faserip.engine.tables.ranks import INCREDIBLE, REMARKABLE
from fracas.systems.faserip.engine.tables.results import pass_or_fail

TO_DODGE: Final = pass_or_fail("Agility to dodge and attack")
TO_ATTACK: Final = pass_or_fail("Fighting to dodge and attack")
TRIES_BOTH: Final = Happening("tries both", "{fighter} tries to dodge and attack in one round.", "action")
LOSES_THE_DODGE: Final = Happening("loses the dodge", "{fighter} cannot dodge, and is off balance.")
MANAGED: Final[i64] = 1
BOTCHED: Final[i64] = 2


def _attacks(fighter: Fighter) -> bool:
    action = fighter.plan.action
    return action == ATTACK or action == THROW or action == FASTBALL or action == BE_THROWN


@final
class DodgeAndAttack(FaseripRule):
    id: ClassVar[str] = "dodge-and-attack"
    name: ClassVar[str] = "Dodging and Attacking"
    summary: ClassVar[str] = (
        "To dodge and attack in one round, first roll Agility against Incredible and Fighting against "
        "Remarkable. Pass both for the dodge and one attack. Fail either, and you get no dodge and one "
        "attack at {botched-dodge-shift:+}CS."
    )
    reading: ClassVar[str] = "The attack's -2CS is the dodger's usual one, and not a second."
    replaces: ClassVar[tuple[str, ...]] = ("Dodging while attacking",)
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "botched-dodge-shift", "The shift to hit after failing either roll.", -3, range(-9, 1), "author"
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.botched_shift: Final[i64] = int(rulings["botched-dodge-shift"])
        self.tried: Final = self.track("dodge_and_attack", for_the_round=True, guides_tactics=False)

    def allows_dodge(self, table: Table, fighter: Fighter) -> bool:
        if _attacks(fighter) and not self.tried[fighter]:
            self._try_both(table, fighter)
        return self.tried[fighter] != BOTCHED

    def after_planning(self, table: Table, fighter: Fighter) -> None:
        # A dodger who changes to an attack owes the same rolls.
        if fighter.is_dodging and not self.allows_dodge(table, fighter):
            fighter.is_dodging, fighter.dodge_shift = False, 0
        # So does one who is enlisted for a Fastball Special after declaring.
        if fighter.plan.action == FASTBALL:
            self.after_planning(table, self.fight.fighters[fighter.plan.object])

    def _try_both(self, table: Table, fighter: Fighter) -> None:
        tell(table, fighter, TRIES_BOTH, rule=self)
        agility, fighting = fighter.character.agility, fighter.character.fighting
        passed = beats(table, fighter, TO_DODGE, agility, INCREDIBLE) and beats(
            table, fighter, TO_ATTACK, fighting, REMARKABLE
        )
        self.tried[fighter] = MANAGED if passed else BOTCHED
        fighter.actions = min(fighter.actions, 1)
        if not passed:
            tell(table, fighter, LOSES_THE_DODGE)

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        roller = blow.attacker if blow.thrower is None or blow.is_on_fighting else blow.thrower
        if self.tried[roller] == BOTCHED:
            shifts.add(self.botched_shift, self)

    def gain_from_dodging(self, fighter: Fighter, saved: float, cost: float) -> float:
        if not _attacks(fighter):
            return saved - cost
        agility, fighting = fighter.character.agility.rank, fighter.character.fighting.rank
        columns = fighter.rules.columns
        chance = columns[agility].chance(color_needed(agility, INCREDIBLE))
        chance *= columns[fighting].chance(color_needed(fighting, REMARKABLE))
        botched = cost * float(self.botched_shift) / -2.0
        lost = float(fighter.actions - 1) * fighter.tactics.worth_of_attack() if fighter.actions > 1 else 0.0
        return chance * (saved - cost) - (1 - chance) * botched - lost


@final
class DodgeReducesDamage(FaseripRule):
    id: ClassVar[str] = "dodge-reduces-damage"
    name: ClassVar[str] = "Dodging Reduces Damage"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = "A hit on a dodger only glances: the dodge's shift lowers its damage."
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "dodge-only-reduces-damage",
            "The dodge no longer lowers the attack roll.",
            False,
            otherwise="The dodge still lowers the attack roll too.",
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.only_damage: Final = bool(rulings["dodge-only-reduces-damage"])

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        if self.only_damage:
            shifts.add(-blow.dodge_shift, self)

    def shift_damage(self, blow: Blow, shifts: Modifiers) -> None:
        shifts.add(blow.dodge_shift, self)
