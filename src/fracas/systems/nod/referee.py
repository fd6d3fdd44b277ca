"""What a GM can do to a fight in Nod's system."""

from __future__ import annotations

from collections.abc import Sequence

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import DEAD, DOWN, STANDING, Participant
from fracas.core.engine.table import Table, tell
from fracas.core.errors import BadInput
from fracas.core.events import FAILS, MENDS, PASSES
from fracas.core.purposes import RollWords
from fracas.core.referee import Gauge, Number, Referee, kind_of_damage, target_number
from fracas.core.short_names import meant
from fracas.systems.nod.engine.attacks import hurt
from fracas.systems.nod.engine.fight import NodFight
from fracas.systems.nod.engine.fighter import Fighter
from fracas.systems.nod.own_rules import NOD, ROLLED

MOST_DAMAGE = 1_000_000


class NodReferee(Referee):
    roll_words = RollWords(to_hit=("attack", "grip"))
    rolls = {"attack": ("attack",), "defense": NOD.rolls["defense"], "damage": ("damage",), **NOD.rolls}
    fight: NodFight

    def _own(self, fighter: Participant) -> Fighter:
        return self.fight.fighters[fighter.index]

    def gauges(self, fighter: Participant) -> list[Gauge]:
        me = self._own(fighter)
        return [
            Gauge("Physical", max(me.left(False), 0), me.physical_toughness),
            Gauge("Mental", max(me.left(True), 0), me.mental_toughness),
        ]

    def numbers(self, fighter: Participant) -> dict[str, Number]:
        own = {f"{track}-damage": Number(f"{track}_damage", MOST_DAMAGE) for track in ("physical", "mental")}
        return super().numbers(fighter) | own

    def hurt(self, table: Table, fighter: Participant, amount: int, words: Sequence[str]) -> None:
        """Any kind but mental is physical."""
        tracks = [kind_of_damage(word, ("physical", "mental")) for word in words]
        me = self._own(fighter)
        hurt(self.fight, table, me, me, amount, 0, "mental" in tracks)

    def heal(self, table: Table, fighter: Participant, amount: int) -> None:
        """It comes off each track."""
        me = self._own(fighter)
        me.physical_damage = max(me.physical_damage - amount, 0)
        me.mental_damage = max(me.mental_damage - amount, 0)

    def check(self, table: Table, fighter: Participant, words: Sequence[str]) -> None:
        named, against = target_number(words)
        if len(named) > 2:
            raise BadInput("Name one score, and perhaps a number to beat.")
        total = self.fight.check(table, fighter, meant("score", " ".join(named), ROLLED))
        if against is not None:
            tell(table, fighter, PASSES if total > against else FAILS)

    def stand(self, fighter: Participant) -> None:
        me = self._own(fighter)
        me.physical_damage = min(me.physical_damage, me.physical_toughness - 1)
        me.mental_damage = min(me.mental_damage, me.mental_toughness - 1)
        super().stand(me)

    def admit(self, fighter: Participant, is_new: bool) -> None:
        if fighter.index not in list(self.fight.queue):
            self.fight.queue = vec[i64]([*self.fight.queue, fighter.index])
        super().admit(fighter, is_new)

    def reorder(self, to_come: list[int]) -> None:
        """The queue keeps the new order for later rounds."""
        super().reorder(to_come)
        this_round = [each for part in self.turns() for each in part]
        self.fight.queue = vec[i64](
            this_round + [each for each in self.fight.queue if each not in this_round]
        )

    def rest(self, table: Table, hours: int, under_care: bool) -> None:
        for me in self.fight.fighters:
            if me.status != DEAD and me.physical_damage + me.mental_damage:
                points, me.hours_rested = divmod(
                    me.hours_rested + hours * (1 + under_care), self.fight.hours_to_heal
                )
                self.heal(table, me, points)
                me.hours_rested *= me.physical_damage + me.mental_damage > 0
                if points:
                    tell(table, me, MENDS, thing=me.condition())
            if hours and me.status == DOWN and me.vigor() > 0:
                self.fight.set_status(me, STANDING)
