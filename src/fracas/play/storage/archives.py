"""A fight or a campaign as one file, to keep or to open elsewhere. It is gzipped JSON, with the GM's secrets.

Importing takes time and memory in proportion to the file: it may unpack to only so many times its size, and
it is read a piece at a time. Neither way holds the database for more than a moment.
"""

from __future__ import annotations

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from operator import le
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, TypeAdapter, model_validator

from fracas.core.errors import BadInput, FracasError, TooBig
from fracas.core.fields import Name
from fracas.play.campaign.campaigns import Campaign, Kind, fight_or_campaign
from fracas.play.campaign.chapters import Record, campaign_names
from fracas.play.history.journal import ROOT, Entry
from fracas.play.history.log import Logged
from fracas.play.stepping.position import Fact
from fracas.play.storage.database import UNREADABLE, Damaged
from fracas.play.storage.formats import FORMAT, newer, packed, unpacked, with_former_rulings
from fracas.play.storage.json_pieces import CHUNK, JsonPieces
from fracas.play.storage.save_names import free_name
from fracas.play.storage.saves import ENTRY, POSITION, SavedFight, SavedJournal, Saves

SUFFIX = ".fracas"
MOST_GROWTH = 300
LONGEST_PIECE = 4_000_000
MOST_VALUES = 200_000
"""In one piece. Each that is wrong costs a kilobyte to complain of. A fight of 500 fighters has 25,000."""
FACT, EVENT = TypeAdapter(Fact), TypeAdapter(Logged)
FORMAT_1_KEYS = ("is_an_order", "deeds")


class _Extent(NamedTuple):
    unpacked: int
    longest_piece: int
    most_commas: int


def _limits_for(size: int) -> _Extent:
    """None is below the size of the file, so one that is not compressed is always within them."""
    return _Extent(max(LONGEST_PIECE, MOST_GROWTH * size), max(LONGEST_PIECE, size), max(MOST_VALUES, size))


def is_export(file_name: str) -> bool:
    return Path(file_name).suffix.lower() == SUFFIX


# Exporting.


def export(saves: Saves, name: str, kind: Kind | None = None) -> bytes:
    saved = fight_or_campaign(saves, name, kind)
    file, length, longest, commas = io.BytesIO(), 0, 0, 0
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packing:
        for text, is_one_piece in _archive_json(saves, saved):
            length += packing.write(text)
            if is_one_piece:
                longest, commas = max(longest, len(text)), max(commas, text.count(b","))
    content = file.getvalue()
    if all(map(le, _Extent(length, longest, commas), _limits_for(len(content)))):
        return content
    return gzip.compress(gzip.decompress(content), compresslevel=0, mtime=0)


def _opened(**keys: object) -> tuple[bytes, bool]:
    """An object whose last key is still waiting for its value."""
    return json.dumps(keys).removesuffix("null}").encode(), False


def _archive_json(saves: Saves, saved: SavedFight | Campaign) -> Iterator[tuple[bytes, bool]]:
    """Each stretch of the text, and whether an import takes it as one piece."""
    if isinstance(saved, Campaign):
        kind, chapters = "campaign", [(each.fight, each.record) for each in saved.chapters()]
    else:
        kind, chapters = "fight", [(saved, Record())]
    yield _opened(fracas=kind, format=FORMAT, name=saved.name, chapters=None)
    for place, (fight, record) in enumerate(chapters):
        yield (b"," if place else b"["), False
        yield _opened(**record.model_dump(exclude_none=True), fight=None)
        yield from _fight_json(saves, fight) if fight else [(b"null", False)]
        yield b"}", False
    yield b"]}", False


def _fight_json(saves: Saves, saved: SavedFight) -> Iterator[tuple[bytes, bool]]:
    """Entries and rosters never change, so the fight may go on meanwhile."""
    journal = SavedJournal(saves, saved.id, saved.name)
    redos = saves.rows("SELECT id, redo FROM entries WHERE fight = ? ORDER BY id", saved.id)
    rosters = saves.rows("SELECT id FROM rosters WHERE fight = ?", saved.id)
    with saves.reading("fight", saved.name):
        if [id for id, _ in redos] != list(range(len(redos))) or not (redos and rosters):
            raise LookupError("an entry is missing")
        about = {"name": saved.name, "title": saved.title, "system": saved.system, "seed": journal.seed()}
        yield _opened(**about, head=journal.head, rosters=None)
        for place, (id,) in enumerate(rosters):
            yield f"{',' if place else '{'}{json.dumps(id)}:".encode(), False
            yield journal.as_json("rosters", "roster", id), True
        yield b'},"entries":', False
        for id, redo in redos:
            yield (b",[" if id else b"[[") + journal.as_json("entries", "entry", id) + b",", False
            yield journal.as_json("entries", "position", id), True
            yield f",{json.dumps(redo)}]".encode(), False
        yield b"]}", False


# Importing.


class _Row(NamedTuple):
    """An entry and its position, compressed as they are saved."""

    id: int
    redo: int | None
    entry: bytes
    position: bytes
    roster: str


class _Fight(BaseModel):
    name: str
    title: Name | Annotated[str, Field(max_length=0)]
    system: Name
    seed: int
    rosters: dict[str, bytes]
    entries: list[_Row]
    head: int

    @model_validator(mode="after")
    def _check_links(self) -> Self:
        ids = range(len(self.entries))
        for place, row in enumerate(self.entries):
            if row.id != place or (row.redo or ROOT) not in ids or row.roster not in self.rosters:
                raise ValueError("its entries do not join up")
        if self.head not in ids[1:]:
            raise ValueError("its entries do not join up")
        return self


class _Chapter(Record):
    fight: _Fight | None


class _Archive(BaseModel):
    fracas: Kind
    format: Annotated[int, Field(ge=1)]
    name: str
    chapters: Annotated[list[_Chapter], Field(min_length=1)]


class _Reader:
    def __init__(self, pieces: JsonPieces) -> None:
        self.pieces = pieces

    def _object(self, shape: Mapping[str, Callable[[], object]], *plain: str) -> dict[str, Any]:
        """The keys in `shape` have a reader of their own. Any key that is not named is passed over."""
        pairs = ((key, shape.get(key, self.pieces.value)()) for key in self.pieces.keys())  # noqa: SIM118
        return {key: value for key, value in pairs if key in shape or key in plain}

    def _list(self, item: Callable[[], object]) -> Callable[[], object]:
        return lambda: [item() for _ in self.pieces.items()]

    def _by_name(self, item: Callable[[], object]) -> Callable[[], object]:
        return lambda: {key: item() for key in self.pieces.keys()}  # noqa: SIM118

    def _checked(self, shape: TypeAdapter[Any]) -> object:
        return shape.validate_json(self.pieces.text())

    def archive(self) -> _Archive:
        shape = {"format": self._format, "chapters": self._list(self._chapter)}
        archive = _Archive.model_validate(self._object(shape, *_Archive.model_fields))
        if self.pieces.peek():
            raise ValueError("something follows its end")
        return archive

    def _format(self) -> int:
        if (format := int(self.pieces.value())) > FORMAT:
            raise newer("it", format)
        return format

    def _chapter(self) -> _Chapter:
        shape = {
            "fight": self._fight,
            "party": self._by_name(self.pieces.value),
            "stated": self._list(self.pieces.value),
        }
        return _Chapter.model_validate(self._object(shape, *_Chapter.model_fields))

    def _fight(self) -> object:
        if self.pieces.peek() != "{":
            return self.pieces.value()
        rosters = self._by_name(lambda: zlib.compress(self.pieces.text().encode()))
        shape = {"rosters": rosters, "entries": self._list(self._row)}
        return _Fight.model_validate(self._object(shape, *_Fight.model_fields))

    def _entry(self) -> Entry:
        """One entry may hold a whole fight that was left to its tactics."""
        lists: dict[str, TypeAdapter[Any]] = {"facts": FACT, "events": EVENT}
        shape = {key: self._list(partial(self._checked, each)) for key, each in lists.items()}
        return ENTRY.validate_python(self._object(shape, *Entry.__annotations__, *FORMAT_1_KEYS))

    def _row(self) -> _Row:
        readers: tuple[Callable[[], Any], ...] = (self._entry, self.pieces.text, self.pieces.value)
        entry, text, redo = (read() for read, _ in zip(readers, self.pieces.items(), strict=True))
        position = POSITION.validate_json(text)
        earlier = (
            entry.parent,
            entry.undoes_to,
            position.correcting.old_head if position.correcting else ROOT,
        )
        if not all(ROOT <= each < max(entry.id, 1) for each in earlier):
            raise ValueError("its entries do not join up")
        blobs = zlib.compress(ENTRY.dump_json(entry)), zlib.compress(text.encode())
        return _Row(entry.id, redo, *blobs, position.roster)


def _read(path: Path) -> _Archive:
    try:
        limits = _limits_for(path.stat().st_size)
        with gzip.open(path) as file:
            while file.read(CHUNK):
                if file.tell() > limits.unpacked:
                    raise TooBig(
                        f"unpacked, it is over the limit of {MOST_GROWTH} times its own size. "
                        "`fracas saves export` writes no such file."
                    )
        with gzip.open(path, "rt", encoding="utf-8") as text:
            return _Reader(JsonPieces(text, limits.longest_piece, limits.most_commas)).archive()
    except FracasError:
        raise
    except (gzip.BadGzipFile, EOFError, RecursionError, *UNREADABLE):
        raise BadInput("this is not a whole file from `fracas saves export`.") from None
    except OSError as error:
        raise BadInput(f"{error.strerror}.") from None


def _upgrade(archive: _Archive) -> None:
    heads: list[int] = []
    for chapter in archive.chapters:
        chapter.party = {
            name: with_former_rulings(each, archive.format) for name, each in chapter.party.items()
        }
        if chapter.stands_on is None:
            chapter.stands_on = list(heads)
        if fight := chapter.fight:
            heads.append(fight.head)
            for id, blob in fight.rosters.items():
                fight.rosters[id] = packed(with_former_rulings(unpacked(blob), archive.format))


def _add_fight(saves: Saves, fight: _Fight) -> SavedJournal:
    journal = saves.new_row(fight.name, fight.title, fight.system, fight.seed)
    for id, roster in fight.rosters.items():
        saves.rows("INSERT INTO rosters VALUES (?, ?, ?)", journal.fight, id, roster)
    for row in fight.entries:
        saves.rows("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", journal.fight, *row[:4])
    journal.move([fight.head], False)
    return journal


def _add(saves: Saves, archive: _Archive) -> tuple[Kind, str]:
    with saves.changing():
        journals = [_add_fight(saves, each.fight) if each.fight else None for each in archive.chapters]
        if archive.fracas == "fight" and journals[0]:
            return "fight", journals[0].name
        name = free_name(archive.name, campaign_names(saves))
        for number, (chapter, journal) in enumerate(zip(archive.chapters, journals, strict=True), 1):
            row = (name, number, journal and journal.fight, packed(chapter.model_dump(exclude={"fight"})))
            saves.rows("INSERT INTO chapters VALUES (?, ?, ?, ?)", *row)
        return "campaign", name


def _try_out(archive: _Archive, saves: Saves) -> None:
    """In a database of its own, so that the real one stays free meanwhile."""
    with TemporaryDirectory() as folder, closing(Saves(Path(folder), saves.own_rules)) as scratch:
        kind, name = _add(scratch, archive)
        for fight in scratch.fights():
            scratch.open(fight)
        if kind == "campaign":
            Campaign(scratch, name).conditions()


def import_file(saves: Saves, path: Path) -> tuple[Kind, str]:
    """Returns whether it was a fight or a campaign, and its name here. Nothing is ever replaced."""
    damaged = BadInput(f"{path}: the fight in it has been damaged, and cannot be played.")
    try:
        archive = _read(path)
        if archive.format < FORMAT:
            _upgrade(archive)
        _try_out(archive, saves)
    except Damaged:
        raise damaged from None
    except FracasError as error:
        raise BadInput(f"{path}: {error}") from None
    except (*UNREADABLE, AssertionError):
        raise damaged from None
    return _add(saves, archive)
