"""A party that keeps its wounds from fight to fight, and heals as the clock advances."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from fracas.core.engine.table import Table
from fracas.core.errors import BadInput, Illegal
from fracas.core.sheets import STARTS, Encounter
from fracas.core.words import look_up, slug
from fracas.play import rosters
from fracas.play.live import LiveFight
from fracas.play.saves import SavedFight, Saves, free_name
from fracas.play.stage import Roster, Stage, encounter_of

LONGEST_REST = 24 * 365 * 10
STATES = {status: word for word, status in STARTS.items()}

Party = dict[str, Roster]
"""For each hero, an encounter of its own: its sheet and what it carries, under its last fight's rules."""


@dataclass(frozen=True)
class Chapter:
    """A fight or a rest."""

    number: int
    fight: SavedFight | None
    hours: int
    party: Party
    """Before a fight, or after a rest."""


def campaign_names(saves: Saves) -> list[str]:
    return [name for (name,) in saves.rows("SELECT DISTINCT campaign FROM chapters ORDER BY campaign")]


class Campaign:
    def __init__(self, saves: Saves, name: str, may_be_new: bool = False) -> None:
        self.saves = saves
        known = {each: each for each in campaign_names(saves)}
        self.name = free_name(name, ()) if may_be_new else look_up("campaign", name, known)

    def chapters(self) -> list[Chapter]:
        fights = {each.id: each for each in self.saves.fights()}
        query = "SELECT number, fight, hours, party FROM chapters WHERE campaign = ? ORDER BY number"
        rows = self.saves.rows(query, self.name)
        return [
            Chapter(number, fights.get(fight), hours, json.loads(party))
            for number, fight, hours, party in rows
        ]

    def party(self) -> Party:
        """As it stands now. It is read from the last fight, so an undo there counts here too."""
        if not (chapters := self.chapters()):
            return {}
        last = chapters[-1]
        return (
            last.party
            if last.fight is None
            else _updated(last.party, _heroes_of(self.saves.open(last.fight.name).stage))
        )

    def conditions(self, party: Party | None = None) -> dict[str, str]:
        members = self.party() if party is None else party
        return {name: self._alone(member).fighters[name].condition() for name, member in members.items()}

    def _alone(self, member: Roster) -> Stage:
        return Stage(encounter_of(member, self.saves.own_rules))

    def wounded(self, encounter: Encounter) -> Encounter:
        """The encounter, with those of its heroes who are in the party as they now are."""
        party = {slug(name): member for name, member in self.party().items()}
        if party and (system := next(iter(party.values()))["system"]) != encounter.system:
            raise BadInput(
                f'The campaign "{self.name}" is played in {system}, and this is {encounter.system}.'
            )
        for name in [name for sheet in encounter.heroes for name in sheet.names()]:
            if member := party.get(slug(name)):
                (sheet,) = member["fighters"]
                state = {"carries": sheet["carries"], "starts": sheet["starts"]}
                encounter = encounter_of(rosters.edited(encounter, name, state), encounter.own_rules)
        return encounter

    def start(self, encounter: Encounter, name: str, seed: int | None = None) -> LiveFight:
        with self.saves.changing():
            self._require_a_lull()
            party = self.party()
            live = self.saves.start(self.wounded(encounter), name, seed)
            self.add_chapter(self.saves.find(live.journal.name).id, 0, party)
        return live

    def adopt(self, fight: str) -> None:
        """Makes a fight that was played on its own the first chapter."""
        saved = self.saves.find(fight)
        with self.saves.changing():
            if saved.campaign is not None or self.chapters():
                raise Illegal("Only a fight that is in no campaign can begin a new one.")
            self.add_chapter(saved.id, 0, {})

    def rest(self, hours: int, under_care: bool = False) -> None:
        if not 0 <= hours <= LONGEST_REST:
            raise BadInput("A rest lasts from no time at all to ten years.")
        with self.saves.changing():
            self._require_a_lull()
            party: Party = {}
            for member in self.party().values():
                stage = self._alone(member)
                stage.fight.finished = True
                stage.referee.rest(Table(False), hours, under_care)
                party |= _heroes_of(stage)
            self.add_chapter(None, hours, party)

    def take_back_rest(self) -> None:
        with self.saves.changing():
            chapters = self.chapters()
            if not chapters or chapters[-1].fight is not None:
                raise Illegal("The last thing in this campaign is not a rest.")
            self.saves.rows(
                "DELETE FROM chapters WHERE campaign = ? AND number = ?", self.name, len(chapters)
            )

    def delete(self) -> None:
        with self.saves.changing():
            fights = [each.fight.name for each in self.chapters() if each.fight]
            self.saves.rows("DELETE FROM chapters WHERE campaign = ?", self.name)
            for name in fights:
                self.saves.delete(name)

    def _require_a_lull(self) -> None:
        chapters = self.chapters()
        if chapters and (last := chapters[-1].fight) is not None and not last.is_over:
            raise Illegal(f'The fight "{last.name}" is not over. Go on with it, or type "end" in it.')

    def add_chapter(self, fight: int | None, hours: int, party: Party) -> None:
        row = (self.name, len(self.chapters()) + 1, fight, hours, json.dumps(party))
        self.saves.rows("INSERT INTO chapters VALUES (?, ?, ?, ?, ?)", *row)


def _updated(party: Party, heroes: Party) -> Party:
    present = set(map(slug, heroes))
    return {name: member for name, member in party.items() if slug(name) not in present} | heroes


def _heroes_of(stage: Stage) -> Party:
    """What a hero carries is its difference from its sheet, so a sheet that improves keeps its wounds."""
    fields, party = stage.fight.fields(), {}
    for name in stage.heroes:
        fighter = stage.fighters[name]
        own: dict[str, Any] = {
            "name": name,
            "count": 1,
            "arrives": 1,
            "hero": True,
            "carries": {},
            "starts": "standing",
        }
        sheet = stage.roster["fighters"][fighter.sheet_number] | own
        sheet.pop("numbered_from", None)
        fresh = encounter_of(stage.roster | {"fighters": [sheet]}, stage.encounter.own_rules)
        full = fresh.fight().fields()[name]
        carries = {key: fields[name][key] - full[key] for key in fresh.fighters[0].lasting() if key in full}
        state = {
            "carries": {key: n for key, n in carries.items() if n},
            "starts": STATES.get(fighter.status, "standing"),
        }
        party[name] = stage.roster | {"fighters": [sheet | state]}
    return party
