"""What a sheet fixes for the whole fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.systems.faserip.engine.tables.initiative_dice import initiative_roll
from fracas.systems.faserip.engine.tables.ranks import Ability, rank_of
from fracas.systems.faserip.engine.tables.talents import (
    FIRST_AID,
    MARTIAL_ARTS_D,
    MARTIAL_ARTS_E,
    TALENTS,
    WEAPONS_SPECIALIST,
    helping,
)

if TYPE_CHECKING:
    from fracas.systems.faserip.sheet import FighterSheet


@final
class Character:
    """A sheet's numbers as the engine reads them. Six thugs are six fighters who share one character."""

    def __init__(self, number: i64, sheet: FighterSheet, by_sides: bool, is_hero: bool) -> None:
        talents = [TALENTS[name] for name in sheet.known_talents()]
        self.number: Final = number
        self.sheet: Final = sheet
        self.fighting: Final = Ability("Fighting", sheet.fighting)
        self.agility: Final = Ability("Agility", sheet.agility)
        self.strength: Final = Ability("Strength", sheet.strength)
        self.endurance: Final = Ability("Endurance", sheet.endurance)
        self.psyche: Final = Ability("Psyche", sheet.psyche)
        self.intuition: Final[i64] = sheet.intuition
        self.full_health: Final[i64] = sheet.full_health()
        self.body_armor: Final[i64] = sheet.body_armor
        self.armor_rank: Final = rank_of(sheet.body_armor)
        self.speed: Final[i64] = -1 if sheet.speed is None else sheet.speed
        self.weight_rank: Final = rank_of(sheet.strength_to_lift)
        self.is_hero: Final[bool] = is_hero
        self.talents: Final = talents
        self.dodge_talents: Final = helping(talents, ["dodge"])
        self.evade_talents: Final = helping(talents, ["evade"])
        self.catch_talents: Final = helping(talents, ["catch"])
        self.escape_talents: Final = helping(talents, ["escape"])
        self.studies_foes: Final = MARTIAL_ARTS_D in talents
        self.has_first_aid: Final = FIRST_AID in talents
        self.may_be_quick: Final = MARTIAL_ARTS_E in talents or WEAPONS_SPECIALIST in talents
        self.initiative: Final = initiative_roll(sheet.intuition, 0, by_sides)
        self.quick_initiative: Final = initiative_roll(sheet.intuition, int(self.may_be_quick), by_sides)
