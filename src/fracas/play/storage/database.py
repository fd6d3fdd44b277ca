"""The SQLite file that holds all saved play: opening it, changing it whole, and wording what goes wrong."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fracas.core.errors import BadInput, FracasError, NotSaved

APPLICATION_ID = int.from_bytes(b"FRCS")
TABLES = {
    "fights": "id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, title TEXT NOT NULL, system"
    " TEXT NOT NULL, seed TEXT NOT NULL, head INTEGER NOT NULL, state TEXT NOT NULL, played TEXT NOT NULL",
    "entries": "fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, id INTEGER NOT NULL,"
    " redo INTEGER, entry BLOB NOT NULL, position BLOB NOT NULL, PRIMARY KEY (fight, id)",
    "rosters": "fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, id TEXT NOT NULL,"
    " roster BLOB NOT NULL CHECK (typeof(roster) = 'blob'), PRIMARY KEY (fight, id)",
    "chapters": "campaign TEXT NOT NULL, number INTEGER NOT NULL, fight INTEGER UNIQUE REFERENCES fights,"
    " chapter BLOB NOT NULL, PRIMARY KEY (campaign, number)",
}
"""Every BLOB is JSON compressed by zlib, whose checksum shows up any damage."""
# EXTRA also flushes the deleting of the journal, which is the commit. Only fullfsync flushes on macOS.
PRAGMAS = ("foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON")
SECONDS_TO_WAIT = 10.0
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
UNREADABLE = (zlib.error, ValueError, TypeError, LookupError, AttributeError, OverflowError)


class Locked(NotSaved):
    """Another connection has the database. The same thing may work in a moment."""


class Damaged(BadInput):
    """Something that was saved cannot be read back."""


class Database:
    def __init__(self, path: Path, seconds_to_wait: float = SECONDS_TO_WAIT) -> None:
        self.path = path
        with self._errors():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.db = sqlite3.connect(path, isolation_level=None, timeout=seconds_to_wait)
            # One damaged name must not fail the query that lists them all.
            self.db.text_factory = lambda text: text.decode(errors="replace")
            for pragma in PRAGMAS:
                self.db.execute(f"PRAGMA {pragma}")

    def close(self) -> None:
        self.db.close()

    def wait_at_most(self, seconds: float) -> None:
        """For another connection's lock."""
        self.rows(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def damaged(self) -> Damaged:
        return Damaged(f"{self.path} is damaged, or is no database. It has been left as it is.")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's complaint quotes the damaged text.
            raise self.damaged() from None
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The higher bits only refine it.
            if code in DAMAGED:
                raise self.damaged() from None
            if code == sqlite3.SQLITE_BUSY:
                raise Locked(
                    f"Another program has locked {self.path}, so that was not done. Nothing is lost. "
                    "Close that program or let it finish, and try again."
                ) from None
            cause = getattr(error, "strerror", None) or str(error)
            raise NotSaved(
                f"{self.path}: {cause}. That was not done, and what was saved before is as it was."
            ) from None

    @contextmanager
    def reading(self, kind: str, name: str) -> Iterator[None]:
        """Whatever cannot be made sense of in the block is damage to this one fight or campaign."""
        try:
            yield
        except FracasError:
            raise
        except UNREADABLE:
            raise Damaged(f'{self.path}: the {kind} "{name}" in it is damaged.') from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._errors():
            return self.db.execute(query, values).fetchall()

    def version(self) -> tuple[int, int]:
        """Differs after any change, by another connection or by this one."""
        return self.rows("PRAGMA data_version")[0][0], self.db.total_changes

    def create(self, *tables: str) -> None:
        for name in tables:
            self.rows(f"CREATE TABLE {name} ({TABLES[name]})")

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none."""
        if self.db.in_transaction:
            yield
            return
        with self._errors(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield
