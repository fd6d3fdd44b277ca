"""Changing who is in an encounter, and what their sheets say."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from fracas.core.errors import BadInput
from fracas.core.sheets import Encounter
from fracas.core.words import quoted, slug
from fracas.play.stepping.position import Position
from fracas.play.stepping.stage import EncounterData, Stage, encounter_of

Sheet = dict[str, Any]


def _run_of(sheet: Sheet, first: int, count: int) -> list[Sheet]:
    return [sheet | {"numbered_from": first, "count": count}] if count else []


def edited(encounter: Encounter, fighter: str, changes: Mapping[str, Any]) -> EncounterData:
    """One of six thugs gets a sheet of its own, and everyone keeps both name and place."""
    roster = encounter.as_data()
    place = next(n for n, sheet in enumerate(encounter.fighters) if fighter in sheet.names())
    sheet, names = roster["fighters"][place], encounter.fighters[place].names()
    parts = [sheet | dict(changes)]
    if len(names) > 1:
        first, before = encounter.fighters[place].numbered_from or 1, names.index(fighter)
        own = _run_of(parts[0], first + before, 1)
        parts = [
            *_run_of(sheet, first, before),
            *own,
            *_run_of(sheet, first + before + 1, len(names) - before - 1),
        ]
    return roster | {"fighters": [*roster["fighters"][:place], *parts, *roster["fighters"][place + 1 :]]}


def with_roles(encounter: Encounter) -> Encounter:
    """Each sheet says whether it is a hero's, so that a change of sides or a newcomer cannot alter that."""
    roster = encounter.as_data()
    sheets = zip(roster["fighters"], encounter.are_heroes(), strict=True)
    marked = [sheet | {"hero": is_hero} for sheet, is_hero in sheets]
    return encounter_of(roster | {"fighters": marked}, encounter.own_rules)


def newcomer(stage: Stage, position: Position, name: str, side: str | None) -> Sheet:
    """One more of a kind, as that kind first came to the fight, or else an ordinary fighter.

    "Thug 7" is a Thug, with that number.
    """
    present = with_roles(stage.encounter).as_data()["fighters"]
    first = [position.first_sheets.get(slug(sheet["name"]), sheet) for sheet in present]
    players_side = next((sheet["side"] for sheet in first if sheet["hero"]), None)
    foes_side = next((sheet["side"] for sheet in first if sheet["side"] != players_side), "foes")
    kinds: dict[str, Sheet] = {slug(sheet["name"]): sheet for sheet in reversed(first)}
    ordinary = {"name": name, "side": foes_side, "hero": False, **stage.referee.ordinary}
    kind, _, number = slug(name).rpartition("-")
    if slug(name) not in kinds and kind in kinds and number.isdecimal() and len(number) < 6:
        if int(number) < next_number(stage.encounter, kind):
            raise BadInput(f"{quoted(name)} is taken. For one more, leave the number out.")
        sheet = kinds[kind] | {"numbered_from": int(number)}
    else:
        sheet = kinds.get(slug(name)) or kinds.get(slug(name).removesuffix("s")) or ordinary
    return sheet if side in (None, sheet["side"]) else sheet | {"side": side, "hero": side == players_side}


def next_number(encounter: Encounter, name: str) -> int:
    """A label is never used twice, and those who have left stay on the roster to keep theirs."""
    taken = [
        re.fullmatch(rf"{re.escape(slug(name))}(?:-(\d+))?", slug(seat.name)) for seat in encounter.seats()
    ]
    return max((int(found[1] or 1) for found in taken if found), default=0) + 1


def with_added(encounter: Encounter, sheet: Sheet, count: int) -> EncounterData:
    number = max(next_number(encounter, sheet["name"]), sheet.get("numbered_from") or 1)
    fresh = {
        key: value
        for key, value in sheet.items()
        if key not in ("arrives", "carries", "starts", "surprised", "numbered_from")
    }
    numbering = {"numbered_from": number} if number > 1 else {}
    roster = encounter.as_data()
    return roster | {"fighters": [*roster["fighters"], fresh | {"count": count} | numbering]}
