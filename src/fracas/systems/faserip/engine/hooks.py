"""The stages at which a house rule can change FASERIP."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.columns import Thresholds

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.blow import Blow


@mypyc_attr(allow_interpreted_subclasses=True)
class FaseripRule(HouseRule):
    """Override the hooks that the rule needs. A rule keeps no state of its own between calls."""

    def attack_bands(self, thresholds: Thresholds) -> list[int]:
        """Faces at which `blow.face` must start a new band on this column, beside those of the colors."""
        return []

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        """Before the attack roll: `shifts.add(columns, self)`."""

    def change_damage(self, blow: Blow, table: Table) -> None:
        """After a hit and before any protection: `blow.change_damage(amount, why)`."""
