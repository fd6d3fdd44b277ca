"""Which key each column of a roster stands for."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, get_args, get_origin

from pydantic import BaseModel

from fracas.core.importer import Importer
from fracas.core.sheets import BaseFighter

MOST_COLUMNS = 500
LONGEST_HEADING = 60
HEADINGS = {
    **dict.fromkeys(("character", "character name", "fighter", "fighter name", "npc", "npc name"), "name"),
    **dict.fromkeys(("hero name", "villain name", "code name", "codename", "names", "characters"), "name"),
    **dict.fromkeys(("team", "faction"), "side"),
    **dict.fromkeys(("qty", "quantity", "how many"), "count"),
    **dict.fromkeys(("note", "comment", "comments"), "notes"),
    **dict.fromkeys(("weapon", "weapons"), "attacks"),
    "hp": "hit_points",
}
# These are taken for the column of names only if no heading means "name".
LAST_RESORTS = ("hero", "villain", "alias", "who", "creature", "monster", "beast", "real name")
# If one of these cannot be read the character is refused, since dropping it would give a secret away.
SECRETS = ("hidden", "alias")
# "Fighting rank" and "Fighting #" are two halves of one value.
HALF = re.compile(r"(?:^| )(?:rank|ranks|number|num|no|value|val|score|rating|code|die|dice|pool)$")
OF_AN_ATTACK = re.compile(r"(?:attack|weapon)s? (.+)")


class Column(NamedTuple):
    """What one column of a roster holds."""

    heading: str
    key: str = ""
    """Empty for a column that is not understood."""
    attack: int = 0
    """Which attack the key belongs to, from 1, or 0 for a key of the fighter's own."""
    is_half: bool = False
    """It completes the column before it."""
    is_guessed: bool = False


@lru_cache(maxsize=1024)
def plain(heading: str) -> str:
    """A heading without case, accents or punctuation. "BodyArmor" and "Attack2" are two words."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:LONGEST_HEADING])
    bare = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return " ".join(re.findall(r"\d+|[^\W\d_]+", bare.casefold().replace("armour", "armor")))


def part_of(model: type[BaseModel], key: str) -> type[BaseModel] | None:
    """The model of the tables that a key holds, if it holds any."""
    inner = get_args(model.model_fields[key].annotation) if key in model.model_fields else ()
    return next((each for each in inner if isinstance(each, type) and issubclass(each, BaseModel)), None)


def holds(model: type[BaseModel], key: str) -> type | None:
    """The kind of container that a key holds, such as list or dict, if any."""
    return get_origin(model.model_fields[key].annotation)


class Headings:
    """Reads a header row as one game's keys."""

    def __init__(self, model: type[BaseFighter], importer: Importer) -> None:
        fields = model.model_fields
        lists = {plain(key).removesuffix("s"): key for key in fields if holds(model, key) is list}
        known = lists | HEADINGS | dict(importer.headings) | {plain(key): key for key in fields}
        attack = part_of(model, "attacks")
        self.model = model
        self._column = lru_cache(maxsize=1024)(self._read_heading)
        self.keys = {word.replace(" ", ""): key for word, key in known.items() if key in fields}
        self.attack_keys = {plain(key): key for key in (attack.model_fields if attack else ())}
        self.attack_keys |= {word: key for word, key in [("dmg", "damage")] if key in self.attack_keys}
        self.needed = [key for key, each in fields.items() if each.is_required() and key != "side"]
        self.dispensable = frozenset(fields).difference(self.needed, SECRETS)

    def is_header(self, cells: list[str]) -> bool:
        """A header has a name column and most of the required keys, or is plainly a roster without one."""
        keys = {column.key for column in self.columns(cells[:MOST_COLUMNS]) if column.key}
        has_most = len(keys) > 1 and 2 * len(keys.intersection(self.needed)) > len(self.needed)
        return ("name" in keys and has_most) or self._is_plainly_a_roster(keys)

    def _is_plainly_a_roster(self, keys: set[str]) -> bool:
        """Whether it has a side or a count, and every required key except perhaps the name.

        Read as a stat block, such a table would have its sides taken for names, or its counts for ranks.
        """
        has_all_but_names = len(self.needed) > 1 and keys | {"name"} >= set(self.needed)
        return has_all_but_names and not keys.isdisjoint(("side", "count"))

    def has_names(self, cells: list[str]) -> bool:
        return any(
            each.key == "name" and each.heading and not each.attack
            for each in self.columns(cells[:MOST_COLUMNS])
        )

    def columns(self, cells: list[str]) -> list[Column]:
        columns = [self._column(cell) for cell in cells]
        if not any(each.key == "name" and not each.attack for each in columns):
            words = [plain(cell) for cell in cells]
            first_key = next((n for n, each in enumerate(columns) if each.key), 0)
            is_a_roster = self._is_plainly_a_roster({each.key for each in columns})
            before_it = [first_key - 1] if first_key and (is_a_roster or not cells[first_key - 1]) else []
            for place in [*(words.index(word) for word in LAST_RESORTS if word in words), *before_it][:1]:
                columns[place] = Column(cells[place], "name", is_guessed=True)
        for place, each in enumerate(columns[1:], 1):
            before = columns[place - 1]
            is_half = HALF.fullmatch(plain(each.heading)) or each.heading == "#"
            # A heading that is merged over a rank and its number leaves the second one empty.
            is_merged = not each.heading and before.heading and before.key in self.needed
            if not each.key and before.key not in ("", "name") and (is_half or is_merged):
                columns[place] = before._replace(heading=each.heading, is_half=True)
        return self._with_attacks_numbered(columns)

    def _read_heading(self, heading: str) -> Column:
        words = plain(heading)
        number = int(found[0]) if (found := re.search(r"\b\d{1,2}\b", words)) else 1
        unnumbered = " ".join(re.sub(r"\b\d{1,2}\b", "", words).split())
        unbracketed = plain(re.sub(r"[(\[].*", "", heading[:LONGEST_HEADING]))
        for word in (unnumbered, unbracketed):
            if key := self.keys.get(word.replace(" ", "")):
                return Column(heading, key, number if key == "attacks" else 0, heading.endswith("#"))
            named = OF_AN_ATTACK.fullmatch(word)
            if key := self.attack_keys.get(named[1] if named else word.removeprefix("damage ")):
                return Column(heading, "attacks" if key == "name" else key, number)
            if key := self.keys.get(HALF.sub("", word).replace(" ", "")):
                return Column(heading, key, number if key == "attacks" else 0, is_half=True)
        return Column(heading)

    def _with_attacks_numbered(self, columns: list[Column]) -> list[Column]:
        """The columns of an attack may be repeated under the same headings."""
        latest: dict[str, int] = {}
        numbered = []
        for each, following in zip(columns, [*columns[1:], Column("")], strict=True):
            # Far from any attack, "Type" is more likely to say "Mutant".
            is_stray = plain(each.heading) in ("type", "kind") and not (latest or following.attack)
            if each.attack and is_stray and len(self.needed) > 1:
                each = Column(each.heading)
            elif each.attack:
                if each.attack == 1:
                    each = each._replace(attack=max(latest.get(each.key, 0) + (not each.is_half), 1))
                latest[each.key] = each.attack
            numbered.append(each)
        return numbered
