"""All of a stat block but its name and abilities: Health, Karma, and the sections below them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.importer import Character
from fracas.core.no_bearing import KEPT, NOT_USED
from fracas.systems.faserip.importing.labels import ABILITIES, FIELD, NUMBER_NAMED, SECTION, SECTIONS
from fracas.systems.faserip.importing.markup import Line
from fracas.systems.faserip.importing.powers import (
    DEFENSE,
    LONGEST_READ,
    entries,
    is_known_power,
    read_power,
    tells_of_a_defense,
    titled,
)
from fracas.systems.faserip.importing.stacks import NO_HEADER
from fracas.systems.faserip.importing.talents import read_talents
from fracas.systems.faserip.importing.values import RANK, value_at
from fracas.systems.faserip.sheet import MOST_POINTS

# A line this long with no full stop was broken by the width of the page.
WRAPPED = 50
READ = ("powers", "equipment", "talents")
POINTS = re.compile(
    r"[(\[]?(?:\d{1,4}(?: ?\+ ?\d{1,4}){2,3} ?= ?)?"  # The sum may be shown.
    r"(\d{1,3},\d{3}(?!\d)|\d{1,7})(?:\.00?)?(?![.,]?\d)[)\]]?"
)
_INNER = "|".join(SECTIONS[kind] for kind in ("powers", "equipment", "talents", "limits"))
INNER_SECTION = re.compile(rf"(?<=[\s;,.])(?<![^\W\d] )(?=(?:{_INNER}|contacts)[:\t])", re.IGNORECASE)
BEFORE_A_FIELD = re.compile(r"(?:^|[\t,;.(]|  |\d\)?)\W{0,3}$")
SECOND_FORM = re.compile(rf"[(\[/]|\W{{0,4}}(?:{RANK}|\d)", re.IGNORECASE)


class Entry(NamedTuple):
    section: str
    line: Line


def is_game_data(text: str) -> bool:
    section = SECTION.match(text)
    is_listed = section is not None and section.lastgroup in (
        "powers",
        "equipment",
        "talents",
        "stunts",
        "limits",
    )
    is_contacts = section is not None and text.lower().startswith("contact")
    return is_listed or is_contacts or bool(_fields(text)) or is_known_power(text)


def read_details(character: Character, lines: list[Line], unit: str, real_name: str) -> None:
    talents = []
    for section, line in _entries(_without_numbers(character, lines, unit)):
        place = f"{unit} {line.number}"
        is_defense = section not in ("limits", "stunts") and DEFENSE.fullmatch(titled(line.text)[0])
        if section == "talents" and not is_defense:
            talents.append((place, line.text))
        elif not section and tells_of_a_defense(line.text):
            read_power(character, place, line.text)
        elif section in ("powers", "equipment") or (
            (is_defense or not section) and is_known_power(line.text)
        ):
            for entry in entries(line.text):
                read_power(character, place, entry, is_equipment=section == "equipment")
        elif line.text == real_name:
            character.ignore(place, line.text, f"looks like another name, and {NOT_USED}")
        else:
            character.ignore(place, line.text)
    # Last, since a Weapons Specialist names an attack.
    for place, text in talents:
        read_talents(character, place, text)
    check_health(character)


def read_points(character: Character, key: str, place: str, text: str) -> str:
    """Reads Health or Karma, and returns the words after it."""
    if not (found := POINTS.match(text)):
        character.ignore(place, f"{key} {text}", "is no number, so the abilities give it")
        return ""
    number = int(found[1].replace(",", ""))
    if key in character.sheet or not (key == "health") <= number <= MOST_POINTS:
        character.ignore(
            place, f"{key} {found[0]}", "comes second" if key in character.sheet else "is out of range"
        )
    else:
        character.give(key, number, place, found[0])
    return text[found.end() :]


def check_health(character: Character) -> None:
    sheet = character.sheet
    if "health" in sheet and (total := sum(sheet[key] for key in ABILITIES[:4])) != sheet["health"]:
        place = character.place_of("health")
        character.ignored.append(
            f"{place}: Health {sheet['health']} does not add up, since F+A+S+E is {total}. It {KEPT} printed"
        )


def _fields(text: str) -> list[re.Match[str]]:
    """Health, Karma, Resources and Popularity, but not those words in a sentence."""
    found: list[re.Match[str]] = []
    for each in FIELD.finditer(text):
        label, start = each["label"], each.start()
        is_next = bool(found) and start - found[-1].end() < 30
        is_apart = is_next or bool(BEFORE_A_FIELD.search(text[max(start - 8, 0) : start]))
        is_marked = bool(re.search(r"[:=\t]", each["mark"])) and (is_apart or not label.islower())
        has_a_value = bool(value_at(text, each.end() + text.startswith("(", each.end())))
        if (len(label) > 2 or label.isupper() or is_apart) and is_marked + is_apart + has_a_value > 1:
            found.append(each)
    return found


def _without_numbers(character: Character, lines: list[Line], unit: str) -> Iterator[Line]:
    for whole in lines:
        place = f"{unit} {whole.number}"
        if whole.text == NO_HEADER:
            character.assume(place, "the seven ranks have no labels, so they are taken in the order FASERIP")
            continue
        for number, text in enumerate(INNER_SECTION.split(whole.text)):
            line = Line(whole.number, text.strip()) if number else whole._replace(text=text.strip())
            fields = [] if SECTION.match(line.text) else _fields(line.text)
            first = line.text[: fields[0].start()].rstrip(" \t,;(") if fields else line.text
            if line.follows and (form := SECOND_FORM.match(first)) and not is_known_power(first):
                kind = (
                    "a second form"
                    if form[0][-1].isalnum() or re.search(rf"(?i){RANK}|\d", first)
                    else "a remark"
                )
                character.ignore(place, first, f"is {kind} after {line.follows}. The first is taken")
            elif first or not fields:
                yield line._replace(text=first)
            for field, following in zip(fields, [*fields[1:], None], strict=False):
                words = line.text[field.end() : following.start() if following else None].strip(" \t,;.")
                if rest := _read_field(character, place, field, words).strip(" \t,;.)"):
                    yield Line(line.number, rest)


def _read_field(character: Character, place: str, field: re.Match[str], words: str) -> str:
    key = NUMBER_NAMED.get(field["label"].casefold(), "")
    if key in ("health", "karma"):
        rest = read_points(character, key, place, words)
        if rest.lstrip()[:1] not in ("(", "[", "/"):
            return rest
        character.ignore(place, rest, f"is a second form after {key}. The first is taken")
        return ""
    value = value_at(words)
    end = value[1] if value and is_known_power(words[value[1] :].strip(" \t,;.")) else len(words)
    character.ignore(place, field[0] + words[:end], NOT_USED)
    return words[end:]


def _entries(lines: Iterator[Line]) -> list[Entry]:
    """Each line with the section that it is in. Lines that only go on from the last are joined to it."""
    found: list[Entry] = []
    # An aside, such as a power's stunts, ends in the outer section again.
    section, outer, is_inline, last = "", "", False, Line(0, "")
    for line in lines:
        heading = SECTION.match(line.text)
        kind = heading.lastgroup if heading else None
        if line.is_rule or (is_inline and section == "talents" and not line.text):
            section = outer = ""
        elif heading and kind and not (line.is_bullet and section and kind == "other"):
            words = line.text[heading.end() :]
            is_aside = (
                kind == "stunts" or (words and kind == "limits") or line.text.lower().startswith("note")
            )
            outer = outer or section if is_aside else ""
            section, is_inline = "" if kind == "frame" else kind, bool(words)
            if words:
                found.append(Entry(section, line._replace(text=words) if kind in READ else line))
            line = line._replace(text=words)
        elif found and section and _goes_on(last, line, section) and len(found[-1].line.text) < LONGEST_READ:
            joint = ": " if _is_only_a_title(last) and section != "talents" else " "
            found[-1] = Entry(section, found[-1].line._replace(text=found[-1].line.text + joint + line.text))
        elif line.text:
            is_titled = ":" in line.text[:WRAPPED] and not line.is_bullet
            if outer and (is_inline or is_titled):
                section, outer = outer, ""
            elif is_inline and is_titled and section == "talents":
                section = ""
            found.append(Entry(section, line))
        is_awaiting_its_text = (last.is_heading or last.is_bold) and _is_only_a_title(last)
        last = last if is_awaiting_its_text and not (line.text or heading or line.is_rule) else line
    return found


def _is_only_a_title(line: Line) -> bool:
    return len(line.text) < WRAPPED and not titled(line.text)[1]


def _goes_on(last: Line, line: Line, section: str) -> bool:
    if not (last.text and line.text) or line.is_bullet or line.is_heading or line.is_bold or line.follows:
        return False
    title, words = titled(line.text)
    if (words and re.match(r"[^:]{1,40}(?::| - )", line.text)) or DEFENSE.fullmatch(title):
        return False
    is_open, is_long = last.text[-1] not in ".!?)", len(last.text) > WRAPPED
    is_prose = len(line.text.split()) > 4
    if section != "talents" and _is_only_a_title(last):
        return is_prose or not title
    return last.text[-1] == "," or (is_long and (is_open or (is_prose and not tells_of_a_defense(line.text))))
