from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import FREE, FULL_HOLD, PARTIAL_HOLD
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.ranks import AMAZING, UNEARTHLY, Rank


@final
class AgileCharacters(FaseripRule):
    id: ClassVar[str] = "agile-characters"
    name: ClassVar[str] = "Agile Characters"
    summary: ClassVar[str] = (
        "The very agile are harder to hit: attacks on them are at {amazing-agility-shift:+}CS with Amazing "
        "Agility, {monstrous-agility-shift:+}CS with Monstrous, and {unearthly-agility-shift:+}CS with "
        "Unearthly or more."
    )
    reading: ClassVar[str] = (
        "It works against every physical attack, and is lost while surprised, blindsided, stunned or in a "
        "full hold."
    )
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting("amazing-agility-shift", "The shift to hit Amazing Agility.", -1, range(-9, 1), "author"),
        Setting("monstrous-agility-shift", "The shift to hit Monstrous Agility.", -2, range(-9, 1), "author"),
        Setting(
            "unearthly-agility-shift",
            "The shift to hit Unearthly Agility or more.",
            -3,
            range(-9, 1),
            "author",
        ),
        Setting(
            "agile-in-a-partial-hold",
            "It still works in a partial hold.",
            True,
            otherwise="It is lost in a partial hold too.",
            in_format_1=False,
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.from_amazing: Final = vec[i64]([int(rulings[each.id]) for each in self.settings[:3]])
        self.tightest_hold: Final[i64] = PARTIAL_HOLD if rulings["agile-in-a-partial-hold"] else FREE

    def shift_against(self, agility: Rank) -> i64:
        return self.from_amazing[min(agility, UNEARTHLY) - AMAZING] if agility >= AMAZING else i64(0)

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        target = blow.target
        grip = FULL_HOLD if target.is_bound else target.held
        can_move = target.is_able() and grip <= self.tightest_hold
        if blow.type.physical and can_move and not blow.blindsides:
            shifts.add(self.shift_against(target.character.agility.rank), self)

    def card_notes(self, fighter: Fighter) -> list[str]:
        shift = self.shift_against(fighter.character.agility.rank)
        return [f"Attacks on you are at {shift:+}CS."] if shift else []
