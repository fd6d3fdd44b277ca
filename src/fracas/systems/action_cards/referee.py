"""What a GM can do to an Action Cards fight."""

from __future__ import annotations

from collections.abc import Sequence

from fracas.core.engine.participant import DOWN, Participant
from fracas.core.engine.table import Table, tell
from fracas.core.errors import BadInput
from fracas.core.events import FAILS, PASSES
from fracas.core.referee import Gauge, Number, Referee, kind_of_damage
from fracas.core.short_names import meant
from fracas.systems.action_cards.engine.cards import OK
from fracas.systems.action_cards.engine.fight import CardsFight
from fracas.systems.action_cards.engine.fighter import DEATHS_DOOR, Fighter
from fracas.systems.action_cards.engine.wounds import HURT, lose_ability, wound
from fracas.systems.action_cards.events import AREAS, LADDER
from fracas.systems.action_cards.own_rules import CARDS


class CardsReferee(Referee):
    rolls = {"attack": ("attack",), "defense": CARDS.rolls["defense"], "damage": ("damage",), **CARDS.rolls}
    everyday = ("unhurt",)
    fight: CardsFight

    def _own(self, fighter: Participant) -> Fighter:
        return self.fight.fighters[fighter.index]

    def gauges(self, fighter: Participant) -> list[Gauge]:
        me = self._own(fighter)
        return [Gauge("Wounds to spare", 0 if me.status == DOWN else me.vigor(), me.vigor() + me.wounds)]

    def numbers(self, fighter: Participant) -> dict[str, Number]:
        return super().numbers(fighter) | {
            "wounds": Number("wounds", 1 if self._own(fighter).is_mook else DEATHS_DOOR)
        }

    def hurt(self, table: Table, fighter: Participant, amount: int, words: Sequence[str]) -> None:
        """Words that name an ability knock it out in place of the wound. Others are only its kind."""
        me, named = self._own(fighter), " ".join(words)
        if amount > DEATHS_DOOR:
            raise BadInput(f"Damage here is a wound level from 1 to {DEATHS_DOOR}.")
        if not words or kind_of_damage(named, me.abilities) not in me.abilities:
            wound(self.fight, table, me, me, amount)
        elif amount > HURT:
            raise BadInput(f"An ability takes the place of a wound of level 1 or {HURT}, and of no worse.")
        else:
            lose_ability(table, me, me.abilities.index(meant("ability", named, me.abilities)))

    def heal(self, table: Table, fighter: Participant, amount: int) -> None:
        me = self._own(fighter)
        me.wounds = max(me.wounds - amount, 0)
        if me.status == DOWN and amount:
            self.stand(me)

    def check(self, table: Table, fighter: Participant, words: Sequence[str]) -> None:
        area, *needs = [word for word in words if word.lower() not in ("vs", "against", "needs")] or [""]
        area = meant("area", area, AREAS)
        needed = LADDER.index(meant("result", " ".join(needs), LADDER)) if needs else OK
        tell(table, fighter, PASSES if self.fight.passes(table, fighter, area, needed) else FAILS)

    def stabilize(self, fighter: Participant) -> None:
        me = self._own(fighter)
        me.is_dying, me.death_checks_passed, me.death_checks_failed = False, 0, 0

    def leave(self, table: Table, fighter: Participant, status: int) -> None:
        if status != DOWN:
            self.stabilize(fighter)
        super().leave(table, fighter, status)

    def stand(self, fighter: Participant) -> None:
        self.stabilize(fighter)
        super().stand(fighter)

    def give_a_turn(self, fighter: Participant) -> None:
        self._own(fighter).has_acted = False

    def settle(self, table: Table, may_reopen: bool) -> None:
        super().settle(table, may_reopen)
        self.fight.finished = self.fight.finished and not any(me.is_dying for me in self.fight.fighters)

    def end(self, table: Table, winner: str | None) -> None:
        for me in self.fight.fighters:
            self.stabilize(me)
        super().end(table, winner)

    def rest(self, table: Table, hours: int, under_care: bool) -> None:
        self.fight.rest(table, hours, under_care)
