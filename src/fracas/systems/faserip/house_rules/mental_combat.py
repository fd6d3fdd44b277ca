"""Attacks on the mind, and the Mental Health that they wear down."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.engine.table import Table, roll_aloud, tell
from fracas.core.events import Happening
from fracas.core.settings import Value
from fracas.core.words import counted
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import feat, shifts_for
from fracas.systems.faserip.engine.harm.checks import is_felt, stun
from fracas.systems.faserip.engine.harm.damage import count_wound, get_through, report_wound
from fracas.systems.faserip.engine.harm.dying import D10, die, put_down
from fracas.systems.faserip.engine.harm.healing import mend, number_after
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import SPARE_LIFE
from fracas.systems.faserip.engine.tables.attack_types import MENTAL, AttackType
from fracas.systems.faserip.engine.tables.ranks import NAMES, STANDARD, Ability, Rank
from fracas.systems.faserip.engine.tables.results import (
    HIT,
    KILL,
    MISS,
    NO_EFFECT,
    STUN,
    STUN_CHECK,
    Result,
    Row,
    RowChange,
)
from fracas.systems.faserip.events import RankLowered

PSYCHE_LOSS: Final = Result("Psyche Loss")
PSYCHE_CHECK: Final = Row("Kill check", [PSYCHE_LOSS, PSYCHE_LOSS, NO_EFFECT, NO_EFFECT], True)
BLACKS_OUT: Final = Happening("blacks out", "{fighter}'s mind gives way, and it falls unconscious.")
STAGGERS: Final = Happening("staggers", "{fighter} staggers a step or two.")
LOSES_PSYCHE: Final = Happening("loses Psyche", "{fighter}'s mind is failing, and loses a rank of Psyche.")
FALLS_INTO_A_COMA: Final = Happening("falls into a coma", "{fighter} falls into a coma.")
IS_TREATED: Final = Happening("treats", "{fighter} stops {other}'s mind from failing.", "action")
IS_RESCUED: Final = Happening("is rescued", "Help reaches {fighter} in time.", "action")
ROUNDS_A_MINUTE: Final[i64] = 10
HEALERS: Final = "telepath\\w*|medicine|psychiatry|psychology"


def full_mental_health(psyche: Rank) -> i64:
    total: i64 = 0
    for rank in range(psyche + 1):
        total += STANDARD[rank]
    return total


@final
class MentalAttacks(FaseripRule):
    id: ClassVar[str] = "mental-attacks"
    name: ClassVar[str] = "Mental Attacks"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "A yellow mental attack is a Stun and a red one a Kill, both checked on Psyche. A failed Stun check "
        "also staggers. A white or green Kill check starts the mind failing."
    )
    needs: ClassVar[tuple[str, ...]] = ("mental-health",)

    def row_changes(self) -> list[RowChange]:
        return [RowChange(MENTAL.row, [MISS, HIT, STUN, KILL])]


@final
class MentalHealth(FaseripRule):
    id: ClassVar[str] = "mental-health"
    name: ClassVar[str] = "Mental Health"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "Mental Health is the standard numbers of every rank up to your Psyche, added up: 42 for Excellent. "
        "A mental attack is rolled on Psyche and takes from it, past any armor. At 0 you fall, and need a "
        "yellow Psyche FEAT or your mind starts failing: it loses a rank each round, to a coma at Shift 0 "
        "and death 1-10 minutes later."
    )
    reading: ClassVar[str] = (
        "A mental attack cannot be dodged. Only aid from someone with a mental attack, Telepathy, Medicine, "
        "Psychiatry or Psychology stops the failing, or medics whom the GM brings in. With hours of rest, "
        "Mental Health and Psyche heal as Health and Endurance do. A mind that has given way does not wake "
        "before that."
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.damage: Final = self.track("mental_damage", guides_tactics=False)
        self.ranks_lost: Final = self.track("psyche_ranks_lost", guides_tactics=False)
        self.mending: Final = self.track("psyche_mending", guides_tactics=False)
        # Round ends until the next rank is lost or, in a coma, until death. 0 for a sound mind.
        self.failing: Final = self.track("mind_failing", guides_tactics=False)
        self.failing_by: Final = self.track("mind_failing_by", guides_tactics=False)
        self._healers: Final[list[bool]] = []

    def attack_types(self) -> list[AttackType]:
        return [MENTAL]

    def prepare(self) -> None:
        for fighter in self.fight.fighters:
            is_telepath = MENTAL in [attack.type for attack in fighter.attacks]
            self._healers.append(is_telepath or fighter.character.sheet.has_note(HEALERS))

    def left(self, fighter: Fighter) -> i64:
        return full_mental_health(fighter.character.psyche.rank) - self.damage[fighter]

    def _psyche(self, fighter: Fighter) -> Ability:
        full, lost = fighter.character.psyche, self.ranks_lost[fighter]
        return Ability(full.name, number_after(full, lost)) if lost else full

    def ability_to_hit(self, table: Table, blow: Blow, ability: Ability) -> Ability:
        is_on_psyche = blow.type is MENTAL and ability is blow.attack.ability
        return self._psyche(blow.attacker) if is_on_psyche else ability

    def replace_harm(self, table: Table, blow: Blow) -> bool:
        if blow.attack.type is not MENTAL:
            return False
        target = blow.target
        self.fire()
        get_through(table, blow)
        lost = min(blow.through, self.left(target))
        self.damage[target] += lost
        count_wound(blow, lost)
        if table.listening:
            report_wound(table, blow, self.name, self.left(target))
        spares = blow.maneuvers & SPARE_LIFE != 0
        if blow.through and not self.left(target):
            put_down(self.fight, table, target, BLACKS_OUT)
            if not spares:
                self._kill_check(table, blow)
        elif blow.result is KILL and not spares and is_felt(blow):
            self._kill_check(table, blow)
        elif (blow.result is STUN or blow.result is KILL) and is_felt(blow):
            stun(self.fight, table, blow, self._check(table, blow, STUN_CHECK))
            if blow.stuns:
                tell(table, target, STAGGERS)
        return True

    def _check(self, table: Table, blow: Blow, row: Row) -> Result:
        return feat(
            table, blow.target, row, self._psyche(blow.target), shifts_for(table, blow.target, row), blow
        )

    def _kill_check(self, table: Table, blow: Blow) -> None:
        target = blow.target
        if self._check(table, blow, PSYCHE_CHECK) is PSYCHE_LOSS:
            if not self.failing[target]:
                self.fight.dying += 1
                # The next rank goes at the end of the following round.
                self.failing[target] = 2
            self.failing_by[target] = blow.attacker.index
            self._lose_rank(table, target)

    def _lose_rank(self, table: Table, fighter: Fighter) -> None:
        if self._psyche(fighter).rank:
            self.ranks_lost[fighter] += 1
            tell(table, fighter, LOSES_PSYCHE, rule=self)
            if table.listening:
                table.report(
                    RankLowered(fighter.name, fighter.side_name, "Psyche", NAMES[self._psyche(fighter).rank])
                )
        is_up = fighter.status == STANDING
        if not self._psyche(fighter).rank:
            if is_up:
                put_down(self.fight, table, fighter, FALLS_INTO_A_COMA)
            else:
                tell(table, fighter, FALLS_INTO_A_COMA)
            fighter.wakes_in = 0
            self.failing[fighter] = roll_aloud(table, D10, fighter, "minutes to live") * ROUNDS_A_MINUTE
        elif is_up and not fighter.rules.dying_fighters_act:
            put_down(self.fight, table, fighter, told.COLLAPSES)

    def end_round(self, table: Table, fighter: Fighter) -> None:
        if not self.failing[fighter]:
            return
        if fighter.status == DEAD:
            self._stop_failing(fighter)
        elif not self._psyche(fighter).rank:
            self._linger(table, fighter)
        elif self.failing[fighter] > 1:
            self.failing[fighter] -= 1
        else:
            self._lose_rank(table, fighter)

    def _linger(self, table: Table, fighter: Fighter) -> None:
        """After the fight, and a round for those present to give aid, the minutes pass at once."""
        self.failing[fighter] -= 1
        rounds, killer = self.failing[fighter], self.fight.fighters[self.failing_by[fighter]]
        if rounds and not self.fight.is_aftermath():
            return
        self._stop_failing(fighter)
        prompt = f"do medics or a telepath arrive within {counted(rounds, 'round')}?"
        if (
            rounds
            and table.listening
            and Asker(table, fighter, for_gm=True).confirm("rescue", prompt, False, False)
        ):
            tell(table, fighter, IS_RESCUED)
        else:
            die(self.fight, table, fighter, killer)

    def _stop_failing(self, fighter: Fighter) -> None:
        self.fight.dying -= 1
        self.failing[fighter] = self.failing_by[fighter] = 0

    def can_aid(self, helper: Fighter, patient: Fighter) -> bool:
        return self.failing[patient] > 0 and patient.status != DEAD and self._healers[helper.index]

    def aid(self, table: Table, helper: Fighter, patient: Fighter) -> None:
        self._stop_failing(patient)
        tell(table, helper, IS_TREATED, patient.name, rule=self)

    def stabilize(self, fighter: Fighter) -> None:
        if self.failing[fighter]:
            self._stop_failing(fighter)

    def rest(self, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
        if fighter.status == DEAD:
            return
        healed, self.ranks_lost[fighter], self.mending[fighter] = mend(
            fighter.character.psyche, self.ranks_lost[fighter], self.mending[fighter], hours, under_care
        )
        self.damage[fighter] = max(self.damage[fighter] - healed, 0)
        is_comatose = self.ranks_lost[fighter] > 0 and not self._psyche(fighter).rank
        if fighter.status == STANDING and (
            is_comatose or (self.damage[fighter] > 0 and not self.left(fighter))
        ):
            self.fight.set_status(fighter, DOWN)

    def conditions(self, fighter: Fighter) -> list[str]:
        full, lost = full_mental_health(fighter.character.psyche.rank), self.ranks_lost[fighter]
        notes = {
            f"Mental Health {self.left(fighter)} of {full}": self.damage[fighter] > 0,
            "mind failing": self.failing[fighter] > 0,
            f"{counted(lost, 'Psyche rank')} lost": lost > 0,
        }
        return [note for note in notes if notes[note]]

    def numbers(self, fighter: Fighter) -> dict[str, int]:
        psyche = fighter.character.psyche.rank
        return {self.damage.name: full_mental_health(psyche), self.ranks_lost.name: psyche}

    def card_notes(self, fighter: Fighter) -> list[str]:
        return [f"You have {full_mental_health(fighter.character.psyche.rank)}."]
