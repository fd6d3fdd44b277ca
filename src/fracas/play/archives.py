"""A fight or a campaign as one file, to keep or to open elsewhere."""

from __future__ import annotations

import gzip
import zlib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from fracas.core.errors import BadInput, FracasError
from fracas.core.fields import Name
from fracas.core.words import slug
from fracas.play.campaigns import Campaign, Party, campaign_names
from fracas.play.journal import ROOT, Entry
from fracas.play.position import Position
from fracas.play.saves import FORMAT, SavedFight, SavedJournal, Saves, free_name, newer
from fracas.play.stage import Roster

SUFFIX = ".fracas"
MOST_BYTES = 200_000_000


class _Heading(BaseModel):
    fracas: Literal["fight", "campaign"]
    format: int


class _Fight(BaseModel):
    name: Name
    title: Name | Literal[""]
    system: Name
    seed: int
    rosters: dict[str, Roster]
    entries: Annotated[list[tuple[Entry, Position, int | None]], Field(min_length=2)]
    """Each with the entry that a redo leads to."""
    head: int

    @model_validator(mode="after")
    def _check_links(self) -> Self:
        for place, (entry, position, redo) in enumerate(self.entries):
            earlier = [
                entry.parent,
                entry.undoes_to,
                position.correcting.old_head if position.correcting else ROOT,
            ]
            is_linked = all(ROOT <= each < max(place, 1) for each in earlier) and ROOT <= (redo or 0) < len(
                self.entries
            )
            if entry.id != place or not is_linked or position.roster not in self.rosters:
                raise ValueError("its entries do not join up")
        if not ROOT < self.head < len(self.entries):
            raise ValueError("its entries do not join up")
        return self


class _Chapter(BaseModel):
    fight: _Fight | None
    hours: Annotated[int, Field(ge=0, lt=1 << 31)] = 0
    party: Party = {}


class _Archive(_Heading):
    name: Name
    chapters: Annotated[list[_Chapter], Field(min_length=1)]


def _packed(saves: Saves, saved: SavedFight) -> _Fight:
    journal = SavedJournal(saves, saved.id, saved.name)
    entries = [
        (journal.entry(id), journal.position(id), journal.redo_from(id)) for id in range(journal.next_id())
    ]
    rosters = {id: journal.roster(id) for id in {position.roster for _, position, _ in entries}}
    ((seed,),) = saves.rows("SELECT seed FROM fights WHERE id = ?", saved.id)
    return _Fight(
        name=saved.name,
        title=saved.title,
        system=saved.system,
        seed=seed,
        rosters=rosters,
        entries=entries,
        head=journal.head,
    )


def export(saves: Saves, name: str) -> bytes:
    """A campaign of that name or, failing that, a fight. It is gzipped JSON, and holds the GM's secrets."""
    with saves.changing():  # So that nobody else does, in the middle of it.
        if slug(name) in campaign_names(saves):
            campaign = Campaign(saves, name)
            chapters = [
                _Chapter(
                    fight=_packed(saves, each.fight) if each.fight else None,
                    hours=each.hours,
                    party=each.party,
                )
                for each in campaign.chapters()
            ]
            archive = _Archive(fracas="campaign", format=FORMAT, name=campaign.name, chapters=chapters)
        else:
            fight = _packed(saves, saves.find(name))
            archive = _Archive(
                fracas="fight", format=FORMAT, name=fight.name, chapters=[_Chapter(fight=fight)]
            )
    return gzip.compress(archive.model_dump_json().encode(), compresslevel=6, mtime=0)


def _read(path: Path) -> _Archive:
    try:
        with gzip.open(path) as file:
            text = file.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise BadInput(f"{path}: unpacked, it is over the limit of {MOST_BYTES:,} bytes.")
        if (format := _Heading.model_validate_json(text).format) > FORMAT:
            raise newer(path, format)
        return _Archive.model_validate_json(text)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError):
        raise BadInput(f"{path}: this is not a whole file from `fracas saves export`.") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None


def _unpack(saves: Saves, fight: _Fight) -> SavedJournal:
    journal = saves.new_row(fight.name, fight.title, fight.system, fight.seed)
    journal.append([(entry, position) for entry, position, _ in fight.entries], fight.rosters)
    journal.move([fight.head], False)
    for entry, _, redo in fight.entries:
        if redo is not None:
            journal.set_redo(entry.id, redo)
    saves.open(journal.name)
    return journal


def import_file(saves: Saves, path: Path) -> tuple[str, str]:
    """Returns whether it was a fight or a campaign, and its name here. Nothing is ever replaced."""
    archive = _read(path)
    try:
        with saves.changing():
            journals = [_unpack(saves, each.fight) if each.fight else None for each in archive.chapters]
            if archive.fracas == "fight" and journals[0]:
                return "fight", journals[0].name
            campaign = Campaign(saves, free_name(archive.name, campaign_names(saves)), may_be_new=True)
            for chapter, journal in zip(archive.chapters, journals, strict=True):
                campaign.add_chapter(journal.fight if journal else None, chapter.hours, chapter.party)
            campaign.conditions()
            return "campaign", campaign.name
    except FracasError as error:
        raise type(error)(f"{path}: {error}") from None
    except (LookupError, ValueError, TypeError, OverflowError, AssertionError):
        raise BadInput(f"{path}: the fight in it has been damaged, and cannot be played.") from None
