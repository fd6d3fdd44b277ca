"""One power or piece of equipment, as armor, a resistance, an attack, or a note."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from fracas.core.errors import BadInput
from fracas.core.fields import LONGEST_NAME, LONGEST_NOTE, MOST_ATTACKS, MOST_PHRASES
from fracas.core.importer import Character, excerpt
from fracas.core.no_bearing import KEPT
from fracas.core.words import slug
from fracas.systems.faserip.engine.state.sheet_keys import ADJECTIVES
from fracas.systems.faserip.extensions import FIGHTER_KEYS
from fracas.systems.faserip.importing.attack_words import (
    deals_damage,
    is_close,
    kinds_in,
    rank_key,
    stated_type,
    type_by_name,
)
from fracas.systems.faserip.importing.labels import pattern
from fracas.systems.faserip.importing.values import Mention, mentions, read_value
from fracas.systems.faserip.sheet import AttackSheet

LONGEST_TITLE = 60
LONGEST_READ = 4000
MOST_RANKS = 30
_SKIN = r"(?:skin|hide|plat(?:es?|ing)|scales|shell|carapace|exoskeleton)"
DEFENSES = {
    "body_armor": rf"{ADJECTIVES}(?:body[ _-]?)?armou?r|body resistance|(?:true )?invulnerability|ba"
    rf"|armou?r(?:ed)?[ -](?:{_SKIN}|suit|body|costume)|(?:flak|kevlar|bullet-?proof)(?: \w+)?"
    rf"|(?:tough|thick|dense|hard|rock|stone|steel|iron)\w{{0,4}} {_SKIN}"
    r"|physical resistance|resistance to (?:physical \w+|injury)",
    **{key.name: key.titles for key in FIGHTER_KEYS if key.titles and key.holds == "rank"},
}
DEFENSE = pattern("|".join(f"(?P<{key}>{words})" for key, words in DEFENSES.items()))
BY_KIND = {
    key.name: pattern(key.titles) for key in FIGHTER_KEYS if key.titles and key.holds == "ranks by kind"
}
TITLE_END = pattern(r"[:=(\[\t]| - |- |--|\.{2,}|  ")
SEPARATOR = pattern(r"\([^()]*\)|\[[^\[\]]*\]|(?P<here>[,;] ?(?:and )?)")
DETAIL = pattern(r"(?:range|damage|material|type|vs|rank|physical)\b.*")
NOTHING = pattern(r"(?:none|no known powers|n/?a|nil|(?:power\W+)?rank(?:\t.*)?)\W*")
GIVES = pattern(r"\b(?:provid|giv|grant|offer|afford|act(?:s|ing)? as|serv)")
GENERAL = pattern(r"physical|all\b|blunt|edged|shooting|^(?:attacks?|damage)$|harm|injury")
NOT_BODILY = pattern(r"\b(?:mental|psi\w*|psychic|magic|emotion\w*|others)\b")
HARMLESS = pattern(r"absor|reflect|resist|immun|heal|protect|detect|sense|force[ -]?field|vulnerab|weakness")
# Just a type and a material, as in "Mallet (blunt, Good material)". A shield may name what it stops.
_TYPE, _MATERIAL = r"(?:throw\w+ )?(?:blunt|edged)(?: weapon)?", r"[\w ()]{1,20} material"
HAND_WEAPON = pattern(rf"\(?(?:{_TYPE}[,;]? {_MATERIAL}|{_MATERIAL}[,;]? {_TYPE})[).]*")
FIRING = pattern(r"\b(?:(?:can|to|may|will) fire|fire[sd])\b")
# A sentence with no title before it may still give a defense.
SENTENCE = pattern(r"(?:s?he|his|her|its?|they|their|the|this|has|[\w'-]+(?:'s| has| can| wears))\s[^:]*$")
NAMES_A_DEFENSE = pattern(r"body armou?r|force[ -]?field")
DENIES = pattern(r"\b(?:no|not|cannot|never|ignor\w+|pierc\w+|penetrat\w+|bypass\w*|targets?|foes?|others)\b")
OF_THE_BODY = pattern(r"\b(?:claw|talon|fang|bite|horn|tusk|tail|quill|spine|stinger|teeth)s?\b")
RANGE = pattern(r"\brange(?: of| is)?\W{0,3}(\d{1,3})\b(?! ?[fmy])|\b(\d{1,3})[ -]areas?\b(?! radius)")
# What may follow a rank, and say what it is the rank of.
PROTECTION = pattern(
    r"\W{0,3}(?:rank |points? (?:of )?)?(?:force[ -]?field|(?:body )?armou?r|(?:physical )?protection)"
)
ELSEWHERE = pattern(r"\W{0,3}(?:\w+ ){0,2}(?:against|vs\.?|versus|from) (?P<what>[^.;,]{1,60})")
AS_PHYSICAL = pattern(r"\)? ?\(?(?:(?:rank|protection|against|vs\.?|versus|from) ){0,3}physical")
AS_MATERIAL = pattern(r"\)? ?(?:rank |strength )?(?:material|m\.?s\b|mat\b)")
AS_DAMAGE = pattern(
    r"\)? ?(?:(?!and|with|material)[\w-]+ ){0,3}(?:damage|dmg|points?|pts)\b"
    r"|\W{0,3}(?:edged|blunt|force(?![ -]?field)|energy|shooting|throw)"
)
AS_SOMETHING_ELSE = pattern(r"\)? ?(?:range|\w*speed|(?:body )?armou?r|protection|agility|accuracy)\b")


@lru_cache(maxsize=256)
def titled(text: str) -> tuple[str, str]:
    """An entry's title, and the words after it. The title ends at a colon, a dash, a bracket or a rank."""
    top = text[: LONGEST_TITLE + 20]
    mark, rank = TITLE_END.search(top), next(mentions(top), None)
    if rank and rank.start == 0 and not mark and _is_known(name := text[rank.end :].strip(") .")):
        return name, top[: rank.end]  # Good Body Armor
    end = mark.start() if mark else len(text)
    # Before a colon, a rank's name is part of the title: "Amazing Grace: Good".
    if rank and not (mark and mark[0] in (":", " - ") and rank.end + 1 < end):
        end = min(end, rank.start)
    return re.sub(r"(?i) (?:of|at|rank)$", "", text[:end].rstrip(" ,.-")), text[end:].lstrip(" \t:=.-")


def _by_kind(title: str) -> tuple[str, str | None] | None:
    """For a title such as "Resistance to Fire": its key, and any kinds that it names."""
    for key, titles in BY_KIND.items():
        if named := titles.fullmatch(title):
            return key, named.groupdict().get("after") or named.groupdict().get("before")
    return None


def _is_known(title: str) -> bool:
    is_short = len(title) < LONGEST_TITLE and len(title.split()) < 6
    return is_short and bool(DEFENSE.fullmatch(title) or _by_kind(title) or type_by_name(title))


def entries(text: str) -> Iterator[str]:
    """Opens out "Body Armor Gd, Flight Ex", but not "Claws: Rm material, Ex damage"."""
    start, is_lower_case = 0, text.islower()
    for found in SEPARATOR.finditer(text):
        if found.start() - start >= LONGEST_TITLE:
            break
        before, after = text[start : found.start()], text[found.end() : found.end() + 80]
        title = titled(re.split(r"[,;]", after)[0])[0] if found["here"] else ""
        is_title = title[:1].isupper() or DEFENSE.fullmatch(title) or (is_lower_case and ":" not in before)
        is_detail = DETAIL.fullmatch(title) or (" " not in title and kinds_in(title))
        if title and is_title and not is_detail and len(before.split()) < 8 and len(title.split()) < 5:
            yield before
            start = found.end()
    yield text[start:]


def is_known_power(text: str) -> bool:
    """Outside a list of powers, only a short title with a rank is taken for one."""
    title, words = titled(text)
    if not (rank := next(mentions(words[:200]), None)):
        return False
    # A name may end in a number: "Gun Runner 2".
    if text == f"{title} {words}" and words.isdecimal() and not rank.value.rank:
        return bool(DEFENSE.fullmatch(title))
    return _is_known(title) or (0 < len(title.split()) < 4 and stated_type(words[:40]) is not None)


def tells_of_a_defense(text: str) -> bool:
    """As in "Her hide gives her Good body armor"."""
    if not (SENTENCE.match(text) and len(text.split()) > 4 and NAMES_A_DEFENSE.search(text)):
        return False
    return not DENIES.search(text) and next(mentions(text), None) is not None


class Power(NamedTuple):
    place: str
    text: str
    title: str
    words: str
    """What follows the title."""
    ranks: list[Mention]

    def followed_by(self, pattern: re.Pattern[str]) -> list[Mention]:
        return [each for each in self.ranks if pattern.match(self.words, each.end)]

    def labelled(self, label: str) -> list[Mention]:
        """As in "damage: Good"."""
        before = re.compile(rf"(?:^|[,;(./] ?)(?:vs\.? )?(?:{label})\W{{0,3}}(?:of |is )?$", re.IGNORECASE)
        return [
            each for each in self.ranks if before.search(self.words[max(each.start - 24, 0) : each.start])
        ]

    def limit_on(self, rank: Mention) -> str:
        """What the rank is good against, where that is not physical attacks."""
        limit = ELSEWHERE.match(self.words, rank.end)
        return limit["what"] if limit and not GENERAL.search(limit["what"].strip()) else ""


def read_power(character: Character, place: str, text: str, is_equipment: bool = False) -> None:
    text = text.strip()
    if not slug(text) or NOTHING.fullmatch(text[:LONGEST_TITLE]):
        return
    title, words = titled(text[:LONGEST_READ])
    if tells_of_a_defense(text[:LONGEST_READ]):
        title, words = "", text[:LONGEST_READ]
    power = Power(place, text, title, words, list(islice(mentions(words), MOST_RANKS)))
    try:
        used = (
            _defense(character, power)
            or _ranks_by_kind(character, power)
            or _attack(character, power, is_equipment)
        )
    except BadInput as error:
        keep_as_note(character, place, text, str(error))
        return
    if not used:
        keep_as_note(character, place, text)
    for other in [each for each in power.ranks if used and each not in used]:
        character.ignore(place, words[other.start : other.end + 30], f"is another rank in {excerpt(title)}")


def keep_as_note(character: Character, place: str, text: str, why: str = "") -> None:
    has_room = len(character.sheet.get("powers", ())) < MOST_PHRASES and slug(text[:LONGEST_NOTE])
    if has_room:
        character.add("powers", " ".join(text.split())[:LONGEST_NOTE], place, text)
    kept = f"{KEPT} a note, and not simulated" if has_room else ""
    character.ignore(place, text, f"{kept}: {why}" if why else kept)


def give_defense(character: Character, key: str, number: int, place: str, text: str) -> None:
    if character.sheet.setdefault(key, number) != number:
        raise BadInput(f"it already has {key} {character.sheet[key]}.")
    character.cite(key, place, text)


def give_by_kind(character: Character, key: str, kind: str, number: int, place: str, text: str) -> None:
    character.sheet.setdefault(key, {}).setdefault(kind, number)
    character.cite(key, place, text)


def give_attack(character: Character, attack: dict[str, Any], place: str, text: str) -> None:
    attacks = character.sheet.get("attacks", [])
    if is_close(str(attack.get("type"))):
        attack.pop("range", None)
    if len(attacks) >= MOST_ATTACKS or any(
        slug(str(each.get("name"))) == slug(attack["name"]) for each in attacks
    ):
        raise BadInput(f"it already has an attack of that name, or {MOST_ATTACKS} attacks.")
    try:
        AttackSheet.model_validate(attack)
    except ValidationError as error:
        raise BadInput(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    character.add("attacks", attack, place, text)


def _number(character: Character, power: Power, mention: Mention) -> int:
    number, assumed = read_value(mention.value)
    if assumed:
        character.assume(power.place, assumed)
    return number


def _defense(character: Character, power: Power) -> list[Mention]:
    """This and the two below return the ranks that they used, or none if the power is not theirs."""
    named = DEFENSE.fullmatch(power.title)
    if named and named.lastgroup:
        key, rank = named.lastgroup, _protection_of(power, named.lastgroup)
    elif not power.title and tells_of_a_defense(power.words):
        key = "body_armor" if re.search(r"(?i)body armou?r", power.words) else "force_field"
        rank = _protection_of(power, key)
    elif given := _protection_given_by(power):
        key, rank = "force_field" if re.search(r"(?i)force[ -]?field", power.words) else "body_armor", given
    else:
        return []
    number = _number(character, power, rank)
    give_defense(character, key, number, power.place, power.text)
    if slug(power.title).replace("armour", "armor") != slug(key) or len(power.words.split()) > 3:
        character.assume(power.place, f"{excerpt(power.text)} is taken for {key} {number}, always in force")
    return [rank]


def _protection_of(power: Power, key: str) -> Mention:
    if not power.ranks:
        raise BadInput("it has no rank.")
    materials = power.followed_by(AS_MATERIAL) + power.labelled("material")
    likeliest_first = (
        power.labelled("physical") + power.followed_by(AS_PHYSICAL) + power.followed_by(PROTECTION)
    )
    for rank in [*likeliest_first, *power.ranks]:
        limit = power.limit_on(rank)
        is_too_narrow = NOT_BODILY.search(f"{power.title} {limit}") or (limit and key == "body_armor")
        if rank not in materials and not is_too_narrow:
            return rank
    raise BadInput("it gives no rank of protection against physical attacks.")


def _protection_given_by(power: Power) -> Mention | None:
    """As in "Battle suit: provides Good protection"."""
    protecting = power.followed_by(PROTECTION)
    is_a_weapon = any(each not in protecting for each in power.followed_by(AS_DAMAGE))
    if is_a_weapon or NOT_BODILY.search(power.title) or re.search(r"(?i)shield|wall|barrier", power.title):
        return None
    given = (each for each in protecting if each.start < 3 or GIVES.search(power.words, 0, each.start))
    meant = (each for each in given if not DENIES.search(f"{power.title} {power.words[: each.start]}"))
    return next((each for each in meant if not power.limit_on(each)), None)


def _ranks_by_kind(character: Character, power: Power) -> list[Mention]:
    if not (named := _by_kind(power.title)) or not power.ranks:
        return []
    key, what = named
    pairs = [(power.ranks[0], what or power.words)]
    if not what and len(power.ranks) > 1:  # Resistances: Fire Rm, Cold Gd
        parts = re.split(r"[,;]", power.words)[:MOST_RANKS]
        pairs = [(rank, part) for part in parts if (rank := next(mentions(part), None))]
    if not pairs or not all(kinds_in(what) for _, what in pairs):
        raise BadInput("Fracas knows no such kind of damage.")
    for rank, what in pairs:
        for kind in kinds_in(what):
            give_by_kind(character, key, kind, _number(character, power, rank), power.place, power.text)
    return power.ranks[: len(pairs)]


def _attack(character: Character, power: Power, is_equipment: bool) -> list[Mention]:
    title, words, told = power.title, power.words, power.labelled("damage|dmg")
    materials = power.labelled("material(?: strength)?|ms")
    materials += [each for each in power.followed_by(AS_MATERIAL) if each not in told]
    taken = materials + power.labelled("range")
    damages = [each for each in told + power.followed_by(AS_DAMAGE) if each not in taken]
    bare = [each for each in power.ranks if each not in taken + power.followed_by(AS_SOMETHING_ELSE)]
    by_name = type_by_name(title)
    if by_name and damages and not deals_damage(by_name):
        by_name = None
    near = words[max(damages[0].start - 20, 0) : damages[0].end + 40] if damages else words[:60]
    is_a_weapon = damages or by_name or HAND_WEAPON.fullmatch(words)
    stated = (stated_type(near) or stated_type(words)) if is_a_weapon else None
    kinds = [each for each in kinds_in(f"{title} {FIRING.sub('', near)}") if not stated_type(each)]
    attack_type = stated or by_name or ("energy" if damages and kinds else None)
    if not attack_type or HARMLESS.search(title) or not slug(title):
        return []
    if (by_name or "").startswith("throwing") and attack_type in ("blunt", "edged"):
        attack_type = f"throwing-{attack_type}"
    used = {
        key: each[0]
        for key, each in ((rank_key(attack_type), damages or bare), ("material", materials))
        if each
    }
    if not used:
        raise BadInput("it has no rank of damage or material.")
    attack: dict[str, Any] = {"name": title[:LONGEST_NAME], "type": attack_type}
    attack |= {key: _number(character, power, each) for key, each in used.items()}
    if reach := RANGE.search(words):
        attack["range"] = int(reach[1] or reach[2])
    if kinds and attack_type in ("energy", "force"):
        attack["kind"] = kinds[0]
    if OF_THE_BODY.search(title) and not is_equipment:
        attack["weapon"] = False
    give_attack(character, attack, power.place, power.text)
    if not stated or not damages or len(words.split()) > 8:
        dealt = f" with damage {attack['damage']}" if "damage" in attack else ""
        character.assume(
            power.place, f"{excerpt(power.text)} is taken for an attack of type {attack_type}{dealt}"
        )
    return list(used.values())
