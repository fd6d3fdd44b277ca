"""What winning initiative lets a fighter do for the round."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import wants
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import STANCE, Maneuver
from fracas.systems.faserip.engine.tables.results import Row

TAKES_A_STANCE: Final = Happening("takes a stance", "{fighter} takes a stance for the round.", "action")
WHO_MAY: Final = (
    "It is open to whoever is first in the order, and to all who shared that roll. Nobody can both press and "
    "lay back."
)


class _Stance(FaseripRule):
    reading: ClassVar[str] = WHO_MAY

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        to_hit, to_be_hit = [int(rulings[each.id]) for each in self.settings[:2]]
        self.stance: Final = Maneuver(self.name, to_hit=to_hit, to_be_hit=to_be_hit, family=STANCE)
        self.taken: Final = self.track("took_a_stance", for_the_round=True, guides_tactics=False)
        self.prompt: Final = f"use {self.name} this round?"

    def maneuvers(self) -> list[Maneuver]:
        return [self.stance]

    def after_initiative(self, table: Table) -> None:
        first = self.fight.order.upcoming()
        if first == NOBODY:
            return
        for fighter in self.fight.groups[first]:
            is_open = fighter.can_defend() and not self.taken[fighter]
            if is_open and wants(
                table, fighter, self.name.lower(), self.prompt, fighter.tactics.gains_by(self.stance)
            ):
                self.taken[fighter] = 1
                fighter.stances |= self.stance.bit
                tell(table, fighter, TAKES_A_STANCE, rule=self)


@final
class PressingTheAttack(_Stance):
    id: ClassVar[str] = "pressing-the-attack"
    name: ClassVar[str] = "Pressing the Attack"
    summary: ClassVar[str] = (
        "If you win initiative, you may press for the round: your attacks are at {pressing-to-hit:+}CS, and "
        "attacks on you at {pressing-to-be-hit:+}CS."
    )
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting("pressing-to-hit", "The shift to your attacks.", 1, range(-9, 10), "author"),
        Setting("pressing-to-be-hit", "The shift to attacks on you.", 1, range(-9, 10), "author"),
        Setting(
            "pressing-helps-every-feat",
            "The bonus goes to every FEAT, your defenses and checks too.",
            True,
            source="author",
            otherwise="The bonus goes to your attacks only.",
            in_format_1=False,
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        super().__init__(rulings)
        self.helps_every_feat: Final = bool(rulings["pressing-helps-every-feat"])

    def shift_feat(self, fighter: Fighter, row: Row, shifts: Modifiers) -> None:
        if self.helps_every_feat and fighter.stances & self.stance.bit and row.purpose != "attack":
            shifts.add(self.stance.to_hit, self)


@final
class LayingBack(_Stance):
    id: ClassVar[str] = "laying-back"
    name: ClassVar[str] = "Laying Back"
    summary: ClassVar[str] = (
        "If you win initiative, you may lay back for the round: your attacks are at "
        "{laying-back-to-hit:+}CS, and attacks on you at {laying-back-to-be-hit:+}CS."
    )
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting("laying-back-to-hit", "The shift to your attacks.", -1, range(-9, 10), "author"),
        Setting("laying-back-to-be-hit", "The shift to attacks on you.", -1, range(-9, 10), "author"),
    )
