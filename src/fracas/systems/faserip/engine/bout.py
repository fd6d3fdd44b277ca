"""One attack staged on its own, for odds and for tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.rewind import Rewind
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.actions import fastball
from fracas.systems.faserip.engine.attack_types import CHARGING, NO_MANEUVER
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.defenses import NO_REACTION, dodge, react
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.strikes import announce, resolve

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight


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
        self.maneuver: i64 = NO_MANEUVER
        self.distance: i64 = 0
        self.shift: i64 = 0
        self.dodges = False
        self.reaction: i64 = NO_REACTION
        self._rewind: Final = Rewind(
            fight, [attacker, target] if thrower is None else [attacker, target, thrower]
        )

    def blow(self, explained: bool) -> Blow:
        if self.thrower is None:
            blow = Blow(self.attacker, self.target, self.attack, explained)
        else:
            blow = fastball(self.thrower, self.attacker, self.target, self.attack, explained)
        blow.maneuver, blow.distance, blow.supposed_shift = self.maneuver, self.distance, self.shift
        blow.run = self.distance if blow.type is CHARGING else 0
        return blow

    def play(self, table: Table) -> Blow:
        blow = self.blow(table.listening)
        if self.dodges:
            dodge(table, self.target)
        announce(table, blow)
        if self.reaction != NO_REACTION:
            react(table, blow, self.reaction)
        resolve(self.fight, table, blow)
        return blow

    def undo(self) -> None:
        self._rewind.undo()
