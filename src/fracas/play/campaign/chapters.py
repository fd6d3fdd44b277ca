"""A campaign's fights and rests as they are saved, and the party that they lead to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BaseModel, Field

from fracas.play.campaign.party import Party, after_fight, after_rest, alone
from fracas.play.stepping.encounter_edits import Sheet
from fracas.play.storage.formats import packed, unpacked
from fracas.play.storage.saves import SavedFight, Saves

LONGEST_REST = 24 * 365 * 10


class Record(BaseModel):
    """What is saved of a chapter. A None is something that format 1 did not note."""

    party: Party = {}
    """Before a fight, or after a rest."""
    stands_on: list[int] | None = None
    """The head of each earlier fight when `party` was worked out. It holds until one of them moves."""
    hours: Annotated[int, Field(ge=0, le=LONGEST_REST)] = 0
    under_care: bool | None = None
    stated: list[Sheet] | None = None
    """A fight's heroes as its encounter gave them, before the campaign filled anything in."""


@dataclass(frozen=True)
class Chapter:
    """A fight or a rest."""

    number: int
    fight: SavedFight | None
    record: Record

    @property
    def hours(self) -> int:
        return self.record.hours

    @property
    def party(self) -> Party:
        return self.record.party

    def with_record(self, **changes: object) -> Chapter:
        return replace(self, record=self.record.model_copy(update=changes))


def campaign_names(saves: Saves) -> list[str]:
    rows = saves.rows("SELECT DISTINCT CAST(campaign AS TEXT) FROM chapters ORDER BY campaign")
    return [str(name) for (name,) in rows]


class Chapters:
    def __init__(self, saves: Saves, name: str) -> None:
        self.saves, self.name = saves, name

    def chapters(self) -> list[Chapter]:
        """As they were saved."""
        query = "SELECT number, fight, chapter FROM chapters WHERE campaign = ? ORDER BY number"
        rows = self.saves.rows(query, self.name)
        fights = {each.id: each for each in self.saves.fights()}
        with self.saves.reading("campaign", self.name):
            numbers = [number for number, _, _ in rows]
            if numbers != list(range(1, len(rows) + 1)) or (
                not rows and self.name in campaign_names(self.saves)
            ):
                raise LookupError("a chapter is missing")
            return [
                Chapter(
                    number, None if fight is None else fights[fight], Record.model_validate(unpacked(blob))
                )
                for number, fight, blob in rows
            ]

    def present_chapters(self) -> list[Chapter]:
        """With every undo and correction in a fight carried on through the chapters after it."""
        return self._carried_on(self.chapters())

    def _carried_on(self, saved: Sequence[Chapter]) -> list[Chapter]:
        present: list[Chapter] = []
        for chapter in saved:
            if chapter.record.stands_on != (heads := heads_of(present)):
                party, under_care = self._party_after(present), None
                if chapter.fight is None:
                    under_care = self._was_under_care(chapter, saved[: len(present)])
                    party = after_rest(party, chapter.hours, under_care, self.saves.own_rules)
                present.append(chapter.with_record(party=party, stands_on=heads, under_care=under_care))
            else:
                present.append(chapter)
        return present

    def _party_after(self, chapters: Sequence[Chapter], head: int | None = None) -> Party:
        """A correction that is still on trial does not count."""
        if not chapters:
            return {}
        if (last := chapters[-1]).fight is None:
            return last.party
        live = self.saves.open(last.fight)
        return after_fight(last.party, (live.settled() if head is None else live.as_it_was(head)).stage)

    def _was_under_care(self, rest: Chapter, earlier: Sequence[Chapter]) -> bool:
        """Where that was not noted, it shows in how far the party healed."""
        if rest.record.under_care is not None:
            return rest.record.under_care
        heads = rest.record.stands_on
        before = self._party_after(earlier, heads[-1] if heads else None)
        without, cared_for = (
            self.conditions(after_rest(before, rest.hours, care, self.saves.own_rules))
            for care in (False, True)
        )
        return without != cared_for == self.conditions(rest.party)

    def party(self) -> Party:
        return self._party_after(self.present_chapters())

    def conditions(self, party: Party | None = None) -> dict[str, str]:
        members = self.party() if party is None else party
        return {
            name: alone(member, self.saves.own_rules).fighters[name].condition()
            for name, member in members.items()
        }

    def _add_chapter(self, fight: int | None, record: Record) -> None:
        row = (self.name, len(self.chapters()) + 1, fight, packed(record.model_dump()))
        self.saves.rows("INSERT INTO chapters VALUES (?, ?, ?, ?)", *row)

    def _rewrite(self, chapter: Chapter) -> None:
        query = "UPDATE chapters SET chapter = ? WHERE campaign = ? AND number = ?"
        self.saves.rows(query, packed(chapter.record.model_dump()), self.name, chapter.number)


def heads_of(chapters: Sequence[Chapter]) -> list[int]:
    return [each.fight.head for each in chapters if each.fight]
