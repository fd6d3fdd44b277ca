"""The part of a fighter's tactics that games with one measure of harm, and a choice of defense, share."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.fight import Fight
from fracas.core.engine.participant import Participant
from fracas.core.tactics.scout import Scout, ScoutingLookout


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactician:
    """One fighter's choice of target and defense, from what its `Scout` has found."""

    def __init__(self, fight: Fight, me: Participant, scout: Scout) -> None:
        orders = fight.orders[me.sheet_number]
        self.scout: Final = scout
        self.lookout: Final = ScoutingLookout(fight, me, scout)
        self.is_plain: Final[bool] = fight.sheets[me.sheet_number].tactics == "plain"
        self._fight: Final = fight
        self._me: Final = me
        self._flees_below: Final[i64] = orders.vigor_to_flee_below(me.vigor())
        self._maneuvers: Final[dict[str, list[float | None]]] = {}
        known = scout.defenses
        self._ordered_defense: Final[i64] = known.index(orders.defense) if orders.defense else -1

    def target(self) -> i64:
        """A foe in sight, or NOBODY."""
        return self._fight.first_enemy_in_sight(self._me) if self.is_plain else self.lookout.pick()

    def wants_to_flee(self) -> bool:
        return self._flees_below > 0 and self._me.vigor() < self._flees_below

    def is_outmatched(self, foe: Participant, share: float) -> bool:
        """Its blows are under this share of the foe's, and it has a friend to tie the foe up for."""
        theirs = min(self.scout.matchup(foe, self._me).damage, float(self._me.vigor()))
        return (
            self.scout.matchup(self._me, foe).damage < share * theirs and self.lookout.friends_standing() > 1
        )

    def damage_with(self, maneuver: str, foe: Participant, attack: i64) -> float:
        """The mean, against the foe's usual defense."""
        known = self._maneuvers.get(maneuver)
        if known is None:
            known = self._maneuvers[maneuver] = []
        place = attack * len(self._fight.sheets) + foe.sheet_number
        while len(known) <= place:
            known.append(None)
        damage = known[place]
        if damage is None or foe.turn_rules is not None:
            name = self._fight.attack_names(self._me)[0][attack]
            usual = self.scout.matchup(self._me, foe).usual[attack].defense
            worth = self.scout.worth(self._me, foe, name, usual, maneuver)
            damage = known[place] = 0.0 if worth is None else worth.damage
        return damage

    def has_ordered_defense(self, allowed: i64) -> bool:
        return self._ordered_defense >= 0 and allowed >> self._ordered_defense & 1 != 0

    def best_defense(self, attacker: Participant, attack: i64, allowed: i64) -> i64:
        """Of those whose bits are set in `allowed`, which always include the first."""
        if self.has_ordered_defense(allowed):
            return self._ordered_defense
        for worth in self.scout.matchup(attacker, self._me).by_attack[attack]:
            if allowed >> worth.defense & 1:
                return worth.defense
        return 0
