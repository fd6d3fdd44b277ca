"""Actors from Foundry VTT. Several FASERIP systems share one id, so the keys present decide."""

from __future__ import annotations

from typing import Any

from fracas.core.errors import BadInput
from fracas.core.fields import LONGEST_NAME
from fracas.core.importer import Character, excerpt
from fracas.core.no_bearing import NOT_USED
from fracas.core.words import listed, slug
from fracas.systems.faserip.engine.tables.ranks import NAMES, rank_of
from fracas.systems.faserip.importing.attack_words import kinds_in, rank_key, stated_type, type_by_name
from fracas.systems.faserip.importing.details import check_health, read_points
from fracas.systems.faserip.importing.labels import ABILITIES
from fracas.systems.faserip.importing.markup import clean
from fracas.systems.faserip.importing.powers import (
    give_attack,
    give_by_kind,
    give_defense,
    keep_as_note,
    read_power,
)
from fracas.systems.faserip.importing.talents import read_talents
from fracas.systems.faserip.importing.values import Value, read_value
from fracas.systems.faserip.rank_names import rank_number
from fracas.systems.faserip.sheet import AttackSheet

SIDES = {"hero": "heroes", "villain": "villains"}
DEFENSES = {"body_armor": ("bodyArmor", "isBodyArmor"), "force_field": ("forceField", "isForceField")}
READ = (
    "abilities",
    "attributes",
    "health",
    "karma",
    "resources",
    "defense",
    "powers",
    "talents",
    "resistances",
)

Table = dict[str, Any]


def read_actor(data: Table, place: str) -> Character | None:
    system = _system(data)
    abilities = {slug(key): value for key, value in _table(system.get("abilities")).items()}
    if len(abilities.keys() & set(ABILITIES)) < 3:
        return None
    character = Character(place)
    name = _words(data.get("name"))
    character.give("name", name or "Unnamed", f"{place}, name", name)
    if side := SIDES.get(slug(_words(data.get("type")))):
        character.give("side", side, f"{place}, type", data["type"])
    for ability in (each for each in ABILITIES if each in abilities):
        where = f"{place}, abilities.{ability}"
        try:
            if (number := _rank(character, where, abilities[ability])) is None:
                raise BadInput("it has no rank or number.")
            character.give(ability, number, where, abilities[ability])
        except BadInput as error:
            character.refuse(where, str(error))
    if missing := [ability for ability in ABILITIES if ability not in abilities]:
        character.refuse(place, f"it has no rank for {listed(missing)}.")
    if not character.faults:
        _read_points(character, system)
        _read_defenses(character, system)
        _read_items(character, data, system)
        if unread := [key for key, value in system.items() if key not in READ and value]:
            character.ignore(place, ", ".join(unread), "are not read")
        if effects := [_words(_table(each).get("name")) for each in _list(data.get("effects"))]:
            character.ignore(f"{place}, effects", ", ".join(effects), "are not applied")
    return character


def _table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    """Foundry's forms save a list as a table with numbers for keys."""
    return value if isinstance(value, list) else list(_table(value).values())


def _words(value: object) -> str:
    return clean(str(value)).strip() if isinstance(value, str | int | float) and value is not False else ""


def _system(document: Table) -> Table:
    """Before version 10, Foundry called it "data"."""
    return _table(document.get("system")) or _table(document.get("data"))


def _rank(character: Character, place: str, given: object) -> int | None:
    """A bare rank or number, or a table of both in which the number 0 means the standard one."""
    table = given if isinstance(given, dict) else {"rank": given}
    rank, number = _words(table.get("rank")), _words(table.get("number") or table.get("value") or "")
    if number in ("", "0"):
        return rank_number(rank) if rank else 0 if table.get("value") == 0 else None
    points = rank_number(number)
    try:
        assumed = (
            read_value(Value(rank, rank=rank, trail=str(points))).assumed
            if rank and not rank.isdecimal()
            else ""
        )
    except BadInput:
        assumed = f"{points} is {NAMES[rank_of(points)]}, not {excerpt(rank)}, and the number is used"
    if assumed:
        character.assume(place, assumed)
    return points


def _read_points(character: Character, system: Table) -> None:
    homes = {
        "attributes.": _table(system.get("attributes")),
        "resources.": _table(system.get("resources")),
        "": system,
    }
    for key in ("health", "karma"):
        for path, home in homes.items():
            given, place = home.get(key), f"{character.place}, {path}{key}"
            table = given if isinstance(given, dict) else {"value": given}
            # A fight starts at full Health, but with the Karma that is left.
            number = table.get("max") or table.get("value") if key == "health" else table.get("value")
            if _words(number) and key not in character.sheet:
                read_points(character, key, place, _words(number))
                if key == "health" and table.get("value") not in (number, None):
                    why = f"is its present Health. The maximum is taken, so this {NOT_USED}"
                    character.ignore(place, table["value"], why)
    check_health(character)


def _read_defenses(character: Character, system: Table) -> None:
    given = [
        (key, f"defense.{names[0]}", _table(system.get("defense")).get(names[0]))
        for key, names in DEFENSES.items()
    ]
    given += [("resistances", "resistances", each) for each in _list(system.get("resistances"))]
    for key, path, value in given:
        place = f"{character.place}, {path}"
        try:
            if not (number := _rank(character, place, value)):
                continue
            if key != "resistances":
                give_defense(character, key, number, place, str(value))
            elif kinds := kinds_in(_words(_table(value).get("type"))):
                give_by_kind(character, key, kinds[0], number, place, str(value))
            else:
                character.ignore(place, value)
        except BadInput as error:
            character.ignore(place, value, f"is not read: {error}")


def _read_items(character: Character, data: Table, system: Table) -> None:
    items = [(f"items[{n}]", _table(each)) for n, each in enumerate(_list(data.get("items")))]
    for kind in ("power", "talent"):
        for n, each in enumerate(_list(system.get(f"{kind}s"))):
            table = each if isinstance(each, dict) else {"name": each}
            items.append((f"{kind}s[{n}]", {"name": table.get("name"), "type": kind, "system": table}))
    # Talents come last, since a Weapons Specialist names an attack.
    for path, item in sorted(items, key=lambda each: each[1].get("type") == "talent"):
        place, name, kind = f"{character.place}, {path}", _words(item.get("name")), _words(item.get("type"))
        if kind == "talent" and name:
            specialty = _words(_system(item).get("specialty"))
            read_talents(character, place, f"{name} ({specialty})" if specialty else name)
        elif kind in ("power", "equipment", "weapon", "armor") and slug(name):
            try:
                _read_item(character, place, name[:LONGEST_NAME], _system(item), is_power=kind == "power")
            except BadInput as error:
                keep_as_note(character, place, name, str(error))
        else:
            character.ignore(place, name, f"is an item of type {excerpt(kind)}")


def _read_item(character: Character, place: str, name: str, item: Table, is_power: bool) -> None:
    rank = _rank(character, place, item)
    protection = _rank(character, place, item.get("protection") or None)
    flagged = [key for key, flags in DEFENSES.items() if any(item.get(flag) is True for flag in flags)]
    if item.get("isActive") is False or item.get("equipped") is False:
        character.assume(place, f"{excerpt(name)} is switched off or not carried, but is taken as ready")
    for key in flagged or ["body_armor"] * bool(protection):
        if not (number := protection or rank):
            raise BadInput("it has no rank.")
        give_defense(character, key, number, place, name)
    column = _words(item.get("battleEffectsColumn") or item.get("effectsColumn"))
    damage = _rank(character, place, item.get("damage") or None)
    is_attack = item.get("isAttackPower") is True or damage or (column and "isAttackPower" not in item)
    if is_attack:
        _read_attack(character, place, name, item, column, damage or (rank if is_power else None), is_power)
    elif not (flagged or protection):
        # With no flag set, the name may still tell. Equipment has a rank even when nobody gave it one.
        is_ranked = is_power and rank is not None
        read_power(character, place, f"{name}: {rank}" if is_ranked else name, is_equipment=not is_power)


def _read_attack(
    character: Character, place: str, name: str, item: Table, column: str, damage: int | None, is_power: bool
) -> None:
    told = [column, *(_words(item.get(key)) for key in ("attackType", "damageType", "weaponType"))]
    stated = next(filter(None, map(stated_type, told)), None)
    if not (kind := stated or type_by_name(name)):
        raise BadInput("its type of attack is not given.")
    attack: dict[str, Any] = {"name": name, "type": kind}
    if (source := item.get("damageSource")) in ("strength", "endurance"):
        damage = character.sheet[source]
    elif source == "rank":
        damage = _rank(character, place, item)
    material = (
        item.get("clawMaterialStrength") if is_power else item.get("materialStrength") or item.get("material")
    )
    reach = _words(item.get("range")).partition(" ")[0]
    kinds = [each for each in kinds_in(_words(item.get("damageType"))) if not stated_type(each)]
    attack |= {rank_key(kind): damage} if damage else {}
    extras = {
        "material": _rank(character, place, material or None),
        "range": int(reach) if reach.isdecimal() and len(reach) < 4 else None,
        "kind": next(iter(kinds), None),
    }
    attack |= {key: value for key, value in extras.items() if value}
    if is_power and AttackSheet.model_construct(**attack).is_weapon():
        attack["weapon"] = False
    give_attack(character, attack, place, name)
    if not stated:
        character.assume(place, f"{excerpt(name)} is taken for an attack of type {kind}")
