"""The step in which one of the GM's actions is carried out."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from fracas.core.engine.participant import (
    AWAITED,
    DEAD,
    DOWN,
    FLED,
    NOBODY,
    REMOVED,
    STANDING,
    SURRENDERED,
    Participant,
)
from fracas.core.engine.table import tell
from fracas.core.errors import Illegal
from fracas.core.events import Happening
from fracas.core.referee import Referee
from fracas.core.words import slug
from fracas.play.stepping import encounter_edits
from fracas.play.stepping.asking_table import AskingTable
from fracas.play.stepping.position import Position
from fracas.play.stepping.stage import EncounterData, Stage, Stages, encounter_of

PRESENT = (STANDING, DOWN, SURRENDERED)
ALIVE = (*PRESENT, AWAITED, FLED, REMOVED)
WHY_NOT = {
    STANDING: "{name} is in the fight already.",
    AWAITED: '{name} has not arrived. "return {name}" brings it in now, and "remove {name}" keeps it away.',
    DOWN: '{name} is down. To get it up: "return {name} !"',
    DEAD: '{name} is dead. To undo that: "return {name} !"',
    FLED: '{name} has fled. To bring it back: "return {name}"',
    SURRENDERED: '{name} has surrendered. To have it fight on: "return {name}"',
    REMOVED: '{name} has been removed. To bring it back: "return {name}"',
}


def require(fighter: Participant, statuses: Collection[int]) -> None:
    if fighter.status not in statuses:
        raise Illegal(WHY_NOT[fighter.status].format(name=fighter.name))


def all_but(status: int) -> set[int]:
    return WHY_NOT.keys() - {status}


class ActionStep:
    """What the first waiting action works with. Changing a sheet gives it a new `stage` and `position`."""

    def __init__(self, position: Position, stages: Stages) -> None:
        self.position, self.stages = position, stages
        self._action = position.actions[0].action

    @property
    def stage(self) -> Stage:
        return self.stages[self.position.roster]

    @property
    def table(self) -> AskingTable:
        return self.stage.table

    @property
    def referee(self) -> Referee:
        return self.stage.referee

    @property
    def fighter(self) -> Participant:
        return self.stage.fighters[self._action.fighters[0]]

    def tell(self, happening: Happening, other: str = "", thing: str = "", amount: int = 0) -> None:
        tell(self.table, self.fighter, happening, other, thing, amount)

    def run(self) -> Position:
        self._action.carry_out(self)
        self.settle()
        return self.position

    def settle(self) -> None:
        """Only after the last action of an entry, so that a blast that fells everyone has no winner."""
        this, *later = self.position.actions
        if self._action.settles_the_fight and not (later and later[0].entry == this.entry):
            self.referee.settle(self.table, self._action.may_reopen_the_fight)

    def edit_sheet(self, changes: Mapping[str, Any]) -> None:
        """For this fighter alone. The sheet as it was is kept for newcomers of its kind."""
        encounter = encounter_edits.with_roles(self.stage.encounter)
        sheet = encounter.as_data()["fighters"][self.fighter.sheet_number]
        first_sheets = {slug(sheet["name"]): sheet} | self.position.first_sheets
        self.position = replace(self.position, first_sheets=first_sheets)
        self.replace_encounter(encounter_edits.edited(encounter, self.fighter.name, changes))

    def replace_encounter(self, data: EncounterData) -> None:
        """Everyone who is in both keeps its state."""
        old = self.stage
        fields = old.fight.fields()
        self.position = replace(
            self.position, roster=self.stages.add(encounter_of(data, self.stages.own_rules))
        )
        new = self.stage
        fresh = new.encounter.fight().fields()
        new.fight.restore_fields({name: each | fields.get(name, {}) for name, each in fresh.items()})
        if old.fight.winning_side() in new.fight.sides:
            new.fight.winner = new.fight.sides.index(str(old.fight.winning_side()))
        elif old.fight.length:
            new.fight.winner = NOBODY
        new.table.start_step(self.position, old.table.answerer, True)
