"""Talents, and the rolls that each one helps."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Talent:
    def __init__(self, name: str, shift: i64, helps: str, with_weapons: bool = False) -> None:
        self.name: Final = name
        self.shift: Final = shift
        self.helps: Final = frozenset(helps.split())
        self.with_weapons: Final = with_weapons


MARTIAL_ARTS_D: Final = Talent("Martial Arts D", 0, "")
MARTIAL_ARTS_E: Final = Talent("Martial Arts E", 0, "")
MARKSMAN: Final = Talent("Marksman", 1, "ranged-weapon", True)
WEAPONS_SPECIALIST: Final = Talent("Weapons Specialist", 2, "specialty", True)
FIRST_AID: Final = Talent("First Aid", 0, "")

TALENTS: Final = {
    talent.name: talent
    for talent in [
        Talent("Martial Arts A", 0, ""),
        Talent("Martial Arts B", 1, "unarmed"),
        Talent("Martial Arts C", 1, "grapple escape dodge"),
        MARTIAL_ARTS_D,
        MARTIAL_ARTS_E,
        Talent("Wrestling", 2, "grapple"),
        Talent("Acrobatics", 1, "dodge evade escape"),
        Talent("Thrown Objects", 1, "throw catch"),
        Talent("Guns", 1, "gun", True),
        Talent("Bows", 1, "bow", True),
        Talent("Blunt Weapons", 1, "blunt-weapon", True),
        Talent("Sharp Weapons", 1, "sharp-weapon", True),
        Talent("Thrown Weapons", 1, "throw", True),
        Talent("Weapons Master", 1, "blunt-weapon sharp-weapon", True),
        MARKSMAN,
        WEAPONS_SPECIALIST,
        FIRST_AID,
    ]
}


def helping(talents: list[Talent], uses: list[str]) -> vec[Talent]:
    """Those that help a roll of these uses. They add up, but only the best weapon talent counts."""
    fitting = [talent for talent in talents if not talent.helps.isdisjoint(uses)]
    with_weapons = sorted([talent for talent in fitting if talent.with_weapons], key=lambda t: -t.shift)
    return vec[Talent](with_weapons[:1] + [talent for talent in fitting if not talent.with_weapons])
