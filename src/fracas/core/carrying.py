"""Starting a fight with what a fighter brings from an earlier one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.engine.participant import DOWN, Participant
from fracas.core.engine.tape import NamedTape
from fracas.core.fighter_sheet import STARTS, BaseFighter

if TYPE_CHECKING:
    from fracas.core.engine.fight import Fight


def bring_wounds(fight: Fight, fighter: Participant, sheet: BaseFighter) -> None:
    """Applies the sheet's `carries` and `starts` to a fresh fighter."""
    if not sheet.carries and sheet.starts == "standing":
        return
    fighter.keep(fresh := NamedTape({}))
    most, known = sheet.lasting(), fresh.fields.keys() & sheet.carries
    carried = {key: min(max(fresh.fields[key] + sheet.carries[key], 0), most[key]) for key in known}
    fighter.keep(NamedTape({fighter.name: carried}))
    if sheet.starts != "standing" or fighter.vigor() <= 0:
        fight.set_status(fighter, max(STARTS[sheet.starts], DOWN))
