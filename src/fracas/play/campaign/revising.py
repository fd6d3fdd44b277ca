"""Changing what heroes brought into a fight that has already begun."""

from __future__ import annotations

from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.events import Happening
from fracas.core.sheets import Encounter
from fracas.play.commands.base import GmAction
from fracas.play.commands.catalog.leaving import Kill, KnockOut, Return
from fracas.play.history.journal import Revisions
from fracas.play.stepping import encounter_edits as rosters
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.stage import encounter_of
from fracas.play.stepping.step_runner import Moment

IS_REVISED = Happening(
    "is revised", "After a change to an earlier fight, {fighter} is now: {thing}.", "action", "side"
)
BECOMES: dict[int, type[GmAction]] = {STANDING: Return, DOWN: KnockOut, DEAD: Kill}


def revised(encounter: Encounter, revisions: Revisions) -> Encounter:
    for name, changes in revisions.items():
        roster = rosters.edited(encounter, name, changes)
        sheets = [{key: each[key] for key in each if each[key] is not None} for each in roster["fighters"]]
        encounter = encounter_of(roster | {"fighters": sheets}, encounter.own_rules)
    return encounter


def revise(draft: Draft, revisions: Revisions) -> Moment:
    """What was played stays as it was. Each number moves by as much as its starting value does."""
    roster = draft.stages.add(revised(draft.stage.encounter, revisions))
    old, stage = draft.stage.encounter.fight(), draft.stages[roster]
    new, referee = stage.encounter.fight(), stage.referee
    old_fields, new_fields = old.fields(), new.fields()
    stage.fight.restore_fields(draft.position.fields)
    actions, conditions = [], {}
    for name in revisions:
        fighter, now = stage.fighters[name], dict(draft.position.fields[name])
        for key, most in stage.encounter.fighters[fighter.sheet_number].lasting().items():
            if key in now:
                moved = now[key] + new_fields[name][key] - old_fields[name][key]
                now[key] = min(max(moved, 0), max(most, now[key]))
        stage.fight.restore_fields(stage.fight.fields() | {name: now})
        began, begins = (each.participants[fighter.index].status for each in (old, new))
        status = begins if begins == DEAD != began or fighter.status == began else fighter.status
        if status == STANDING and fighter.vigor() <= 0:
            status = DOWN
        # A fight that was over before its first entry, for want of heroes, has to be opened again.
        if status == STANDING != fighter.status and not (stage.fight.length and draft.number == 1):
            referee.stabilize(fighter)
            referee.stand(fighter)
        if status == fighter.status:
            conditions[name] = fighter.condition()
        else:
            actions.append(BECOMES[status](fighters=(name,)))
    draft.change(roster=roster, fields=stage.fight.fields())
    for name, condition in conditions.items():
        draft.tell(name, IS_REVISED, condition)
    if actions:
        draft.do(*actions)
    return draft.play()
