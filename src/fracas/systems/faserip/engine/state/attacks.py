"""An attack in one character's hands: its damage, its range and the talents that help it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.words import slug
from fracas.systems.faserip.engine.state.character import Character
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.tables.attack_types import (
    BLUNT,
    CHARGING,
    EDGED,
    GRAPPLING,
    SHOOTING,
    THROWING_BLUNT,
    THROWING_EDGED,
    AttackType,
)
from fracas.systems.faserip.engine.tables.ranks import (
    AMAZING,
    LOWEST,
    REMARKABLE,
    UNEARTHLY,
    Ability,
    power_range,
    rank_of,
    throwing_range,
)
from fracas.systems.faserip.engine.tables.results import KILL
from fracas.systems.faserip.engine.tables.talents import MARKSMAN, MARTIAL_ARTS_E, WEAPONS_SPECIALIST, helping

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.rules import Rules
    from fracas.systems.faserip.sheet import AttackSheet

ANY_DISTANCE: Final[i64] = 1_000_000
UNCATCHABLE: Final[i64] = 100


@final
class Attack:
    """Worked out once for each fighter who has it. A `Blow` is one use of it."""

    def __init__(
        self, number: i64, sheet: AttackSheet, wielder: Character, item: Item | None, rules: Rules
    ) -> None:
        attack_type = rules.attack_types[sheet.type]
        uses = _uses(sheet, attack_type, wielder)
        talents = wielder.talents
        reach, easy_range = _ranges(sheet, attack_type, wielder)
        self.number: Final = number
        self.sheet: Final = sheet
        self.name: Final[str] = sheet.name
        self.type: Final = attack_type
        self.ability: Final[Ability] = getattr(wielder, attack_type.ability)
        self.item: Final = item
        self.damage: Final = _damage(sheet, attack_type, wielder)
        self.damage_is_final: Final = sheet.damage is not None
        # The names under which a resistance stops it.
        self.kinds: Final = [slug(sheet.kind or sheet.type), sheet.type]
        self.reach: Final[i64] = reach
        self.material: Final = None if sheet.material is None else Ability("material", sheet.material)
        self.pierces_armor: Final = sheet.piercing in ("armor", "both")
        self.pierces_field: Final = sheet.piercing in ("field", "both")
        self.is_area: Final = sheet.radius is not None
        self.radius: Final[i64] = sheet.radius or 0
        self.can_kill: Final = KILL in list(rules.results_of(attack_type.row))
        self.is_lethal: Final = attack_type.lethal and (
            rules.energy_is_lethal or attack_type is EDGED or attack_type is SHOOTING
        )
        self.can_repeat: Final = attack_type.close or attack_type is SHOOTING or not rules.extra_attacks_only
        # Each area beyond this costs a column.
        self.easy_range: Final[i64] = reach if MARKSMAN in talents and "ranged-weapon" in uses else easy_range
        self.talents: Final = helping(talents, uses)
        self.quickens: Final = (MARTIAL_ARTS_E in talents and attack_type.close and item is None) or (
            WEAPONS_SPECIALIST in talents and "specialty" in uses
        )
        self.agility_to_catch: Final = UNCATCHABLE if self.is_area else _agility_to_catch(attack_type, uses)
        self.can_break: Final = (
            item is not None and sheet.material is not None and (attack_type.close or attack_type.thrown)
        )


def _uses(sheet: AttackSheet, attack_type: AttackType, wielder: Character) -> list[str]:
    """What a talent may know the attack by."""
    weapon = sheet.is_weapon()
    fits = {
        "unarmed": attack_type is BLUNT and not weapon,
        "blunt-weapon": attack_type is BLUNT and weapon,
        "sharp-weapon": attack_type is EDGED and weapon,
        "grapple": attack_type is GRAPPLING,
        "throw": attack_type.thrown,
        "ranged-weapon": weapon and not attack_type.close and not attack_type.thrown,
        "bow": attack_type is SHOOTING and sheet.shoots_arrows(),
        "specialty": slug(sheet.name) == wielder.sheet.specialty(),
    }
    fits["gun"] = fits["ranged-weapon"] and not fits["bow"]
    return [use for use in fits if fits[use]]


def _damage(sheet: AttackSheet, attack_type: AttackType, wielder: Character) -> i64:
    """A charge's is worked out when it lands, unless the sheet names it."""
    strength = wielder.strength
    named, material = sheet.damage, sheet.material
    if material is not None and (attack_type is EDGED or attack_type is THROWING_EDGED):
        return max(named or 0, min(int(strength.number), material))
    if named is not None:
        return named
    if material is not None and attack_type is BLUNT and rank_of(material) > strength.rank:
        return LOWEST[strength.rank + 1]
    if material is not None and (attack_type is BLUNT or attack_type is THROWING_BLUNT):
        return min(int(strength.number), material)
    return 0 if attack_type is CHARGING else strength.number


def _ranges(sheet: AttackSheet, attack_type: AttackType, wielder: Character) -> tuple[i64, i64]:
    """How far the attack can be made, and how far without a penalty."""
    if attack_type.close:
        return 0, 0
    if attack_type.thrown:
        return (throwing_range(wielder.strength.rank) if sheet.range is None else sheet.range), 1
    if attack_type is SHOOTING or sheet.is_weapon():
        return (ANY_DISTANCE if sheet.range is None else sheet.range), 1
    return ANY_DISTANCE, (power_range(rank_of(sheet.rank())) if sheet.range is None else sheet.range)


def _agility_to_catch(attack_type: AttackType, uses: list[str]) -> i64:
    if attack_type is SHOOTING:
        return AMAZING if "bow" in uses else UNEARTHLY
    return REMARKABLE if attack_type.thrown else UNCATCHABLE
