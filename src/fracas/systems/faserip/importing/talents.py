"""Talents in a list or a sentence."""

from __future__ import annotations

import re
from functools import lru_cache

from fracas.core.fields import LONGEST_NOTE, MOST_PHRASES
from fracas.core.importer import Character, excerpt
from fracas.core.no_bearing import KEPT
from fracas.core.words import slug
from fracas.systems.faserip.engine.tables.talents import TALENTS, WEAPONS_SPECIALIST
from fracas.systems.faserip.importing.powers import LONGEST_READ, NOTHING, keep_as_note
from fracas.systems.faserip.sheet import misspelled_talent, one_talent_each, talent_in

OTHER_NAMES = {
    "Marksman": "marksmanship",
    "Guns": "gun|firearms?|handguns",
    "Bows": "bow|archery",
    "Acrobatics": "acrobat",
    "Wrestling": "wrestler",
    "Sharp Weapons": "(?:sharp|edged) weapons?",
    "Blunt Weapons": "blunt weapon",
    "Thrown Weapons": "throw(?:n|ing) weapons?",
    "Weapons Master": "weapons? ?master",
    "First Aid": "first-?aid",
}
NAMED = {
    name: re.compile(rf"\b(?:{name}|{OTHER_NAMES.get(name, name)})\b", re.IGNORECASE)
    for name in TALENTS
    if name != WEAPONS_SPECIALIST.name
}
STYLES = re.compile(
    r"\b(?:martial[ -]arts?|(?-i:MA))[ :(-]{1,3}"
    r"(?:(all\b|[a-e] ?- ?[a-e]\b|(?-i:[A-E]{2,5})\b)|(?=[a-e]\b))",
    re.IGNORECASE,
)
SPECIALTY = re.compile(
    r"weapons? speciali(?:st|[sz]ation)\W{0,3}(?:(?:with|in) (?:the |his |her )?)?([^()]*)", re.I
)
NAME_ALONE = re.compile(
    "|".join(
        [*TALENTS, *OTHER_NAMES.values(), "martial arts(?: [a-e](?:[ &/-]{1,3}[a-e])*)?", "weapon specialist"]
    ),
    re.IGNORECASE,
)
DESCRIPTION = re.compile(r"(?<!arts)(?<!specialist)(?: ?:| - | ?\(?\+\d).*", re.IGNORECASE)


def read_talents(character: Character, place: str, text: str) -> None:
    spelled = STYLES.sub(_styles, text[:LONGEST_READ])
    # "Guns: +1CS with pistols, rifles and so on" is one talent.
    is_described = re.match(r"[^,;(]{1,40}(?<![Aa]rts)(?<!ist)(?::| - )", spelled)
    pieces = one_talent_each([DESCRIPTION.sub("", spelled) if is_described else spelled])
    for piece in (each.strip(" .\t") for each in pieces):
        piece = re.sub(r"(?i)^(?:and|&) ", "", piece)[:LONGEST_NOTE]
        if re.search(r"[^\W_]", piece) and not NOTHING.fullmatch(piece):
            _read_one(character, place, piece)
    if len(text) > LONGEST_READ:
        character.ignore(place, text[LONGEST_READ:])


def is_one_talent(words: str) -> bool:
    """Whether they are the name of a talent that Fracas knows, and nothing more."""
    return bool(NAME_ALONE.fullmatch(words))


def _styles(found: re.Match[str]) -> str:
    """Opens out "MA ABE", "Martial Arts A-C" and "Martial Arts (all)"."""
    letters = (found[1] or "").upper()
    if letters == "ALL" or "-" in letters:
        first, last = ("A", "E") if letters == "ALL" else (letters[0], letters[-1])
        letters = "".join(each for each in "ABCDE" if first <= each <= last)
    return f"Martial Arts {', '.join(letters)}"


@lru_cache(maxsize=1024)
def _talents_in(piece: str) -> tuple[list[str], bool]:
    """Those that it names, and whether that is all that it says."""
    if name := talent_in(DESCRIPTION.sub("", piece))[0]:
        return [name], True
    names = [name for name, words in NAMED.items() if words.search(piece)]
    return names, len(names) == 1 and bool(NAMED[names[0]].fullmatch(piece))


def _read_one(character: Character, place: str, piece: str) -> None:
    if specialty := SPECIALTY.match(piece):
        wanted = slug(specialty[1]).removesuffix("s")
        attacks = [str(each.get("name")) for each in character.sheet.get("attacks", ())]
        if not (
            fitting := [
                name for name in attacks if wanted and wanted in slug(name) and not re.search("[(),;:]", name)
            ]
        ):
            keep_as_note(character, place, piece, "it names none of the attacks.")
            return
        names, is_exact = (
            [f"{WEAPONS_SPECIALIST.name} ({fitting[0]})"],
            slug(fitting[0]) == slug(specialty[1]),
        )
    else:
        names, is_exact = _talents_in(piece)
    if len(character.sheet.get("talents", ())) + len(names) >= MOST_PHRASES:
        character.ignore(place, piece)
    elif names:
        for name in [each for each in names if each not in character.sheet.get("talents", ())]:
            character.add("talents", name, place, piece)
        if not is_exact:
            character.assume(place, f"{excerpt(piece)} is taken for {' and '.join(names)}")
    elif (guess := misspelled_talent(piece)) or one_talent_each([piece]) != [piece]:
        keep_as_note(character, place, piece, f'it is nearly "{guess}".' if guess else "")
    else:
        character.add("talents", piece, place, piece)
        character.ignore(place, piece, f"{KEPT} a talent, and not simulated")
