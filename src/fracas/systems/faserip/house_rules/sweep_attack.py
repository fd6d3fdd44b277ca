from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.maneuvers import FOOTWORK, SHIFT_TO_STRIKE_ALL, STRIKE_ALL, Maneuver


def _is_long(attack: Attack) -> bool:
    return attack.sheet.long


@final
class SweepAttack(FaseripRule):
    id: ClassVar[str] = "sweep-attack"
    name: ClassVar[str] = "Sweep Attack"
    summary: ClassVar[str] = (
        "A maneuver for a long weapon, such as a lamp post: strike every foe in your area with one roll, "
        "at {sweep-shift:+}CS."
    )
    reading: ClassVar[str] = "A long edged weapon can sweep too."
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "sweep-shift", "What a long weapon adds to the roll against everyone.", 1, range(10), "author"
        ),
        Setting(
            "sweep-takes-strike-all-shift",
            "The usual -4CS for striking all applies as well.",
            False,
            source="author",
            otherwise="The usual -4CS for striking all does not apply.",
            in_format_1=True,
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        penalty = int(SHIFT_TO_STRIKE_ALL) if rulings["sweep-takes-strike-all-shift"] else 0
        self.shift: Final = int(rulings["sweep-shift"]) + penalty

    def maneuvers(self) -> list[Maneuver]:
        return [Maneuver(self.name, to_hit=self.shift, fits=_is_long, family=FOOTWORK, does=STRIKE_ALL)]
