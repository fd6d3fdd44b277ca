"""Saved fights and campaigns: one SQLite file, to which every entry is committed as it is made."""

from __future__ import annotations

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path
from pydantic import TypeAdapter

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import BadInput, FracasError, NotSaved, Stale
from fracas.core.sheets import Encounter
from fracas.core.words import first_free, look_up, slug
from fracas.play.journal import MOVED_ON, ROOT, Entry, Journal
from fracas.play.live import LiveFight
from fracas.play.position import Position
from fracas.play.stage import Roster

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"FRCS")
FILE_NAME = "fracas.sqlite"
SCHEMA = (
    "CREATE TABLE fights (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, title TEXT NOT "
    "NULL, system TEXT NOT NULL, seed TEXT NOT NULL, head INTEGER NOT NULL, state TEXT NOT NULL, played TEXT "
    "NOT NULL)",
    "CREATE TABLE entries (fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, id INTEGER NOT NULL,"
    " redo INTEGER, entry BLOB NOT NULL, position BLOB NOT NULL, PRIMARY KEY (fight, id))",
    "CREATE TABLE rosters (fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, id TEXT NOT NULL,"
    " roster TEXT NOT NULL, PRIMARY KEY (fight, id))",
    "CREATE TABLE chapters (campaign TEXT NOT NULL, number INTEGER NOT NULL, fight INTEGER UNIQUE REFERENCES "
    "fights, hours INTEGER NOT NULL, party TEXT NOT NULL, PRIMARY KEY (campaign, number))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
ENTRIES_KEPT = 2000
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
ENTRY, POSITION = TypeAdapter(Entry), TypeAdapter(Position)
T = TypeVar("T")


def data_folder(given: Path | None = None) -> Path:
    return given or Path(os.environ.get("FRACAS_DATA") or user_data_path("fracas", appauthor=False))


def free_name(name: str, taken: Collection[str]) -> str:
    """The name as it is typed in a command or, if that is taken, the first free one after it."""
    wanted = slug(re.sub(r"[^\w\s-]", "", name))[:50] or "fight"
    return first_free(wanted, taken.__contains__)


def newer(what: object, format: int) -> BadInput:
    return BadInput(
        f"{what} was written by a newer Fracas, in format {format}. This one reads up to {FORMAT}, and "
        "has left it as it is. Upgrade Fracas to open it."
    )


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

    @property
    def is_over(self) -> bool:
        return not self.state.startswith("round")


class Saves:
    def __init__(self, folder: Path | None = None, own_rules: Sequence[type[HouseRule]] = ()) -> None:
        """A fight with house rules in Python opens only if they are given again here."""
        self.path, self.own_rules = data_folder(folder) / FILE_NAME, own_rules
        with self._errors():
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.db = sqlite3.connect(self.path, isolation_level=None, timeout=10)
            self.db.execute("PRAGMA foreign_keys = ON")
            self.db.execute("PRAGMA synchronous = FULL")
        if not self.rows("SELECT 1 FROM sqlite_master"):
            with self.changing():
                for statement in () if self.rows("SELECT 1 FROM sqlite_master") else SCHEMA:
                    self.db.execute(statement)
        if self.rows("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise BadInput(f"{self.path} is some other program's database.")
        if (format := self.rows("PRAGMA user_version")[0][0]) > FORMAT:
            raise newer(self.path, format)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) in DAMAGED:
                raise BadInput(
                    f"{self.path} is damaged, or is no database. It has been left as it is."
                ) from None
            cause = getattr(error, "strerror", None) or str(error)
            raise NotSaved(
                f"{self.path}: {cause}. That was not done, and what was saved before is as it was."
            ) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._errors():
            return self.db.execute(query, values).fetchall()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none."""
        if self.db.in_transaction:
            yield
            return
        with self._errors(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def fights(self) -> list[SavedFight]:
        """The latest first."""
        query = (
            "SELECT id, name, title, system, state, played, campaign FROM fights"
            " LEFT JOIN chapters ON chapters.fight = fights.id ORDER BY played DESC, id DESC"
        )
        return [SavedFight(*row) for row in self.rows(query)]

    def find(self, name: str) -> SavedFight:
        return look_up("saved fight", name, {each.name: each for each in self.fights()})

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

    def open(self, name: str) -> LiveFight:
        saved = self.find(name)
        ((seed,),) = self.rows("SELECT seed FROM fights WHERE id = ?", saved.id)
        return LiveFight.reopened(SavedJournal(self, saved.id, saved.name), int(seed), self.own_rules)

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
        self._entry = lru_cache(ENTRIES_KEPT)(lambda id: self._unpacked(ENTRY, "entry", id))
        self.refresh()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zlib.error, ValueError, TypeError) as error:
            if isinstance(error, FracasError):
                raise
            raise BadInput(f'{self.saves.path}: the fight "{self.name}" in it is damaged.') from None

    def _cell(self, table: str, column: str, id: int | str) -> Any:
        ((cell,),) = self.saves.rows(
            f"SELECT {column} FROM {table} WHERE fight = ? AND id = ?", self.fight, id
        )
        return cell

    def _unpacked(self, shape: TypeAdapter[T], column: str, id: int) -> T:
        with self._reading():
            return shape.validate_json(zlib.decompress(self._cell("entries", column, id)))

    def refresh(self) -> None:
        if not (rows := self.saves.rows("SELECT head FROM fights WHERE id = ?", self.fight)):
            raise BadInput(f'"{self.name}" has been deleted.')
        self.head = rows[0][0]

    def next_id(self) -> int:
        (last,) = self.saves.rows("SELECT max(id) FROM entries WHERE fight = ?", self.fight)[0]
        return ROOT if last is None else int(last) + 1

    def entry(self, id: int) -> Entry:
        return self._entry(id)

    def position(self, id: int) -> Position:
        return self._unpacked(POSITION, "position", id)

    def roster(self, id: str) -> Roster:
        with self._reading():
            return dict(json.loads(self._cell("rosters", "roster", id)))

    def redo_from(self, id: int) -> int | None:
        with self._reading():
            redo: int | None = self._cell("entries", "redo", id)
        return redo

    def append(self, entries: Sequence[tuple[Entry, Position]], rosters: Mapping[str, Roster]) -> None:
        rows, head = self.saves.rows, entries[-1][0].id
        with self.saves.changing():
            self._set_head(head, entries[-1][1], rosters[entries[-1][1].roster])
            self.set_redo(self.head, None)
            for entry, position in entries:
                blobs = zlib.compress(ENTRY.dump_json(entry)), zlib.compress(POSITION.dump_json(position))
                rows("INSERT INTO entries VALUES (?, ?, NULL, ?, ?)", self.fight, entry.id, *blobs)
            for id, roster in rosters.items():
                if not rows("SELECT 1 FROM rosters WHERE fight = ? AND id = ?", self.fight, id):
                    rows("INSERT INTO rosters VALUES (?, ?, ?)", self.fight, id, json.dumps(roster))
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

    def _set_head(self, head: int, position: Position, roster: Roster) -> None:
        query = "UPDATE fights SET head = ?, state = ?, played = ? WHERE id = ? AND head = ? RETURNING id"
        if not self.saves.rows(query, head, _state(position, roster), _now(), self.fight, self.head):
            raise Stale(MOVED_ON)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _state(position: Position, roster: Roster) -> str:
    fight = position.fields[""]
    if not fight["finished"] or position.deeds:
        return f"round {max([fight['round'], *(fact.key.round for fact in position.answers), 1])}"
    sides = list(dict.fromkeys(sheet["side"] for sheet in roster["fighters"]))
    return "ended" if fight["winner"] < 0 else f"won by {sides[fight['winner']]}"
