from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.maneuvers import PULL_PUNCH


@final
class CarefulPulledPunch(FaseripRule):
    id: ClassVar[str] = "careful-pulled-punch"
    name: ClassVar[str] = "Careful Pulled Punch"
    summary: ClassVar[str] = "Holding back takes care: a pulled attack is at {pulled-punch-shift:+}CS to hit."
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting("pulled-punch-shift", "The shift to hit when pulling.", -1, range(-9, 1), "author"),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.shift: Final[i64] = int(rulings["pulled-punch-shift"])

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        if blow.maneuvers & PULL_PUNCH:
            shifts.add(self.shift, self)
