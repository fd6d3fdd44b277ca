"""A party that keeps its wounds from fight to fight, and heals as the clock advances."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fracas.core.errors import Ambiguous, BadInput, Illegal
from fracas.core.sheets import BaseFighter, Encounter
from fracas.core.words import quoted, slug, unknown
from fracas.play.campaign.chapters import LONGEST_REST, Chapter, Chapters, Record, campaign_names, heads_of
from fracas.play.campaign.party import STATE, Party, after_rest, brought, member_named
from fracas.play.campaign.revising import revised
from fracas.play.history.journal import ROOT, Revisions
from fracas.play.live import LiveFight
from fracas.play.stepping.encounter_edits import Sheet
from fracas.play.storage.save_names import checked_name, format_1_name, saved_name
from fracas.play.storage.saves import SavedFight, SavedJournal, Saves

Kind = Literal["fight", "campaign"]


class Outdated(NamedTuple):
    """A hero who began a fight in a state that a change to an earlier fight has overtaken."""

    fight: str
    hero: str
    began: str
    would_begin: str


def fight_or_campaign(saves: Saves, name: str, kind: Kind | None = None) -> SavedFight | Campaign:
    if kind is not None:
        return saves.find(name) if kind == "fight" else Campaign(saves, name)
    fight, campaign = saves.named(name), _campaign_named(saves, name)
    if fight and campaign:
        raise Ambiguous(f"{quoted(name)} is both a fight and a campaign. Say which: --fight or --campaign.")
    if not (fight or campaign):
        known = dict.fromkeys([*(each.name for each in saves.fights()), *campaign_names(saves)])
        raise BadInput(unknown("saved fight or campaign", name, known))
    return fight or Campaign(saves, name)


def _campaign_named(saves: Saves, name: str) -> str | None:
    """One that was begun in format 1 still answers to the name that it was given."""
    known = campaign_names(saves)
    if found := [each for each in (name, saved_name(name)) if each in known]:
        return found[0]
    former = format_1_name(name)
    return former if former in known and Campaign(saves, former).chapters()[0].record.stated is None else None


class Campaign(Chapters):
    def __init__(self, saves: Saves, name: str, may_be_new: bool = False) -> None:
        known = _campaign_named(saves, name)
        if known is None and not may_be_new:
            raise BadInput(unknown("campaign", name, campaign_names(saves)))
        super().__init__(saves, known or checked_name(name))

    def wounded(self, encounter: Encounter) -> Encounter:
        """The encounter, with those of its heroes who are in the party as they now are."""
        chapters = self.present_chapters()
        return self._wounded(encounter, self._party_after(chapters), chapters)

    def _wounded(self, encounter: Encounter, party: Party, chapters: Sequence[Chapter]) -> Encounter:
        if party and (system := next(iter(party.values()))["system"]) != encounter.system:
            raise BadInput(
                f'The campaign "{self.name}" is played in {system}, and this is {encounter.system}.'
            )
        revisions = self._brought(encounter.heroes, party, chapters)
        try:
            return revised(encounter, revisions)
        except BadInput as error:
            raise BadInput(
                f'What was set at the table in "{self.name}" does not fit a hero\'s sheet here: {error}'
            ) from None

    def _brought(self, heroes: Sequence[BaseFighter], party: Party, earlier: Sequence[Chapter]) -> Revisions:
        return {
            name: brought(sheet, self._last_stated(type(sheet), name, earlier), member)
            for sheet in heroes
            for name in sheet.names()
            if (member := member_named(party, name))
        }

    def _last_stated(
        self, model: type[BaseFighter], name: str, chapters: Sequence[Chapter]
    ) -> BaseFighter | None:
        sheets = (
            model.model_validate(sheet)
            for chapter in reversed(chapters)
            for sheet in self._stated(chapter)
            if slug(name).startswith(slug(sheet["name"]))
        )
        return next((each for each in sheets if slug(name) in map(slug, each.names())), None)

    def _stated(self, chapter: Chapter) -> list[Sheet]:
        if chapter.fight is None or chapter.record.stated is not None:
            return chapter.record.stated or []
        return self._first_sheets(chapter.fight)

    def _first_sheets(self, fight: SavedFight) -> list[Sheet]:
        journal = SavedJournal(self.saves, fight.id, fight.name)
        return list(journal.roster(journal.position(ROOT).roster)["fighters"])

    # Fights that began before an earlier one was changed.

    def outdated(self) -> list[Outdated]:
        saved, found = self.chapters(), []
        for old, new in zip(saved, self._carried_on(saved), strict=True):
            if old.fight and old.party != new.party:
                live = self.saves.open(old.fight).settled()
                revisions = self._revisions(live, old, new, saved)
                began, would_begin = (
                    _at_the_start(each, revisions)
                    for each in (live.encounter, revised(live.encounter, revisions))
                )
                found += [
                    Outdated(old.fight.name, hero, began[hero], would_begin[hero])
                    for hero in revisions
                    if began[hero] != would_begin[hero]
                ]
        return found

    def _revisions(self, live: LiveFight, old: Chapter, new: Chapter, saved: Sequence[Chapter]) -> Revisions:
        model, revisions = live.encounter.fighter_model(), {}
        for stated in self._stated(old):
            sheet = model.model_validate(stated, context={"own_rules": live.encounter.own_rules})
            was, now = (self._brought([sheet], each.party, saved[: old.number - 1]) for each in (old, new))
            for name in [each for each in sheet.names() if each in live.stage.heroes]:
                before, after = (stated | each.get(name, {}) for each in (was, now))
                if changes := {
                    key: after.get(key) for key in before | after if before.get(key) != after.get(key)
                }:
                    revisions[name] = changes | {key: after.get(key) for key in STATE}
        return revisions

    def update_later_fights(self) -> None:
        """Gives each outdated hero its new state, by an entry in that fight."""
        with self.saves.changing():
            # Whether a rest was under care can be told only while the chapters before it are as they were.
            for old, new in zip(self.chapters(), self.present_chapters(), strict=True):
                self._rewrite(old.with_record(under_care=new.record.under_care))
            for place in range(len(self.chapters())):
                saved = self.chapters()[: place + 1]
                old, new = saved[-1], self._carried_on(saved)[-1]
                if old.fight and old.party != new.party:
                    live = self.saves.open(old.fight)
                    if revisions := self._revisions(live, old, new, saved):
                        live.revise(revisions)
                self._rewrite(new)

    def leave_later_fights(self) -> None:
        """They stay as they were played, and are no longer outdated."""
        with self.saves.changing():
            for chapter in self.present_chapters():
                self._rewrite(chapter)

    # Adding and removing chapters.

    def start(self, encounter: Encounter, name: str, seed: int | None = None) -> LiveFight:
        with self.saves.changing():
            chapters = self._at_a_lull()
            party = self._party_after(chapters)
            live = self.saves.start(self._wounded(encounter, party, chapters), name, seed)
            heroes = set(map(id, encounter.heroes))
            sheets = zip(encounter.as_data()["fighters"], encounter.fighters, strict=True)
            stated = [given for given, sheet in sheets if id(sheet) in heroes]
            record = Record(party=party, stands_on=heads_of(chapters), stated=stated)
            self._add_chapter(self.saves.find(live.journal.name).id, record)
        return live

    def adopt(self, fight: str) -> None:
        """Makes a fight that was played on its own the first chapter."""
        with self.saves.changing():
            saved = self.saves.find(fight)
            if saved.campaign is not None or self.chapters():
                raise Illegal("Only a fight that is in no campaign can begin a new one.")
            self._add_chapter(saved.id, Record(stands_on=[], stated=self._first_sheets(saved)))

    def rest(self, hours: int, under_care: bool = False) -> None:
        if not 0 <= hours <= LONGEST_REST:
            raise BadInput("A rest lasts from no time at all to ten years.")
        with self.saves.changing():
            chapters = self._at_a_lull()
            party = after_rest(self._party_after(chapters), hours, under_care, self.saves.own_rules)
            record = Record(
                party=party, stands_on=heads_of(chapters), hours=hours, under_care=under_care, stated=[]
            )
            self._add_chapter(None, record)

    def take_back_rest(self) -> None:
        with self.saves.changing():
            chapters = self.chapters()
            if not chapters or chapters[-1].fight is not None:
                raise Illegal("The last thing in this campaign is not a rest.")
            self.saves.rows(
                "DELETE FROM chapters WHERE campaign = ? AND number = ?", self.name, len(chapters)
            )

    def delete(self) -> None:
        """It reads no chapter, so a damaged campaign can be deleted too."""
        with self.saves.changing():
            for row, name, fight in self.saves.rows(
                "SELECT rowid, CAST(campaign AS TEXT), fight FROM chapters"
            ):
                if name == self.name:
                    self.saves.rows("DELETE FROM chapters WHERE rowid = ?", row)
                    self.saves.rows("DELETE FROM fights WHERE id = ?", fight)

    def _at_a_lull(self) -> list[Chapter]:
        chapters = self.present_chapters()
        if chapters and (last := chapters[-1].fight) is not None and not last.is_over:
            raise Illegal(f'The fight "{last.name}" is not over. Go on with it, or type "end" in it.')
        if chapters != self.chapters() and not self.outdated():
            self.leave_later_fights()  # So that they need not be worked out again at every look.
        return chapters


def _at_the_start(encounter: Encounter, revisions: Revisions) -> dict[str, str]:
    """Each revised hero's condition, with the other keys that are revised."""
    sheets, found = encounter.as_data()["fighters"], {}
    for fighter in encounter.fight().participants:
        if fighter.name in revisions:
            sheet = sheets[fighter.sheet_number]
            keys = [key for key in revisions[fighter.name] if key in sheet and key not in STATE]
            stated = [f"{key.replace('_', ' ')} {sheet[key]}" for key in keys]
            found[fighter.name] = ", ".join([fighter.condition(), *stated])
    return found
