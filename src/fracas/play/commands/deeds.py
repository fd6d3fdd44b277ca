"""Carrying out what the GM has done to the fight."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from dataclasses import replace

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
from fracas.core.events import Happening, OrderSettled
from fracas.core.words import slug
from fracas.play.stepping import effects
from fracas.play.stepping import encounter_edits as rosters
from fracas.play.stepping.position import Deed, Position, Seating
from fracas.play.stepping.stage import EncounterData, Stage, Stages, encounter_of

DEALS = Happening("is dealt damage", "The GM deals {amount}{thing} to {fighter}.", "action", "gm")
HEALS = Happening("is healed", "{fighter} is healed: {thing}.", "action", "side")
SETS = Happening("is changed", "The GM sets {fighter}'s {other} to {thing}.", "action", "gm")
CALLS = Happening("is called on", "The GM calls for a roll from {fighter}: {thing}.", "action", "side")
IS_PUT = Happening("is put", "{fighter} is now in {thing}.", "action")
JOINS = Happening("joins", "{fighter} joins the fight.", "action")
CHANGES_SIDES = Happening("changes sides", "{fighter} goes over to {thing}.", "action")
LEAVINGS = {
    "flee": (FLED, Happening("flees", "{fighter} flees the fight.", "action")),
    "surrender": (SURRENDERED, Happening("surrenders", "{fighter} surrenders.", "action")),
    "remove": (REMOVED, Happening("is removed", "{fighter} is out of the fight.", "action")),
    "knockout": (DOWN, Happening("falls", "{fighter} falls unconscious.", "action")),
    "kill": (DEAD, Happening("dies", "{fighter} dies.", "action")),
}
NOT_DYING = Happening("is not dying", "{fighter} is not dying. To heal it, give an amount.", "action", "gm")
STAYS_HIDDEN = Happening(
    "stays hidden", '{fighter} is hidden. To show it: "reveal {fighter}"', "action", "gm"
)
PRESENT = (STANDING, DOWN, SURRENDERED)
ALIVE = (*PRESENT, AWAITED, FLED, REMOVED)
# For each way out of the fight, the states from which it can be taken.
LEAVES_FROM = {
    "flee": (STANDING, SURRENDERED),
    "surrender": (STANDING,),
    "remove": (*PRESENT, AWAITED, FLED),
    "knockout": (STANDING, SURRENDERED, AWAITED, FLED),
    "kill": (*PRESENT, AWAITED, FLED),
}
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


class Doing:
    """One deed in progress. Its methods are the kinds of deed."""

    def __init__(self, deed: Deed, position: Position, stages: Stages) -> None:
        self.deed, self.position, self.stages = deed, position, stages

    @property
    def stage(self) -> Stage:
        return self.stages[self.position.roster]

    @property
    def fighter(self) -> Participant:
        return self.stage.fighters[self.deed.fighter]

    def _tell(self, happening: Happening, other: str = "", thing: str = "") -> None:
        tell(self.stage.table, self.fighter, happening, other, thing, self.deed.amount)

    def damage(self) -> None:
        require(self.fighter, PRESENT)
        self._tell(DEALS, thing="".join(f" {word}" for word in self.deed.words))
        self.stage.referee.hurt(self.stage.table, self.fighter, self.deed.amount, self.deed.words)

    def heal(self) -> None:
        require(self.fighter, ALIVE)
        referee, table = self.stage.referee, self.stage.table
        referee.heal(table, self.fighter, self.deed.amount)
        if self.deed.amount:  # Any healing wakes one who was knocked out unhurt.
            referee.mind_vigor(table, self.fighter, 0)
        self._tell(HEALS, thing=self.fighter.condition())

    def stabilize(self) -> None:
        require(self.fighter, ALIVE)
        before = self.stage.referee.state_of(self.fighter)
        self.stage.referee.stabilize(self.fighter)
        was_dying = self.stage.referee.state_of(self.fighter) != before
        self._tell(HEALS if was_dying else NOT_DYING, thing=self.fighter.condition())

    def set(self) -> None:
        """The words are the number's name and, for a change, its sign."""
        referee, fighter, (word, sign) = self.stage.referee, self.fighter, self.deed.words
        number, before = referee.numbers(fighter)[word], fighter.vigor()
        value = (
            max(referee.read(fighter, number.field) + int(f"{sign}{self.deed.amount}"), 0)
            if sign
            else self.deed.amount
        )
        if value > number.most:
            raise Illegal(f"{fighter.name}'s {word} can be at most {number.most:,}.")
        referee.write(fighter, **{number.field: value})
        if fighter.vigor() != before:
            require(fighter, ALIVE)
        self._tell(SETS, word, str(value))
        referee.mind_vigor(self.stage.table, fighter, before)

    def check(self) -> None:
        require(self.fighter, PRESENT)
        self._tell(CALLS, thing=" ".join(self.deed.words))
        self.stage.referee.check(self.stage.table, self.fighter, self.deed.words)

    def put(self) -> None:
        self.stage.referee.put(self.stage.table, self.fighter, self.deed.words[0])
        self._tell(IS_PUT, thing=self.deed.words[0])

    def conceal(self) -> None:
        self.stage.table.hide(self.fighter, bool(self.deed.amount))
        self.stage.referee.conceal(self.fighter, bool(self.deed.amount))

    def leave(self) -> None:
        status, happening = LEAVINGS[self.deed.words[0]]
        require(self.fighter, LEAVES_FROM[self.deed.words[0]])
        if self.fighter.status == AWAITED:
            self.stage.table.hide(self.fighter)
        self._tell(happening)
        self.stage.referee.leave(self.stage.table, self.fighter, status)

    def enter(self) -> None:
        require(self.fighter, WHY_NOT.keys() - {STANDING})
        self.stage.referee.stabilize(self.fighter)
        self.stage.referee.stand(self.fighter)
        self._tell(JOINS)
        if self.fighter.is_unseen:
            self._tell(STAYS_HIDDEN)

    def order(self) -> None:
        """With an amount, whoever was about to act still does."""
        referee, stage = self.stage.referee, self.stage
        if not referee.has_order():
            raise Illegal("There is no order to change until initiative is settled.")
        for name in self.deed.words:
            require(stage.fighters[name], [STANDING])
        to_come = referee.turns()[1]
        first = to_come[: self.deed.amount and not referee.is_in_mid_turn()]
        named = [stage.fighters[name].index for name in self.deed.words]
        referee.reorder(list(dict.fromkeys([*first, *(each for each in named if each in to_come), *to_come])))
        still = [each.name for each in referee.order.still_to_act() if each.status == STANDING]
        stage.table.report(OrderSettled(tuple(still)))

    def now(self) -> None:
        referee = self.stage.referee
        if not referee.has_order() or referee.is_in_mid_turn() or self.fighter.status != STANDING:
            raise Illegal(f"{self.fighter.name} can cut in only while standing, and between two turns.")
        referee.reorder(list(dict.fromkeys([self.fighter.index, *referee.turns()[1]])))
        referee.give_a_turn(self.fighter)
        self.stage.table.clock = effects.put_back_a_turn(self.stage.table.clock)

    def end(self) -> None:
        self.stage.referee.end(self.stage.table, self.deed.words[0] if self.deed.words else None)

    def edit(self) -> None:
        key, value = self.deed.words
        before = self.fighter.vigor()
        encounter = rosters.with_roles(self.stage.encounter)
        sheet = encounter.as_data()["fighters"][self.fighter.sheet_number]
        first_sheets = {slug(sheet["name"]): sheet} | self.position.first_sheets
        self.position = replace(self.position, first_sheets=first_sheets)
        self._recast(rosters.edited(encounter, self.fighter.name, {key: value}))
        if key == "side":
            self._tell(CHANGES_SIDES, thing=self.fighter.side_name)
        else:
            self._tell(SETS, key.replace("_", " "), value)
        self.stage.referee.mind_vigor(self.stage.table, self.fighter, before)

    def add(self) -> None:
        """The one word is a sheet, as JSON."""
        known, encounter = set(self.stage.fighters), rosters.with_roles(self.stage.encounter)
        self._recast(rosters.with_added(encounter, json.loads(self.deed.words[0]), self.deed.amount))
        stage, table = self.stage, self.stage.table
        newcomers = [name for name in stage.fighters if name not in known]
        seating = seated(replace(self.position.seating, hidden=tuple(table.hidden)), stage, newcomers)
        self.position = replace(self.position, seating=seating)
        table.seating = seating
        for name in newcomers:
            table.hide(stage.fighters[name], name in seating.hidden)
            stage.referee.admit(stage.fighters[name], True)
            tell(table, stage.fighters[name], JOINS)

    def _recast(self, roster: EncounterData) -> None:
        old = self.stage
        fields = old.fight.fields()
        self.position = replace(
            self.position, roster=self.stages.add(encounter_of(roster, self.stages.own_rules))
        )
        new = self.stage
        fresh = new.encounter.fight().fields()
        new.fight.restore_fields({name: each | fields.get(name, {}) for name, each in fresh.items()})
        if old.fight.winning_side() in new.fight.sides:
            new.fight.winner = new.fight.sides.index(str(old.fight.winning_side()))
        elif old.fight.length:
            new.fight.winner = NOBODY
        new.table.start_step(self.position, old.table.answerer, True)


def seated(seating: Seating, stage: Stage, newcomers: list[str]) -> Seating:
    """Heroes roll real dice. A newcomer is left to its tactics if its look-alikes are."""
    sheets = {name: stage.encounter.fighters[each.sheet_number] for name, each in stage.fighters.items()}
    auto_kinds = {sheets[name].name for name in seating.auto}
    # A second Rook must not give away the name of the first.
    known_as = {name: sheets[name].alias or seating.aliases.get(sheets[name].name) for name in newcomers}
    aliases = {name: name.replace(sheets[name].name, alias, 1) for name, alias in known_as.items() if alias}
    return replace(
        seating,
        auto=(*seating.auto, *(name for name in newcomers if sheets[name].name in auto_kinds)),
        real_dice=(*seating.real_dice, *(name for name in newcomers if name in stage.heroes)),
        hidden=(*seating.hidden, *(name for name in newcomers if sheets[name].starts_hidden())),
        aliases=seating.aliases | aliases,
    )


def carry_out(deed: Deed, position: Position, stages: Stages) -> Position:
    doing = Doing(deed, position, stages)
    KINDS[deed.do](doing)
    settle(doing.position, doing.stage)
    return doing.position


def settle(position: Position, stage: Stage) -> None:
    """Only after the last deed of an order, so that a blast that fells everyone has no winner."""
    deed, *later = position.deeds
    if deed.do != "end" and not (later and later[0].order == deed.order):
        stage.referee.settle(stage.table, deed.do in ("add", "enter") or deed.words[:1] == ("side",))


KINDS: dict[str, Callable[[Doing], None]] = {
    name: method for name, method in vars(Doing).items() if callable(method) and not name.startswith("_")
}
