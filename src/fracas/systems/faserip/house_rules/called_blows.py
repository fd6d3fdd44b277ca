"""Maneuvers that trade aim for force, or force for aim."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar, Final, final

from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.maneuvers import Maneuver, deals_damage, is_any_attack

ONLY_ONE: Final = "An attack takes only one critical, devastating or flailing maneuver."


def _on_any_attack(id: str) -> Setting:
    return Setting(
        f"{id}-on-any-attack",
        "A grapple or a grab can take it too. Its shift to damage stays on that hold's squeezes and throw.",
        True,
        source="author",
        otherwise="A grapple or a grab cannot take it.",
        in_format_1=False,
    )


def _fitting(id: str, rulings: Mapping[str, Value]) -> Callable[[Attack], bool]:
    return is_any_attack if rulings[_on_any_attack(id).id] else deals_damage


def _trade(id: str, to_hit: int, to_damage: int) -> tuple[Setting, ...]:
    return (
        Setting(f"{id}-to-hit", "Its shift to hit.", to_hit, range(-9, 10), "author"),
        Setting(f"{id}-to-damage", "Its shift to damage.", to_damage, range(-9, 10), "author"),
        _on_any_attack(id),
    )


class _OneTrade(FaseripRule):
    reading: ClassVar[str] = ONLY_ONE

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        to_hit, to_damage = [int(rulings[each.id]) for each in self.settings[:2]]
        fits = _fitting(self.id, rulings)
        self.maneuver: Final = Maneuver(self.name, to_hit=to_hit, to_damage=to_damage, fits=fits)

    def maneuvers(self) -> list[Maneuver]:
        return [self.maneuver]


@final
class CriticalBlow(_OneTrade):
    id: ClassVar[str] = "critical-blow"
    name: ClassVar[str] = "Critical Blow"
    summary: ClassVar[str] = (
        "A maneuver: go for a weak spot, at {critical-blow-to-hit:+}CS to hit and "
        "{critical-blow-to-damage:+}CS damage."
    )
    settings: ClassVar[tuple[Setting, ...]] = _trade("critical-blow", -2, 1)


@final
class DevastatingBlow(_OneTrade):
    id: ClassVar[str] = "devastating-blow"
    name: ClassVar[str] = "Devastating Blow"
    summary: ClassVar[str] = (
        "A maneuver: put everything into it, at {devastating-blow-to-hit:+}CS to hit and "
        "{devastating-blow-to-damage:+}CS damage."
    )
    settings: ClassVar[tuple[Setting, ...]] = _trade("devastating-blow", -4, 2)


@final
class FlailingAttack(_OneTrade):
    id: ClassVar[str] = "flailing-attack"
    name: ClassVar[str] = "Flailing Attack"
    summary: ClassVar[str] = (
        "A maneuver: make sure of landing something, at {flailing-attack-to-hit:+}CS to hit and "
        "{flailing-attack-to-damage:+}CS damage."
    )
    settings: ClassVar[tuple[Setting, ...]] = _trade("flailing-attack", 1, -2)


@final
class CriticalAttack(FaseripRule):
    id: ClassVar[str] = "critical-attack"
    name: ClassVar[str] = "Critical Attack"
    summary: ClassVar[str] = (
        "A way through armor that you cannot dent: buy up to {critical-attack-most:+}CS damage, at "
        "{critical-attack-cost:+}CS to hit for each."
    )
    reading: ClassVar[str] = ONLY_ONE
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "critical-attack-cost", "The shift to hit for each column of damage.", -2, range(-9, 0), "author"
        ),
        Setting(
            "critical-attack-most", "The most columns of damage that can be bought.", 3, range(1, 7), "author"
        ),
        _on_any_attack("critical-attack"),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.cost: Final = int(rulings["critical-attack-cost"])
        self.most: Final = int(rulings["critical-attack-most"])
        self.fits: Final = _fitting(self.id, rulings)

    def maneuvers(self) -> list[Maneuver]:
        return [
            Maneuver(f"{self.name} {n}", to_hit=n * self.cost, to_damage=n, fits=self.fits)
            for n in range(1, self.most + 1)
        ]
