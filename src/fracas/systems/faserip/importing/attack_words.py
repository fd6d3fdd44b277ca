"""What people call the types of attack and the kinds of damage."""

from __future__ import annotations

import re

from fracas.systems.faserip.extensions import BUILT_IN_TYPES

# The column heads of the Battle Effects Table.
CODES = {
    "ba": "blunt",
    "ea": "edged",
    "s": "shooting",
    "sh": "shooting",
    "te": "throwing-edged",
    "tb": "throwing-blunt",
    "en": "energy",
    "fo": "force",
    "gp": "grappling",
    "gb": "grabbing",
    "ch": "charging",
    "me": "mental",
}
STATED = {
    "throwing-edged": r"throw\w*[ _-]?edged?|edged?[ _-]?throw\w*",
    "throwing-blunt": r"throw\w*[ _-]?blunt|blunt[ _-]?throw\w*",
    "edged": r"edged?|slashing|cutting",
    "blunt": r"blunt|slugfest|bludgeoning",
    "shooting": r"shooting",
    "force": r"(?:energy-)?force(?![ -]?field)|concussi\w+",
    "energy": r"energy",
    "grappling": r"grappling",
    "grabbing": r"grabbing",
    "charging": r"charging",
    "mental": r"mental",
}
_EDGED = r"knife|knives|dagger|axe|blade|spear"
# The first that fits a name is taken.
BY_NAME = {
    **{each.id: each.titles for each in BUILT_IN_TYPES.values() if each.titles},
    "mental": r"(?:mental|mind|psi|psionic|psychic)[ -]?(?:blast|bolt|attack|strike)",
    "throwing-edged": rf"throw\w* (?:{_EDGED}|star)|shuriken|javelin|slashing missile",
    "throwing-blunt": r"boomerang|throw\w* \w+",
    "force": r"(?:force|concussi\w+|kinetic|sonic|air|wind|water|gravity|telekinetic)[ -]?"
    r"(?:blast|bolt|beam|ray|cannon|jet)|repulsor|shock ?wave|(?:sound|sonic) generation",
    "energy": r"blast|bolt|beam|(?<!x-)ray|laser|blaster|flame ?thrower|fireball"
    r"|(?:energy|shocking|corrosive) touch|(?:energy|fire|heat|flame|electric\w*|cold|plasma|radiation) "
    r"(?:generation|emission|projection|breath|vision)",
    "shooting": r"(?:hand|shot|machine|submachine)?gun|pistol|revolver|rifle|(?:cross|long)?bow|smg"
    r"|projectile missile",
    "edged": r"claw|talon|fang|bite|horn|tusk|(?:broad|long|short)?sword|katana|sab(?:er|re)|machete|scythe"
    rf"|{_EDGED}",
    "blunt": r"club|baton|(?:quarter)?staff|(?:sledge|war)?hammer|mace|baseball bat|nightstick|nunchaku"
    r"|crowbar|knuckle",
}
DAMAGE_KINDS = {
    "fire": r"fire\w*|flam\w+|heat",
    "cold": r"cold|ice|frost",
    "electricity": r"electri\w+|lightning",
    "radiation": r"radiation",
    "sonic": r"sonics?|sound",
    "corrosive": r"corrosives?|acids?",
    "toxin": r"toxins?|poisons?",
    "magic": r"magic\w*",
    "mental": r"mental|psionics?",
    "energy": r"energy",
    "force": r"force",
    "blunt": r"blunt",
    "edged": r"edged",
    "shooting": r"shooting|bullets",
}


def _compiled(table: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {key: re.compile(rf"\b(?:{words})s?\b", re.IGNORECASE) for key, words in table.items()}


_STATED, _BY_NAME, _KINDS = _compiled(STATED), _compiled(BY_NAME), _compiled(DAMAGE_KINDS)


def stated_type(text: str) -> str | None:
    """The type that the words name first."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    found = [
        (each.start(), n, key)
        for n, (key, words) in enumerate(_STATED.items())
        if (each := words.search(spaced))
    ]
    return min(found)[2] if found else CODES.get(text.strip().lower())


def type_by_name(name: str) -> str | None:
    return next((key for key, words in _BY_NAME.items() if words.search(name[:100])), None)


def kinds_in(text: str) -> list[str]:
    return [kind for kind, words in _KINDS.items() if words.search(text)]


def is_close(attack_type: str) -> bool:
    return attack_type in BUILT_IN_TYPES and BUILT_IN_TYPES[attack_type].close


def deals_damage(attack_type: str) -> bool:
    return BUILT_IN_TYPES[attack_type].deals_damage


def rank_key(attack_type: str) -> str:
    """The key that a power's own rank goes under."""
    return next(iter(BUILT_IN_TYPES[attack_type].needs), "damage")
