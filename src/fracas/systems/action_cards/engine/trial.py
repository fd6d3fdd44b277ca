from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import DOWN
from fracas.core.engine.staged import StagedAttack, in_mask, those_that_hold
from fracas.core.engine.table import Table
from fracas.core.engine.trial import AttackQuery, Outcome
from fracas.core.errors import TooBig
from fracas.systems.action_cards.engine.attacks import (
    NO_DEFENSE,
    Blow,
    defenses_against,
    follow_through,
    try_to_hit,
)
from fracas.systems.action_cards.engine.fighter import ALL_OUT_ATTACK, DEFENSES, NO_STANCE
from fracas.systems.action_cards.engine.moves import can_go_all_out, set_up

if TYPE_CHECKING:
    from fracas.systems.action_cards.engine.fight import CardsFight

MANEUVERS: Final = ["none", "aim", "all-out-attack"]
# Each multiplies the paths by about ten.
MOST_REPULLS_COUNTING_CARDS: Final[i64] = 3


@final
class CardsTrial(StagedAttack):
    def __init__(self, fight: CardsFight, query: AttackQuery) -> None:
        super().__init__(fight, query)
        self.fight: Final = fight
        self.attacker: Final = fight.fighters[self.attacker_index]
        self.target: Final = fight.fighters[self.target_index]
        self.attack: Final = self.attacker.attacks[self.attack_number]
        maneuvers = [0, 1, 2] if can_go_all_out(fight, self.attacker) else [0, 1]
        self.maneuver: Final = MANEUVERS[self.choose("maneuver", MANEUVERS, maneuvers, 0)]
        allowed = defenses_against(fight, self.target, self.attack)
        usual = (
            self.target.tactics.defense(self.attacker, self.attack, allowed) if query.defense is None else 0
        )
        self.defense: Final = self.choose("defense", DEFENSES, in_mask(allowed), usual)
        if not self.attacker.reshuffles and self._repulls() > MOST_REPULLS_COUNTING_CARDS:
            raise TooBig(
                f"With decks that are not reshuffled, exact odds allow {MOST_REPULLS_COUNTING_CARDS} repulls "
                'in one attack and its defense. Use reshuffle = "every-pull" for a close answer.'
            )

    def _repulls(self) -> i64:
        """Those that tactics may take, on both sides."""
        self._blow()
        repulls: i64 = 0
        if not self.attacker.tactics.is_plain:
            repulls += self.attacker.attack_repulls(self.attack)
        if self.defense != NO_DEFENSE and not self.target.tactics.is_plain:
            repulls += self.target.defense_repulls(self.defense)
        self.rewind.undo()
        return repulls

    def _blow(self) -> Blow:
        self.attacker.stance = ALL_OUT_ATTACK if self.maneuver == "all-out-attack" else NO_STANCE
        if self.maneuver == "aim":
            set_up(self.attacker, self.fight.aim_benefit)
        blow = Blow(self.attacker, self.target, self.attack)
        blow.defense, blow.bonus = self.defense, self.query.modifier
        return blow

    def attempt(self, table: Table) -> object:
        blow = self._blow()
        # Which cards the attacker has used matters to its damage pull, unless they are shuffled back in.
        self.attacker.pulls_coarsely = self.attacker.reshuffles
        self.target.pulls_coarsely = True
        try_to_hit(self.fight, table, blow)
        self.attacker.pulls_coarsely = self.target.pulls_coarsely = False
        # The pull for damage comes from the cards that the attack has left.
        attempt = (blow.is_wide, blow.is_glorious, self.attacker.cards_left) if blow.hits else None
        self.rewind.undo()
        return attempt

    def conclude(self, table: Table, attempt: object) -> Outcome:
        blow = self._blow()
        if isinstance(attempt, tuple):
            blow.hits = True
            blow.is_wide, blow.is_glorious, self.attacker.cards_left = attempt
        level = follow_through(self.fight, table, blow)
        effects = those_that_hold({"wide_margin": blow.is_wide, "out": self.target.status == DOWN})
        self.rewind.undo()
        return Outcome(blow.hits, level, effects)
