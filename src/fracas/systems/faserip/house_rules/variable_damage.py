from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.dice import summed
from fracas.core.engine.table import Table, roll_aloud
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.tables.columns import RED, Column, Thresholds, next_box

THREE_D6: Final = summed(3, 6)
THREE_D10: Final = summed(3, 10)
NEXT_BOX: Final = vec[i64]([next_box(face) for face in range(102)])


@final
class VariableDamage(FaseripRule):
    id: ClassVar[str] = "variable-damage"
    name: ClassVar[str] = "Variable Damage"
    summary: ClassVar[str] = (
        "How well you roll sets how hard you hit. The lowest green box deals {graze-percent}% of the damage "
        "and the next {light-hit-percent}%. Red adds 3d6, or 3d10 on a 100."
    )
    reading: ClassVar[str] = (
        "The boxes are the printed rows of the column rolled on. Round down, before armor. A 100 counts if "
        "it was rolled or bought with Karma, and is still red."
    )
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "graze-percent", "The share of damage dealt by the lowest green box.", 50, range(101), "author"
        ),
        Setting(
            "light-hit-percent", "The share of damage dealt by the next green box.", 75, range(101), "author"
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.graze_percent: Final[i64] = int(rulings["graze-percent"])
        self.light_hit_percent: Final[i64] = int(rulings["light-hit-percent"])

    def attack_bands(self, thresholds: Thresholds) -> list[int]:
        light_hit = next_box(thresholds[0])
        return [light_hit, next_box(light_hit), 100]

    def change_damage(self, blow: Blow, table: Table) -> None:
        if blow.color == RED:
            is_perfect = blow.is_perfect()
            extra = roll_aloud(table, THREE_D10 if is_perfect else THREE_D6, blow.attacker, "extra damage")
            blow.change_damage(blow.damage + extra, "with 3d10" if is_perfect else "with 3d6", self)
            return
        column = blow.attacker.rules.columns[blow.column]
        light_hit = NEXT_BOX[column.green]
        # An Autohit on a white roll is in no green box, and deals ordinary damage.
        if column.green <= blow.face < min(NEXT_BOX[light_hit], column.yellow):
            if blow.face < light_hit:
                blow.change_damage(blow.damage * self.graze_percent // 100, "as a graze", self)
            else:
                blow.change_damage(blow.damage * self.light_hit_percent // 100, "as a light hit", self)

    def column_note(self, column: Column) -> str:
        light_hit = NEXT_BOX[column.green]
        return f"graze to {light_hit - 1}, light to {min(NEXT_BOX[light_hit], column.yellow) - 1}"
