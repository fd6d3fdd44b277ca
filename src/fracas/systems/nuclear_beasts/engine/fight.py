"""A Nuclear Beasts fight: Reaction order, and whose turn does what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.holds import holder_of, release
from fracas.core.engine.participant import STANDING, Participant
from fracas.core.engine.table import Table, modifiers_for, tell
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.engine.turn_fight import ATTACK, FLEE, TurnFight
from fracas.core.tactics.scout import Scout
from fracas.systems.nuclear_beasts.engine import happenings as told
from fracas.systems.nuclear_beasts.engine.attacks import Blow, escape, strike, wound
from fracas.systems.nuclear_beasts.engine.defenses import DEFENSES, FEND
from fracas.systems.nuclear_beasts.engine.fighter import Fighter
from fracas.systems.nuclear_beasts.engine.moves import ESCAPE, LET_GO, ask_for_move
from fracas.systems.nuclear_beasts.engine.pools import pool
from fracas.systems.nuclear_beasts.engine.tactics import Tactics
from fracas.systems.nuclear_beasts.engine.trial import BeastsTrial

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.sheet import BeastsEncounter

# More than any die, so that the Speed die only ever settles a tie.
TIE_BREAK: Final[i64] = 16


@final
class BeastsFight(TurnFight):
    def __init__(self, encounter: BeastsEncounter) -> None:
        ranges = encounter.range_dice.nearest_first()
        fighters = [Fighter(seat, encounter.fighters[seat.sheet], ranges) for seat in encounter.seats()]
        super().__init__(encounter, vec[Participant](fighters))
        self.fighters: Final = vec[Fighter](fighters)
        self.attacker_wins_ties: Final = bool(encounter.settings["attacker-wins-ties"])
        self.margin_per_wound: Final[i64] = int(encounter.settings["margin-per-wound"])
        self.survival_target: Final[i64] = int(encounter.settings["survival-target"])
        self.no_defense_is_zero: Final[bool] = encounter.settings["no-defense"] == "zero"
        self.no_retreat_penalty: Final[i64] = int(encounter.settings["no-retreat-penalty"])
        self.fend_spends_action: Final = bool(encounter.settings["fend-spends-action"])
        self.hours_to_heal: Final = int(encounter.settings["hours-to-heal"])
        self.risk: Final[i64] = int(encounter.settings["risk"])
        self.order_is_fixed: Final[bool] = encounter.settings["initiative"] == "fixed"
        scout = Scout(self, encounter, DEFENSES, FEND)
        for fighter in fighters:
            fighter.tactics = Tactics(self, fighter, scout)
        self.take_house_rules()

    def set_order(self, table: Table) -> None:
        for fighter in self.fighters:
            if fighter.status == STANDING:
                self.order.enter_scored(fighter.index, self._reaction(table, fighter))
        self.order.arrange(table)

    def _reaction(self, table: Table, fighter: Fighter) -> i64:
        if self.order_is_fixed:
            return -fighter.index
        modifiers = modifiers_for(table, fighter, "initiative")
        return (
            fighter.reaction.roll(table, fighter, "initiative", modifiers)[0] * TIE_BREAK + fighter.speed_die
        )

    def take_turn(self, table: Table, fighter: i64) -> None:
        me, move = self.fighters[fighter], self.move
        if me.has_acted:
            tell(table, me, told.HAS_FENDED)
            return
        me.has_acted = True
        me.tactics.choose(move)
        if table.listening:
            ask_for_move(self, table, me, move)
        if move.action == ATTACK:
            strike(
                self,
                table,
                Blow(me, self.fighters[move.target], me.attacks[move.attack], move.maneuver, self.risk),
            )
        elif move.action == ESCAPE:
            escape(self, table, me, self.fighters[holder_of(self, me)])
        elif move.action == LET_GO:
            release(self, table, me)
        elif move.action == FLEE:
            self.flee(table, me)

    def end_round(self, table: Table) -> bool:
        for fighter in self.fighters:
            fighter.has_acted = False
        return False

    def health_of(self, fighter: Participant) -> tuple[i64, i64]:
        me = self.fighters[fighter.index]
        return me.hit_points, me.full_hit_points

    def passes(self, table: Table, fighter: Participant, score: str, against: i64) -> bool:
        """As with survival, the result must reach the number, and the die must be above the Risk."""
        rolled = pool([getattr(self.sheets[fighter.sheet_number], score)])
        result, dice = rolled.roll(table, fighter, "check", modifiers_for(table, fighter, "check"))
        return result >= against and dice > self.risk

    def harm(self, table: Table, cause: Participant, fighter: Participant, damage: i64) -> None:
        """The damage is in wounds."""
        if fighter.status == STANDING:
            wound(self, table, self.fighters[cause.index], self.fighters[fighter.index], damage)

    def trial(self, query: AttackQuery) -> Trial:
        return self.naming_rules(BeastsTrial(self, query))

    def attack_names(self, fighter: Participant) -> list[list[str]]:
        return [[attack.name for attack in self.fighters[fighter.index].attacks]]
