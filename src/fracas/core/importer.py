"""What a game can add to the reading of characters, and what any reader gives back."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from fracas.core.words import printable

LONGEST_EXCERPT = 200
LONGEST_CITATION = 5000


def excerpt(text: object) -> str:
    # A list's own `str` would spell out the joiners in its names.
    text = json.dumps(text, ensure_ascii=False, default=str) if isinstance(text, list | dict) else str(text)
    words = printable(" ".join(text[: 2 * LONGEST_EXCERPT].split()))
    return f'"{words[:LONGEST_EXCERPT]}{"..." if len(words) > LONGEST_EXCERPT else ""}"'


@dataclass(slots=True)
class Character:
    """A place is words such as "line 3". Every remark starts with one."""

    place: str
    sheet: dict[str, Any] = field(default_factory=dict)
    read_from: dict[str, str] = field(default_factory=dict)
    """For each key, its place and the words there."""
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """With any of these, the character is left out."""
    dispensable: frozenset[str] = frozenset()
    """The keys that it is still read without, if they cannot be read. Only a roster's row has any."""

    def give(self, key: str, value: Any, place: str, words: object) -> None:
        self.sheet[key] = value
        self.read_from[key] = f"{place}: {excerpt(words)}"

    def add(self, key: str, value: Any, place: str, words: object) -> None:
        """One more for a key that holds a list."""
        self.sheet.setdefault(key, []).append(value)
        self.cite(key, place, words)

    def cite(self, key: str, place: str, words: object) -> None:
        before, source = self.read_from.get(key, ""), f"{place}: {excerpt(words)}"
        if not before.endswith(source) and len(before) < LONGEST_CITATION:
            self.read_from[key] = f"{before}; {source}".removeprefix("; ")

    def ignore(self, place: str, words: object, why: str = "") -> None:
        self.ignored.append(f"{place}: {excerpt(words)} {why}".rstrip())

    def cannot_read(self, key: str, place: str, cause: str) -> None:
        if key in self.dispensable:
            self.ignored.append(f"{place}: {cause} The rest is read without it")
        else:
            self.refuse(place, cause)

    def drop(self, key: str, cause: str) -> None:
        self.cannot_read(key, self.place_of(key), cause)
        self.sheet.pop(key, None)
        self.read_from.pop(key, None)

    def place_of(self, key: str) -> str:
        return self.read_from.get(key, self.place).partition(': "')[0]

    def assume(self, place: str, what: str) -> None:
        self.assumed.append(f"{place}: {what}")

    def refuse(self, place: str, cause: str) -> None:
        self.faults.append(f"{place}: {cause}")


@dataclass
class CharactersRead:
    characters: list[Character] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """What belongs to no character."""

    def extend(self, more: CharactersRead) -> None:
        self.characters += more.characters
        self.ignored += more.ignored


class Importer:
    """With nothing added, a game's characters are read from rosters that have its keys as columns."""

    headings: ClassVar[Mapping[str, str]] = {}
    """Other headings for its keys, in lower case."""
    has_stat_blocks: ClassVar[bool] = False

    def stat_blocks(self, text: str, unit: str = "line") -> CharactersRead:
        """Characters in free text. The unit is what a line is called in a place."""
        return CharactersRead()

    def actor(self, data: dict[str, Any], place: str) -> Character | None:
        """A character that a virtual tabletop exported, or None if this is not one."""
        return None

    def read_cells(self, character: Character) -> None:
        """Rereads the cells of a roster's row that hold more than an encounter file would take."""
