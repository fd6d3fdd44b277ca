from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.participant import DEAD, STANDING
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Value
from fracas.core.words import counted
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import color_rolled, feat, shifts_for
from fracas.systems.faserip.engine.harm.dying import report_endurance
from fracas.systems.faserip.engine.harm.healing import ROUNDS_AN_HOUR
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import defends_with
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.columns import COLORS, GREEN, RED, YELLOW, Color
from fracas.systems.faserip.engine.tables.ranks import LOWEST, rank_of
from fracas.systems.faserip.engine.tables.results import SUCCESS, Row, pass_or_fail

SOAKING: Final = pass_or_fail("soak")
STRAIN: Final = Row("strain", [])
BRACES: Final = Happening(
    "tries to soak", "{fighter} needs {thing} to soak up to {amount} of it.", seen_by="side"
)
TIRES: Final = Happening("tires", "{fighter} loses {amount:rank} of Endurance for a time.")
RALLIES: Final = Happening("rallies", "{fighter} has its Endurance back.", "action")
FREE_POINTS: Final[i64] = 10
LIGHT_STRAIN: Final[i64] = 30
WORST_STRAIN: Final[i64] = 50


def most_soaked(endurance: i64, attack: Color) -> i64:
    return endurance // 4 if attack == RED else endurance // 2 if attack == YELLOW else endurance


def rounds_tired(endurance: i64, has_recovery: bool) -> i64:
    rounds = max((6 - endurance // 10) * ROUNDS_AN_HOUR, ROUNDS_AN_HOUR // 2)
    return rounds // 60 if has_recovery else rounds


@final
class Soak(FaseripRule):
    id: ClassVar[str] = "soak"
    name: ClassVar[str] = "Soak"
    author: ClassVar[str] = "Stormangel"
    summary: ClassVar[str] = (
        "Roll Endurance to shrug off damage that gets through. It needs yellow if the damage is within one "
        "rank of your Endurance, green if it is lower, and red if it is higher. You soak up to your "
        "Endurance number from a green hit, half that from a yellow and a quarter from a red. Soaking 11 to "
        "30 costs a rank of Endurance unless you roll red. 31 to 49 costs three, two on yellow, or none on "
        "red. 50 or more costs three."
    )
    reading: ClassVar[str] = (
        "The ranks return together 6 hours after the last loss, less an hour for each 10 of Endurance, and "
        "never in under half an hour. With the Recovery power, read minutes. Losing them never kills, and "
        "does not slow healing. A squeeze or a throw counts as a green hit, and a rebound cannot be soaked. "
        "Soaking does not spare you a Slam, Stun or Kill check."
    )
    is_defense: ClassVar[bool] = True

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.rounds_left: Final = self.track("rounds_tired", guides_tactics=False)
        self._rounds_tired: Final[list[int]] = []

    def prepare(self) -> None:
        for fighter in self.fight.fighters:
            has_recovery = fighter.character.sheet.has_note("recovery")
            self._rounds_tired.append(rounds_tired(fighter.character.endurance.number, has_recovery))

    def absorb_damage(self, table: Table, blow: Blow) -> None:
        target, endurance = blow.target, blow.target.endurance()
        most = min(
            most_soaked(endurance.number, blow.color if blow.type.deals_damage else GREEN), blow.through
        )
        if not most or target is blow.attacker or target.status != STANDING:
            return
        if not defends_with(table, blow, self, "try to soak {attacker}'s {through} damage?", True):
            return
        lead = rank_of(blow.through) - endurance.rank
        needed = GREEN if lead < -1 else RED if lead > 1 else YELLOW
        tell(table, target, BRACES, thing=COLORS[needed], amount=most, rule=self)
        row = SOAKING[needed]
        if feat(table, target, row, endurance, shifts_for(table, target, row), blow) is SUCCESS:
            points = self._points_to_soak(table, blow, most)
            blow.absorb(points, self)
            self._pay_for(table, blow, points)

    def _points_to_soak(self, table: Table, blow: Blow, most: i64) -> i64:
        """All that is free, and more where that is worth a rank or keeps the fighter up."""
        target = blow.target
        points = most if most <= FREE_POINTS or not target.tactics.takes_options else FREE_POINTS
        if most >= 2 * FREE_POINTS or blow.through - points >= target.health:
            points = max(points, min(most, LIGHT_STRAIN))
        if blow.through - points >= target.health > blow.through - most:
            points = most
        if most <= FREE_POINTS or not table.listening:
            return points
        return Asker(table, target).amount(
            "points soaked", "soak how much? Over 10 may cost Endurance.", 0, most, points
        )

    def _pay_for(self, table: Table, blow: Blow, points: i64) -> None:
        if points <= FREE_POINTS:
            return
        target = blow.target
        ranks: i64 = 3
        if points < WORST_STRAIN:
            color = color_rolled(
                table, target, STRAIN, target.endurance(), shifts_for(table, target, STRAIN), blow
            )
            if color == RED:
                return
            if points <= LIGHT_STRAIN:
                ranks = 1
            elif color == YELLOW:
                ranks = 2
        ranks = min(ranks, target.endurance_rank())
        target.ranks_spent += ranks
        self.rounds_left[target] = self._rounds_tired[target.index]
        tell(table, target, TIRES, amount=ranks, rule=self)
        report_endurance(table, target)

    def end_round(self, table: Table, fighter: Fighter) -> None:
        self._pass_time(table, fighter, 1)

    def rest(self, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
        self._pass_time(table, fighter, hours * ROUNDS_AN_HOUR)

    def _pass_time(self, table: Table, fighter: Fighter, rounds: i64) -> None:
        if fighter.ranks_spent and fighter.status != DEAD:
            self.rounds_left[fighter] = max(self.rounds_left[fighter] - rounds, 0)
            if not self.rounds_left[fighter]:
                fighter.ranks_spent = 0
                tell(table, fighter, RALLIES, rule=self)

    def conditions(self, fighter: Fighter) -> list[str]:
        minutes = counted(-(-self.rounds_left[fighter] // 10), "minute")
        return (
            [f"{counted(fighter.ranks_spent, 'Endurance rank')} down for {minutes}"]
            if fighter.ranks_spent
            else []
        )

    def card_notes(self, fighter: Fighter) -> list[str]:
        endurance = fighter.character.endurance
        green, yellow, red = [most_soaked(endurance.number, color) for color in (GREEN, YELLOW, RED)]
        low, high = LOWEST[max(endurance.rank - 1, 0)], LOWEST[min(endurance.rank + 2, len(LOWEST) - 1)] - 1
        return [
            f"Damage of {low} to {high} needs yellow, less green, and more red.",
            f"You soak up to {green} of a green hit, {yellow} of a yellow and {red} of a red.",
        ]
