from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import action_shifts, color_rolled, read_result
from fracas.systems.faserip.engine.harm.damage import usual_armor, usual_field
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import defends_with
from fracas.systems.faserip.engine.tables.attack_types import BLUNT, FORCE, THROWING_BLUNT
from fracas.systems.faserip.engine.tables.columns import GREEN, IMPOSSIBLE, Color, color_needed
from fracas.systems.faserip.engine.tables.ranks import Ability
from fracas.systems.faserip.engine.tables.results import HIT, KILL, SLAM, STUN, SUCCESS, pass_or_fail

ROLLING: Final = pass_or_fail("roll with the blow")
LESSENS: Final = Happening("lessens the result", "{fighter} takes it as a {thing}.")


@final
class RollWithTheBlow(FaseripRule):
    id: ClassVar[str] = "roll-with-the-blow"
    name: ClassVar[str] = "Roll With the Blow"
    summary: ClassVar[str] = (
        "Once a round, after a blunt, thrown blunt or force attack hits you, roll Fighting against the "
        "attacker's Fighting, or at range Agility against Agility. On a success, green takes off "
        "{green-roll-points} damage, yellow {yellow-roll-points} and red {red-roll-points}. For Slam, Stun "
        "and Kill, the attack also drops by one, two or three colors, but not below green."
    )
    reading: ClassVar[str] = (
        "It is always rolled, and is not your reaction. You must be able to defend, and cannot also roll "
        "with the punch."
    )
    is_defense: ClassVar[bool] = True
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting("green-roll-points", "The damage taken off by green.", 10, range(1001), "author"),
        Setting("yellow-roll-points", "The damage taken off by yellow.", 20, range(1001), "author"),
        Setting("red-roll-points", "The damage taken off by red.", 40, range(1001), "author"),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.by_color: Final = vec[i64]([int(rulings[each.id]) for each in self.settings])
        self.used: Final = self.track("rolled_with_a_blow", for_the_round=True, guides_tactics=False)

    def soften_blow(self, table: Table, blow: Blow) -> None:
        target, kind = blow.target, blow.attack.type
        if kind is not BLUNT and kind is not FORCE and kind is not THROWING_BLUNT:
            return
        if self.used[target] or blow.is_rolled_with or blow.blindsides or not target.can_defend():
            return
        mine, theirs = target.character, blow.attacker.character
        ability = mine.fighting if kind.close else mine.agility
        needed = max(
            color_needed(ability.rank, (theirs.fighting if kind.close else theirs.agility).rank), GREEN
        )
        is_felt_now = blow.damage >= max(usual_armor(blow) + blow.block, usual_field(blow))
        if needed != IMPOSSIBLE and defends_with(
            table, blow, self, "roll with {attacker}'s blow of {damage}?", is_felt_now
        ):
            self._roll(table, blow, ability, needed)

    def _roll(self, table: Table, blow: Blow, ability: Ability, needed: Color) -> None:
        target, row = blow.target, ROLLING[needed]
        self.fire()
        self.used[target], blow.is_rolled_with = 1, True
        color = color_rolled(table, target, row, ability, action_shifts(table, target, row), blow)
        if read_result(table, target, row, color) is not SUCCESS:
            return
        blow.change_damage(blow.damage - self.by_color[color - GREEN], "rolled with", self)
        if blow.result is SLAM or blow.result is STUN or blow.result is KILL:
            lesser = target.rules.results_of(blow.type.row)[max(blow.color - color, GREEN)]
            blow.result = lesser if lesser is SLAM or lesser is STUN or lesser is KILL else HIT
            tell(table, target, LESSENS, thing=blow.result.name, rule=self)
