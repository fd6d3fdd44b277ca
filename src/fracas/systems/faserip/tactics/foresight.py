"""What a condition will cost a fighter, found by playing its next turns by the real rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from fracas.core.engine.explorer import Explorer
from fracas.core.engine.participant import NOBODY, REMOVED
from fracas.core.engine.rewind import Rewind
from fracas.systems.faserip.engine.harm.damage import standing_damage
from fracas.systems.faserip.engine.round.declarations import settle_plan
from fracas.systems.faserip.engine.round.turns import act, activate
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER
from fracas.systems.faserip.engine.tables.attack_types import CHARGING
from fracas.systems.faserip.tactics.marks import Marks, marks_of, set_marks

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

# Most fights are settled before a longer stun, hold or condition would end.
MOST_TURNS_THAT_MATTER: Final = 4

# A victim's marks, and the turns for which it is stunned.
Plight = tuple[Marks, int]


@final
class Tally:
    """Means over some rounds: the attacks that the victim makes, and the damage that it deals and takes."""

    def __init__(self) -> None:
        self.attacks = 0.0
        self.dealt = 0.0
        self.taken = 0.0
        # For a single round, the chance of each plight that it can end in.
        self.leads_to: Final[dict[Plight, float]] = {}


@final
class Foresight:
    """Two fighters of the spare fight trade their hardest blows, alone and face to face."""

    def __init__(self, spare: FaseripFight, table: Explorer, attacker: Fighter, victim: Fighter) -> None:
        self._spare: Final = spare
        self._table: Final = table
        self._attacker: Final = attacker
        self._victim: Final = victim
        self._rounds: Final[dict[Plight, Tally]] = {}

    def cost(self, before: Marks, after: Marks) -> tuple[float, float]:
        """The turns' worth of attacks that the victim loses by the change, and the damage that it takes.

        Neither is below 0, or a foe who grows angrier with each wound would never be worth hurting.
        """
        spare, attacker, victim = self._spare, self._attacker, self._victim
        start = spare.snapshot()
        for each in spare.fighters:
            if each is not attacker and each is not victim:
                each.status = REMOVED
        spare.muster()
        attacker.spot = victim.spot = attacker.away = victim.away = 0
        usual = self._round((tuple([0] * len(before)), 0))
        without, within = self._ahead(before), self._ahead(after)
        spare.restore(start)
        turns = (
            (without.dealt - within.dealt) / usual.dealt if usual.dealt else without.attacks - within.attacks
        )
        return max(turns, 0.0), max(within.taken - without.taken, 0.0)

    def _ahead(self, marks: Marks) -> Tally:
        total, chances = Tally(), {(marks, 0): 1.0}
        for _turn in range(MOST_TURNS_THAT_MATTER):
            later: dict[Plight, float] = {}
            for plight, chance in chances.items():
                one = self._round(plight)
                total.attacks += chance * one.attacks
                total.dealt += chance * one.dealt
                total.taken += chance * one.taken
                for following, share in one.leads_to.items():
                    later[following] = later.get(following, 0.0) + chance * share
            chances = later
        return total

    def _round(self, plight: Plight) -> Tally:
        """The two turns are played apart, so that their paths add and do not multiply."""
        if plight in self._rounds:
            return self._rounds[plight]
        attacker, victim, table = self._attacker, self._victim, self._table
        tally = self._rounds[plight] = Tally()
        set_marks(victim, plight[0])
        victim.stunned_turns = plight[1]
        rewind, mine, theirs = Rewind(self._spare, [attacker, victim]), attacker.health, victim.health
        while table.next_path():
            attacks = victim.attacks_made
            self._take_turn(victim, attacker)
            for rule in victim.rules.end_round:
                rule.end_round(table, victim)
            victim.end_round()
            chance, following = table.ways / table.out_of, (marks_of(victim), int(victim.stunned_turns))
            tally.attacks += chance * float(victim.attacks_made - attacks)
            tally.dealt += chance * float(mine - attacker.health)
            tally.taken += chance * float(theirs - victim.health)
            tally.leads_to[following] = tally.leads_to.get(following, 0.0) + chance
            rewind.undo()
        while table.next_path():
            self._take_turn(attacker, victim)
            tally.taken += table.ways / table.out_of * float(theirs - victim.health)
            rewind.undo()
        return tally

    def _take_turn(self, fighter: Fighter, foe: Fighter) -> None:
        spare, table = self._spare, self._table
        blows = [
            each
            for each in fighter.attacks
            if each.type.deals_damage and each.type is not CHARGING and not each.is_area
        ]
        fighter.plan.strike(
            max(blows, key=lambda each: standing_damage(fighter, each)), foe.index, NO_MANEUVER
        )
        settle_plan(spare, table, fighter)
        activate(spare, table, fighter)
        while spare.active != NOBODY:
            act(spare, table)
