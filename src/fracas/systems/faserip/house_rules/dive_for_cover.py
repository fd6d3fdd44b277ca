from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.holds import is_pinned
from fracas.systems.faserip.engine.feats import action_shifts, feat
from fracas.systems.faserip.engine.harm.damage import usual_protection
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import defends_with, picks
from fracas.systems.faserip.engine.round.movement import distance_to, knock_away, other_areas
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.columns import GREEN
from fracas.systems.faserip.engine.tables.results import SUCCESS, pass_or_fail

DIVING: Final = pass_or_fail("dive")
DIVES: Final = Happening("dives", "{fighter} dives {amount:area} to get clear.")
GETS_CLEAR: Final = Happening("gets clear", "{fighter} lands outside the blast.")


@final
class DiveForCover(FaseripRule):
    id: ClassVar[str] = "dive-for-cover"
    name: ClassVar[str] = "Dive for Cover"
    summary: ClassVar[str] = (
        "Before an area attack is rolled, leap clear of it, up to half your speed. Roll Agility, at -1CS for "
        "each area after the first. Any color gets you there, and white leaves you where you were."
    )
    reading: ClassVar[str] = "It uses your reaction."
    is_defense: ClassVar[bool] = True
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "dive-rounds-down",
            "Half of your speed is rounded down.",
            True,
            source="author",
            otherwise="Half of your speed is rounded up.",
            in_format_1=False,
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.rounds_down: Final = bool(rulings["dive-rounds-down"])

    def _longest_dive(self, diver: Fighter) -> i64:
        return diver.speed() >> 1 if self.rounds_down else diver.speed_while_acting()

    def before_reaction(self, table: Table, blow: Blow) -> None:
        diver, fight = blow.target, self.fight
        if not blow.attack.is_area or not diver.reactions or not diver.can_defend() or blow.blindsides:
            return
        spot, trail, away = blow.setup().center
        needed = blow.attack.radius + 1 - distance_to(fight, diver, spot, trail, away)
        if blow.is_avoided or needed > self._longest_dive(diver) or is_pinned(fight, diver):
            return
        would_hurt = not blow.type.physical or blow.attack.damage > usual_protection(blow)
        if defends_with(table, blow, self, "dive clear of {attacker}'s blast?", would_hurt):
            self._dive(table, blow, needed)

    def _dive(self, table: Table, blow: Blow, needed: i64) -> None:
        diver, fight = blow.target, self.fight
        spot = picks(table, diver, "dive to", "dive where?", self._refuges(blow), NOBODY, is_extra=True)
        areas = needed if spot == NOBODY else distance_to(fight, diver, spot, 0, 0)
        diver.reactions -= 1
        tell(table, diver, DIVES, amount=areas, rule=self)
        row = DIVING[GREEN]
        shifts = action_shifts(table, diver, row)
        shifts.add(1 - areas, self)
        if feat(table, diver, row, diver.character.agility, shifts, blow) is SUCCESS:
            blow.is_avoided = True
            knock_away(fight, table, diver, areas)
            if spot != NOBODY:
                diver.spot, diver.trail, diver.away = spot, 0, 0
            tell(table, diver, GETS_CLEAR)

    def _refuges(self, blow: Blow) -> dict[int, str]:
        diver, fight = blow.target, self.fight
        center, _, away = blow.setup().center
        refuges = {int(NOBODY): "just clear"}
        for spot, name in other_areas(fight, diver).items():
            is_clear = fight.ground.distances[center][spot] + away > blow.attack.radius
            if is_clear and distance_to(fight, diver, spot, 0, 0) <= self._longest_dive(diver):
                refuges[spot] = name
        return refuges
