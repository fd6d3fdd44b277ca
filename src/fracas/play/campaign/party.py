"""What heroes take out of a fight, and what they bring to the next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.table import Table
from fracas.core.fighter_sheet import STARTS, BaseFighter
from fracas.core.layouts import keys_of_one_fight
from fracas.core.words import slug
from fracas.play.stepping.encounter_edits import Sheet
from fracas.play.stepping.stage import EncounterData, Stage, encounter_of

WORD_FOR_STATUS = {status: word for word, status in STARTS.items()}
CASTING = ("name", "side", "hero", "alias")
"""Each encounter says for itself who a hero is in it."""
STATE = ("carries", "starts")
"""The keys that hold a hero's wounds."""

Party = dict[str, EncounterData]
"""For each hero, an encounter of its own: its sheet and what it carries, under its last fight's rules."""


def alone(member: EncounterData, own_rules: Sequence[type[HouseRule]]) -> Stage:
    """The hero between fights, without the last one's cover, hiding or surprise."""
    (sheet,), passing = member["fighters"], keys_of_one_fight(member["system"])
    lasting = {key: value for key, value in sheet.items() if key in STATE or key not in passing}
    return Stage(encounter_of(member | {"fighters": [lasting]}, own_rules))


def member_named(party: Party, name: str) -> EncounterData | None:
    return next((member for each, member in party.items() if slug(each) == slug(name)), None)


def after_fight(party: Party, stage: Stage) -> Party:
    """Those who sat it out stay as they were."""
    present = set(map(slug, stage.heroes))
    return {name: member for name, member in party.items() if slug(name) not in present} | _heroes_of(stage)


def after_rest(party: Party, hours: int, under_care: bool, own_rules: Sequence[type[HouseRule]]) -> Party:
    rested: Party = {}
    for member in party.values():
        stage = alone(member, own_rules)
        stage.fight.finished = True
        stage.referee.rest(Table(False), hours, under_care)
        rested |= _heroes_of(stage)
    return rested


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
            "starts": WORD_FOR_STATUS.get(fighter.status, "standing"),
        }
        party[name] = stage.roster | {"fighters": [sheet | state]}
    return party


def brought(stated: BaseFighter, last_stated: BaseFighter | None, member: EncounterData) -> Sheet:
    """The keys that a campaign fills in, on a sheet as an encounter states it.

    A value that is retyped, or stated otherwise than last time, is the GM's new word. Any other gives way.
    """

    def is_new(key: str) -> bool:
        if last_stated is None or stated.retyped.get(key) not in (None, last_stated.retyped.get(key)):
            return True
        return bool(getattr(stated, key) != getattr(last_stated, key))

    (present,), passing = member["fighters"], (*CASTING, *keys_of_one_fight(member["system"]))
    now = type(stated).model_validate(present)
    keys = {key: value for key, value in present.items() if key not in passing and not is_new(key)}
    if _names_others(stated) or _names_others(now):
        keys.pop("orders", None)
    carries = dict(present["carries"])
    for key in _balances(stated):
        if key in stated.model_fields_set and is_new(key):
            carries.pop(key, None)
        elif key in present and key not in keys:
            gap = int(str(now.value_of(key))) - int(str(stated.value_of(key)))
            carries[key] = carries.get(key, 0) + gap
    return keys | {"carries": carries, "starts": present["starts"]}


def _names_others(sheet: BaseFighter) -> bool:
    orders = sheet.standing_orders()
    return bool(orders.protect or orders.focus_on)


def _balances(sheet: BaseFighter) -> list[str]:
    """The keys that say what a hero has left, as Karma does. Health says what it has when unhurt."""
    keys = type(sheet).model_fields
    return [key for key, most in sheet.lasting().items() if key in keys and sheet.value_of(key) != most]
