"""What a GM can do to a Nuclear Beasts fight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fracas.core.engine.participant import DEAD, DOWN, STANDING, Participant
from fracas.core.engine.table import Table, modifiers_for, tell
from fracas.core.engine.trial import AttackQuery
from fracas.core.errors import BadInput
from fracas.core.events import MENDS
from fracas.core.referee import Gauge, Number, Referee, target_number
from fracas.core.short_names import meant
from fracas.systems.nuclear_beasts.engine import happenings as told
from fracas.systems.nuclear_beasts.engine.attacks import wound
from fracas.systems.nuclear_beasts.engine.fight import BeastsFight
from fracas.systems.nuclear_beasts.engine.fighter import RANGES, Fighter
from fracas.systems.nuclear_beasts.engine.pools import UNOPPOSED, Dice, degree_of, pool
from fracas.systems.nuclear_beasts.own_rules import BEASTS

MOST_POOLS = 3


class BeastsReferee(Referee):
    rolls = {"attack": ("attack",), "defense": BEASTS.rolls["defense"], "damage": ("damage",), **BEASTS.rolls}
    fight: BeastsFight

    def _own(self, fighter: Participant) -> Fighter:
        return self.fight.fighters[fighter.index]

    def gauges(self, fighter: Participant) -> list[Gauge]:
        me = self._own(fighter)
        return [Gauge("Hit points", me.hit_points, me.full_hit_points)]

    def numbers(self, fighter: Participant) -> dict[str, Number]:
        return super().numbers(fighter) | dict.fromkeys(("hit-points", "hp"), Number("hit_points", 1000))

    def hurt(self, table: Table, fighter: Participant, amount: int, words: Sequence[str]) -> None:
        """The amount is in wounds, which are alike whatever their kind."""
        me = self._own(fighter)
        wound(self.fight, table, me, me, amount)

    def heal(self, table: Table, fighter: Participant, amount: int) -> None:
        me = self._own(fighter)
        me.hit_points = max(min(me.hit_points + amount, me.full_hit_points), me.hit_points)

    def check(self, table: Table, fighter: Participant, words: Sequence[str]) -> None:
        named, against = target_number(words)
        pools = {
            name: value for name, value in self.fight.sheets[fighter.sheet_number] if isinstance(value, Dice)
        }
        parts = [pools[meant("attribute or skill", word, pools)] for word in named]
        if len(parts) > MOST_POOLS or not any(part.sides for part in parts):
            raise BadInput(f"Name up to {MOST_POOLS} pools, with at least one die among them.")
        result, _ = pool(parts).roll(table, fighter, "check", modifiers_for(table, fighter, "check"))
        margin = result - (UNOPPOSED if against is None else against)
        tell(table, fighter, told.MARGIN, "", degree_of(margin), margin)

    def as_asked(self, attack: AttackQuery, defense: str | None, said: Mapping[str, object]) -> AttackQuery:
        distance = RANGES.index(str(said["distance"])) if "distance" in said else None
        maneuver = str(said["maneuver"]) if "maneuver" in said else None
        return replace(attack, defense=defense, distance=distance, maneuver=maneuver)

    def stand(self, fighter: Participant) -> None:
        me = self._own(fighter)
        me.hit_points = max(me.hit_points, 1)
        super().stand(me)

    def give_a_turn(self, fighter: Participant) -> None:
        self._own(fighter).has_acted = False

    def rest(self, table: Table, hours: int, under_care: bool) -> None:
        for me in self.fight.fighters:
            if me.status != DEAD and me.hit_points < me.full_hit_points:
                points, me.hours_rested = divmod(
                    me.hours_rested + hours * (1 + under_care), self.fight.hours_to_heal
                )
                self.heal(table, me, points)
                me.hours_rested *= me.hit_points < me.full_hit_points
                if points:
                    tell(table, me, MENDS, thing=me.condition())
            if hours and me.status == DOWN and me.vigor() > 0:
                self.fight.set_status(me, STANDING)
