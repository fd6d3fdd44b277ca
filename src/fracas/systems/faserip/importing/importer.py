"""FASERIP's ways of reading characters."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from fracas.core.errors import BadInput
from fracas.core.importer import Character, CharactersRead, Importer, excerpt
from fracas.systems.faserip.extensions import FIGHTER_KEYS
from fracas.systems.faserip.importing.attack_words import stated_type, type_by_name
from fracas.systems.faserip.importing.blocks import read_abilities
from fracas.systems.faserip.importing.details import check_health, read_points
from fracas.systems.faserip.importing.foundry import read_actor
from fracas.systems.faserip.importing.labels import ABILITIES, ABILITY_NAMED, NUMBER_NAMED
from fracas.systems.faserip.importing.markup import clean, plain_lines
from fracas.systems.faserip.importing.powers import entries, read_power
from fracas.systems.faserip.importing.stat_blocks import read_stat_blocks
from fracas.systems.faserip.importing.talents import read_talents
from fracas.systems.faserip.importing.values import Value, read_value, value_at


class FaseripImporter(Importer):
    has_stat_blocks = True
    headings: ClassVar[Mapping[str, str]] = {
        **ABILITY_NAMED,
        **NUMBER_NAMED,
        **dict.fromkeys(("armor", "ba", "body resistance", "armor skin", "protection"), "body_armor"),
        **dict.fromkeys(("known powers", "equipment", "gear"), "powers"),
        **{heading: key.name for key in FIGHTER_KEYS for heading in key.headings},
        "skills": "talents",
        "hit points": "health",
    }

    def stat_blocks(self, text: str, unit: str = "line") -> CharactersRead:
        return read_stat_blocks(text, unit)

    def actor(self, data: dict[str, Any], place: str) -> Character | None:
        return read_actor(data, place)

    def read_cells(self, character: Character) -> None:
        sheet, place = character.sheet, character.place
        values = {
            key: (place, _first_form(character, key, str(sheet[key]))) for key in ABILITIES if key in sheet
        }
        read_abilities(character, values)
        if character.faults:
            return
        for key in ("health", "karma"):
            if key in sheet and (rest := read_points(character, key, place, str(sheet.pop(key))).strip()):
                character.ignore(place, rest, f"is a second form after {key}. The first is taken")
        for key in ("body_armor", *(each.name for each in FIGHTER_KEYS if each.holds == "rank")):
            if key in sheet:
                _read_defense(character, key)
        attacks = sheet.pop("attacks", [])
        sheet["attacks"] = [_typed(character, each) for each in attacks if isinstance(each, dict)]
        texts = [(each, True) for each in attacks if isinstance(each, str)] + [
            (_take(character, "powers"), False)
        ]
        for text, is_equipment in texts:
            for entry in (each for line in plain_lines(text) for each in entries(line.text)):
                read_power(character, place, entry, is_equipment)
        for line in plain_lines(_take(character, "talents")):
            read_talents(character, place, line.text)
        if not sheet["attacks"]:
            del sheet["attacks"]
            character.read_from.pop("attacks", None)
        check_health(character)


def _take(character: Character, key: str) -> str:
    character.read_from.pop(key, None)
    cell = character.sheet.pop(key, "")
    return "\n".join(map(str, cell)) if isinstance(cell, list) else str(cell)


def _first_form(character: Character, key: str, written: str) -> Value:
    cell = clean(written)
    found = value_at(cell, cell.startswith("("))
    rest = cell[found[1] :].strip() if found else ""
    if not found or rest[:1] not in ("", "(", "[", "/", "*"):
        return Value(cell)
    if rest:
        character.ignore(character.place, rest, f"is a second form after {key}. The first is taken")
    return found[0]


def _read_defense(character: Character, key: str) -> None:
    cell = str(character.sheet.pop(key))
    if cell.lower() not in ("none", "no", "nil", "false"):
        try:
            number, assumed = read_value(_first_form(character, key, cell))
        except BadInput as error:
            character.drop(key, f"{key}: {error}")
            return
        character.sheet[key] = number
        if assumed:
            character.assume(character.place, assumed)
    else:
        del character.read_from[key]


def _typed(character: Character, attack: dict[str, Any]) -> dict[str, Any]:
    """An attack from columns of its own, where the type may be a code or left out."""
    name, told = str(attack.get("name")), str(attack.get("type", ""))
    if told:
        return attack | {"type": stated_type(told) or told}
    if not (kind := stated_type(name) or type_by_name(name)):
        return attack
    character.assume(character.place, f"{excerpt(name)} is taken for an attack of type {kind}")
    return attack | {"type": kind}
