"""Adding fighters in mid-fight."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from fracas.core.engine.table import tell
from fracas.core.events import Happening
from fracas.play.commands.action_step import ActionStep
from fracas.play.commands.arguments import Count, Side, Text, side_meant, spelled_side
from fracas.play.commands.base import GmAction, Heading, Reader
from fracas.play.parsing.typed_dice import is_number
from fracas.play.stepping import encounter_edits
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.step_runner import Moment

JOINS = Happening("joins", "{fighter} joins the fight.", "action")
TIMES = re.compile(r"[x\u00d7]([0-9]{1,6})", re.IGNORECASE)


class Times(Count):
    def spell(self, value: int) -> str:
        return f"x{value}"


def _kinds(draft: Draft) -> list[str]:
    return list(dict.fromkeys(sheet.name for sheet in draft.stage.encounter.fighters))


class Add(GmAction):
    """Add a fighter by name. A name in the fight adds more: add thug x3."""

    word, example = "add", "Medic to heroes"
    heading, title, button = Heading.CAST, "Add a fighter", "Add"
    may_reopen_the_fight = True

    name: Annotated[str, Text("A new name, or more of these", suggestions=_kinds)]
    count: Annotated[int, Times("How many")] = 1
    side: Annotated[str, Side("Side, if not its usual one")] = ""
    sheet: Annotated[dict[str, Any] | None, Field(repr=False)] = None
    """Filled in as it is run, so that an action that waits adds what was meant."""

    @classmethod
    def read_values(cls, reader: Reader) -> dict[str, Any]:
        words, reader.words = reader.words, []
        at = max((n for n, word in enumerate(words) if word.lower() == "to" and n), default=len(words))
        name, side, count = words[:at], words[at + 1 :], None
        if len(name) > 1 and is_number(name[0]):
            count = int(name.pop(0))
        for part in (name, side):  # A name that is only "X2" is a name.
            if len(part) > 1 and (times := next(filter(None, map(TIMES.fullmatch, part)), None)):
                count = int(times[1])
                part.remove(times[0])
        known_side = side_meant(reader.draft, " ".join(side)) if side else None
        return {"name": " ".join(name) or None, "count": count, "side": known_side}

    def run(self, draft: Draft) -> Moment:
        side = spelled_side(draft, self.side) if self.side else None
        sheet = encounter_edits.newcomer(draft.stage, draft.position, self.name, side)
        draft.do(self.model_copy(update={"sheet": sheet}))
        return draft.play()

    def carry_out(self, step: ActionStep) -> None:
        known, encounter = set(step.stage.fighters), encounter_edits.with_roles(step.stage.encounter)
        step.replace_encounter(encounter_edits.with_added(encounter, self.sheet or {}, self.count))
        stage, table = step.stage, step.table
        newcomers = [name for name in stage.fighters if name not in known]
        table.seating = stage.seated(replace(step.position.seating, hidden=tuple(table.hidden)), newcomers)
        step.position = replace(step.position, seating=table.seating)
        for name in newcomers:
            table.hide(stage.fighters[name], name in table.seating.hidden)
            stage.referee.admit(stage.fighters[name], True)
            tell(table, stage.fighters[name], JOINS)
