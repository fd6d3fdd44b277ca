"""A fight's entries. They form a tree, since nothing is thrown away by an undo or a correction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from fracas.play.commands.stored import StoredCommand
from fracas.play.history.log import Logged
from fracas.play.stepping.position import Fact, Position, WaitingActions
from fracas.play.stepping.questions import Key
from fracas.play.stepping.stage import EncounterData

ROOT = 0
"""The id of the entry that holds the fight before anything has happened."""
MOVED_ON = "The fight has moved on in another window, so that was not done. Look again."

Revisions = dict[str, dict[str, Any]]
"""By hero, new values for keys of its sheet. None takes a key out."""


@dataclass(frozen=True)
class Entry:
    """One thing that a person said, and all that came of it."""

    id: int
    parent: int
    number: int
    """As people count: 0 for the start, and one more than its parent."""
    text: str
    is_a_command: Annotated[bool, Field(validation_alias=AliasChoices("is_a_command", "is_an_order"))]
    """A correction runs its command again. Any other entry is played again from its facts."""
    asked: Key | None
    facts: tuple[Fact, ...]
    events: tuple[Logged, ...]
    undoes_to: int
    actions: WaitingActions = ()
    revisions: Revisions | None = None
    """What it took over from an earlier fight of its campaign, which had been corrected."""
    command: StoredCommand | None = None
    """Format 1 has only the text."""


class Journal:
    """Kept in memory. A saved fight's has the same methods."""

    name = ""
    """What it is saved as."""

    def __init__(self) -> None:
        self.head = ROOT
        self._entries: list[tuple[Entry, Position]] = []
        self._rosters: dict[str, EncounterData] = {}
        self._redos: dict[int, int] = {}

    def next_id(self) -> int:
        return len(self._entries)

    def entry(self, id: int) -> Entry:
        return self._entries[id][0]

    def position(self, id: int) -> Position:
        return self._entries[id][1]

    def roster(self, id: str) -> EncounterData:
        return self._rosters[id]

    def redo_from(self, id: int) -> int | None:
        return self._redos.get(id)

    def append(self, entries: Sequence[tuple[Entry, Position]], rosters: Mapping[str, EncounterData]) -> None:
        """All of them or none. The last becomes the head."""
        self._redos.pop(self.head, None)
        self._entries += entries
        self._rosters |= rosters
        self.head = entries[-1][0].id

    def move(self, path: Sequence[int], is_an_undo: bool) -> None:
        """Moves the head along the path. Each step of an undo can then be redone."""
        if is_an_undo:
            self._redos |= dict(zip(path, [self.head, *path], strict=False))
        self.head = path[-1]

    def refresh(self) -> None:
        """Finds the head again, if another program may have moved it."""

    def path(self, to: int, most: int | None = None) -> list[Entry]:
        """The entries that lead to this one, oldest first."""
        found: list[Entry] = []
        while to != ROOT and len(found) != most:
            found.append(self.entry(to))
            to = found[-1].parent
        return found[::-1]
