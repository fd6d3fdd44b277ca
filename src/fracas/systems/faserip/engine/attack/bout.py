"""One attack staged on its own, for odds and for tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.rewind import Rewind
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.defenses import NO_REACTION, dodge, react
from fracas.systems.faserip.engine.attack.strikes import announce, center_on, resolve
from fracas.systems.faserip.engine.round.actions import fastball
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, rolled_as
from fracas.systems.faserip.engine.tables.attack_types import CHARGING

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


@final
class Bout:
    """`play` runs the real rules with these choices made, and `undo` puts the fight back."""

    def __init__(
        self, fight: FaseripFight, attacker: Fighter, target: Fighter, attack: Attack, thrower: Fighter | None
    ) -> None:
        self.fight: Final = fight
        self.attacker: Final = attacker
        self.target: Final = target
        self.attack: Final = attack
        self.thrower: Final = thrower
        self.maneuvers: i64 = NO_MANEUVER
        self.distance: i64 = 0
        self.shift: i64 = 0
        self.dodges = False
        self.reaction: i64 = NO_REACTION
        # The target's stance, and the house rules that it defends with. With None, its tactics choose.
        self.stances: i64 = NO_MANEUVER
        self.defenses: list[str] | None = None
        self._rewind: Final = Rewind(
            fight, [attacker, target] if thrower is None else [attacker, target, thrower]
        )

    def blow(self, explained: bool) -> Blow:
        if self.thrower is None:
            blow = Blow(self.attacker, self.target, self.attack, explained)
            blow.type = rolled_as(self.attack, self.maneuvers)
        else:
            blow = fastball(self.thrower, self.attacker, self.target, self.attack, explained)
        blow.maneuvers, blow.distance, blow.supposed_shift = self.maneuvers, self.distance, self.shift
        blow.run = self.distance if blow.type is CHARGING else 0
        if self.attack.is_area:
            center_on(blow, self.target)
        if self.defenses is not None:
            blow.setup().defenses = self.defenses
        return blow

    def play(self, table: Table, may_be_replaced: bool = False) -> Blow:
        """With `may_be_replaced`, a rule may do something else with the action, as it could in a fight."""
        blow = self.blow(table.listening)
        self.target.stances |= self.stances
        if self.dodges:
            dodge(table, self.target)
        if may_be_replaced:
            for rule in self.fight.rules.replace_attack:
                if rule.replace_attack(table, blow):
                    return blow
        announce(table, blow)
        for rule in self.fight.rules.before_reaction:
            rule.before_reaction(table, blow)
        if self.reaction != NO_REACTION and not blow.is_avoided:
            react(table, blow, self.reaction)
        resolve(self.fight, table, blow)
        return blow

    def undo(self) -> None:
        self._rewind.undo()
