"""The rules in force in one encounter, worked out once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.house_rule import HouseRule, hooked
from fracas.core.settings import Value
from fracas.systems.faserip.engine.columns import Column, Thresholds
from fracas.systems.faserip.engine.hooks import FaseripRule


@final
class Rules:
    def __init__(
        self, table: Sequence[Thresholds], settings: Mapping[str, Value], chosen: Sequence[type[HouseRule]]
    ) -> None:
        house_rules = [rule(settings) for rule in chosen if issubclass(rule, FaseripRule)]
        self.columns: Final = vec[Column](
            [_column(rank, each, _bands(house_rules, each)) for rank, each in enumerate(table)]
        )
        self.shifting_to_hit: Final = vec[FaseripRule](hooked(house_rules, FaseripRule, "shift_to_hit"))
        self.changing_damage: Final = vec[FaseripRule](hooked(house_rules, FaseripRule, "change_damage"))
        self.advantage_shift: Final[i64] = int(settings["advantage-shift"])
        self.dying_fighters_act: Final = bool(settings["dying-fighters-act"])
        self.waking: Final = bool(settings["waking"])
        self.free_retarget: Final = bool(settings["free-retarget"])
        self.recovery_in_fight: Final = bool(settings["recovery-in-fight"])


def _bands(house_rules: list[FaseripRule], thresholds: Thresholds) -> tuple[int, ...]:
    return tuple([face for rule in house_rules for face in rule.attack_bands(thresholds)])


@lru_cache(maxsize=256)
def _column(rank: int, thresholds: Thresholds, bands: tuple[int, ...]) -> Column:
    return Column(rank, thresholds, bands)
