"""Checking that an encounter's fighters and sides make a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.errors import Misplaced
from fracas.core.fields import refer, require_unique
from fracas.core.fighter_sheet import MOST_FIGHTERS
from fracas.core.settings import MAX_ROUNDS
from fracas.core.words import nearest, quoted, slug

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter


def check_fighters(encounter: Encounter) -> None:
    """It also gives each side one spelling."""
    if (everyone := sum(sheet.count for sheet in encounter.fighters)) > MOST_FIGHTERS:
        raise Misplaced(f"there are {everyone:,} fighters, and the limit is {MOST_FIGHTERS}.", "fighters")
    require_unique(((seat.sheet, seat.name) for seat in encounter.seats()), "fighters")
    spellings: dict[str, str] = {}
    for place, sheet in enumerate(encounter.fighters):
        side = sheet.side.rstrip(".,;") or sheet.side
        sheet.side = spellings.setdefault(slug(side), side)
        if sheet.arrives > int(encounter.settings[MAX_ROUNDS.id]):
            raise Misplaced("that is after the last round (max-rounds).", "fighters", place, "arrives")


def check_sides(encounter: Encounter) -> None:
    """A misspelled side would quietly fight its own friends."""
    words = [side for side in encounter.sides if side.isalpha()]
    for number, side in enumerate(words):
        if guess := nearest(side, words[:number], likeness=0.87):
            place = [sheet.side for sheet in encounter.fighters].index(side)
            cure = "Spell it the same, or name the sides further apart."
            raise Misplaced(f'{quoted(side)} is nearly "{guess}". {cure}', "fighters", place, "side")
    if len(encounter.sides) < 2:
        raise Misplaced("a fight needs fighters on at least two sides.", "fighters")


def check_names_in_orders(encounter: Encounter) -> None:
    for place, sheet in enumerate(encounter.fighters):
        orders = sheet.standing_orders()
        for kind, name in (("friend", orders.protect), ("foe", orders.focus_on)):
            if name is not None:
                among = [
                    each for each in encounter.fighters if (each.side == sheet.side) == (kind == "friend")
                ]
                names = dict.fromkeys(name for each in among for name in (each.name, *each.names()))
                refer(kind, name, names, "fighters", place, "orders")
