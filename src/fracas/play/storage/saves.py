"""Saved fights: one SQLite file, to which every entry is committed as it is made."""

from __future__ import annotations

import os
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import TypeAdapter

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import BadInput, Stale
from fracas.core.sheets import Encounter
from fracas.core.words import unknown
from fracas.play.history.journal import MOVED_ON, ROOT, Entry, Journal
from fracas.play.live import LiveFight
from fracas.play.stepping.position import Position
from fracas.play.stepping.stage import EncounterData
from fracas.play.storage.database import SECONDS_TO_WAIT, UNREADABLE, Database
from fracas.play.storage.formats import bring_up_to_date, packed, unpacked
from fracas.play.storage.save_names import free_name, saved_name

FILE_NAME = "fracas.sqlite"
ENTRIES_KEPT = 2000
ENTRY, POSITION = TypeAdapter(Entry), TypeAdapter(Position)


def data_folder(given: Path | None = None) -> Path:
    return given or Path(os.environ.get("FRACAS_DATA") or user_data_path("fracas", appauthor=False))


@dataclass(frozen=True)
class SavedFight:
    id: int
    name: str
    title: str
    system: str
    state: str
    """How far it has got, in a few words."""
    played: str
    campaign: str | None
    head: int

    @property
    def is_over(self) -> bool:
        return not self.state.startswith("round")

    @property
    def day(self) -> str:
        """When it was last played, by this computer's clock."""
        try:
            return f"{datetime.fromisoformat(self.played).astimezone():%Y-%m-%d}"
        except (*UNREADABLE, OSError):
            return "date damaged"


class Saves(Database):
    def __init__(
        self,
        folder: Path | None = None,
        own_rules: Sequence[type[HouseRule]] = (),
        seconds_to_wait: float = SECONDS_TO_WAIT,
    ) -> None:
        """A fight with house rules in Python opens only if they are given again here."""
        super().__init__(data_folder(folder) / FILE_NAME, seconds_to_wait)
        self.own_rules = own_rules
        bring_up_to_date(self)

    def fights(self) -> list[SavedFight]:
        """The latest first. A damaged cell may hold any type, and is listed as text all the same."""
        query = (
            "SELECT id, name, title, system, state, played, CAST(campaign AS TEXT), head FROM fights"
            " LEFT JOIN chapters ON chapters.fight = fights.id ORDER BY played DESC, id DESC"
        )
        return [
            SavedFight(id, str(name), str(title), str(system), str(state), str(played), campaign, head)
            for id, name, title, system, state, played, campaign, head in self.rows(query)
        ]

    def named(self, name: str) -> SavedFight | None:
        fights = self.fights()
        spellings = (name, saved_name(name))
        return next((each for spelled in spellings for each in fights if each.name == spelled), None)

    def find(self, name: str) -> SavedFight:
        if (saved := self.named(name)) is None:
            raise BadInput(unknown("saved fight", name, [each.name for each in self.fights()]))
        return saved

    def new_row(self, name: str, title: str, system: str, seed: int) -> SavedJournal:
        free = free_name(name, {each.name for each in self.fights()})
        row = (free, title, system, str(seed), ROOT, "", _now())
        ((id,),) = self.rows("INSERT INTO fights VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id", *row)
        return SavedJournal(self, id, free)

    def start(self, encounter: Encounter, name: str, seed: int | None = None) -> LiveFight:
        seed = fresh_seed() if seed is None else seed
        with self.changing():
            journal = self.new_row(name, encounter.title, encounter.system, seed)
            return LiveFight(encounter, seed=seed, ask=None, journal=journal)

    def open(self, fight: str | SavedFight) -> LiveFight:
        saved = self.find(fight) if isinstance(fight, str) else fight
        journal = SavedJournal(self, saved.id, saved.name)
        return LiveFight.reopened(journal, journal.seed(), self.own_rules)

    def delete(self, name: str) -> None:
        saved = self.find(name)
        if saved.campaign is not None:
            raise BadInput(
                f'"{saved.name}" is part of the campaign "{saved.campaign}", which must be deleted whole.'
            )
        with self.changing():
            self.rows("DELETE FROM fights WHERE id = ?", saved.id)


class SavedJournal(Journal):
    def __init__(self, saves: Saves, fight: int, name: str) -> None:
        self.saves, self.fight, self.name = saves, fight, name
        # An entry never changes, and the log is drawn again after every command.
        self._entry = lru_cache(ENTRIES_KEPT)(self._read_entry)
        self.refresh()

    def _cell(self, table: str, column: str, id: int | str) -> Any:
        ((cell,),) = self.saves.rows(
            f"SELECT {column} FROM {table} WHERE fight = ? AND id = ?", self.fight, id
        )
        return cell

    def as_json(self, table: str, column: str, id: int | str) -> bytes:
        with self.saves.reading("fight", self.name):
            return zlib.decompress(self._cell(table, column, id))

    def seed(self) -> int:
        with self.saves.reading("fight", self.name):
            return int(self.saves.rows("SELECT seed FROM fights WHERE id = ?", self.fight)[0][0])

    def refresh(self) -> None:
        if not (rows := self.saves.rows("SELECT head FROM fights WHERE id = ?", self.fight)):
            raise BadInput(f'"{self.name}" has been deleted.')
        self.head = rows[0][0]

    def next_id(self) -> int:
        with self.saves.reading("fight", self.name):
            ((last,),) = self.saves.rows("SELECT max(id) FROM entries WHERE fight = ?", self.fight)
            return ROOT if last is None else int(last) + 1

    def entry(self, id: int) -> Entry:
        return self._entry(id)

    def _read_entry(self, id: int) -> Entry:
        with self.saves.reading("fight", self.name):
            entry = ENTRY.validate_json(self.as_json("entries", "entry", id))
            if entry.id != id:
                raise LookupError(id)
            return entry

    def position(self, id: int) -> Position:
        with self.saves.reading("fight", self.name):
            return POSITION.validate_json(self.as_json("entries", "position", id))

    def roster(self, id: str) -> EncounterData:
        with self.saves.reading("fight", self.name):
            return dict(unpacked(self._cell("rosters", "roster", id)))

    def redo_from(self, id: int) -> int | None:
        with self.saves.reading("fight", self.name):
            redo = self._cell("entries", "redo", id)
            return None if redo is None else int(redo)

    def append(self, entries: Sequence[tuple[Entry, Position]], rosters: Mapping[str, EncounterData]) -> None:
        rows, head = self.saves.rows, entries[-1][0].id
        with self.saves.changing():
            self._set_head(head, entries[-1][1], rosters[entries[-1][1].roster])
            self.set_redo(self.head, None)
            for entry, position in entries:
                blobs = zlib.compress(ENTRY.dump_json(entry)), zlib.compress(POSITION.dump_json(position))
                rows("INSERT INTO entries VALUES (?, ?, NULL, ?, ?)", self.fight, entry.id, *blobs)
            for id, roster in rosters.items():
                if not rows("SELECT 1 FROM rosters WHERE fight = ? AND id = ?", self.fight, id):
                    rows("INSERT INTO rosters VALUES (?, ?, ?)", self.fight, id, packed(roster))
        self.head = head

    def move(self, path: Sequence[int], is_an_undo: bool) -> None:
        position = self.position(path[-1])
        with self.saves.changing():
            self._set_head(path[-1], position, self.roster(position.roster))
            for id, redo in zip(path, [self.head, *path], strict=False) if is_an_undo else ():
                self.set_redo(id, redo)
        self.head = path[-1]

    def set_redo(self, id: int, redo: int | None) -> None:
        self.saves.rows("UPDATE entries SET redo = ? WHERE fight = ? AND id = ?", redo, self.fight, id)

    def _set_head(self, head: int, position: Position, roster: EncounterData) -> None:
        query = "UPDATE fights SET head = ?, state = ?, played = ? WHERE id = ? AND head = ? RETURNING id"
        if not self.saves.rows(query, head, _state(position, roster), _now(), self.fight, self.head):
            raise Stale(MOVED_ON)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _state(position: Position, roster: EncounterData) -> str:
    fight = position.fields[""]
    if not fight["finished"] or position.actions:
        return f"round {max([fight['round'], *(fact.key.round for fact in position.answers), 1])}"
    sides = list(dict.fromkeys(sheet["side"] for sheet in roster["fighters"]))
    return "ended" if fight["winner"] < 0 else f"won by {sides[fight['winner']]}"
