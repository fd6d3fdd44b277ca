"""A campaign's party in the builder: its next fight, and how its heroes would start any draft."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from fracas.core.errors import BadInput
from fracas.core.layouts import keys_of_one_fight
from fracas.core.words import slug
from fracas.files.builder.drafts import Draft, Workbench, game_of, with_own_rules_unnamed
from fracas.files.builder.forms import form_of, keys_that_are_spent, tidied
from fracas.files.toml.writing import are_tables
from fracas.play.campaign.campaigns import Campaign

OF_ONE_SCENE = ("title", "about", "areas", "unread")


@dataclass(frozen=True)
class Start:
    condition: str
    values: dict[str, Any]
    """The keys for which the campaign has another value than the draft."""
    chapter: int
    """The number that the next fight will have, for the sheet's `retyped`."""


def next_fight(campaign: Campaign) -> Draft:
    """The living heroes, under the latest rules. The campaign brings their wounds."""
    if not (party := list(campaign.party().values())):
        raise BadInput("That campaign has no heroes.")
    last = next(each.fight for each in reversed(campaign.chapters()) if each.fight)
    side = campaign.saves.open(last).players_side
    game = game_of(party[-1])
    passing = keys_of_one_fight(game.id)
    fighters = [
        {key: value for key, value in sheet.items() if key not in passing} | {"side": side}
        for member in party
        for sheet in member["fighters"]
        if sheet["starts"] != "dead"
    ]
    rules = {key: value for key, value in party[-1].items() if value and key not in OF_ONE_SCENE}
    return with_own_rules_unnamed(tidied(rules | {"fighters": fighters}, form_of(game.id)))


def starts(bench: Workbench, draft: Draft, campaign: Campaign) -> dict[str, Start]:
    """By name, each of the party's heroes whose sheet is finished."""
    try:
        stated = bench.finished_part(draft)
        encounter = campaign.wounded(stated)
    except (BadInput, ValidationError):  # Saving or starting says what is wrong.
        return {}
    if not encounter.fighters:
        return {}
    system, party = encounter.system, set(map(slug, campaign.party()))
    form, passing = form_of(system)["properties"]["fighters"], keys_of_one_fight(system)
    written = {sheet["name"]: sheet for sheet in tidied(stated.as_data()["fighters"], form)}
    sheets, fight = tidied(encounter.as_data()["fighters"], form), encounter.fight()
    heroes, fields = {name for sheet in encounter.heroes for name in sheet.names()}, fight.fields()
    found, chapter = {}, len(campaign.chapters()) + 1
    for fighter in fight.participants:
        if (name := fighter.name) in heroes and name in written and slug(name) in party:
            sheet = sheets[fighter.sheet_number] | {
                key: fields[name][key] for key in keys_that_are_spent(system)
            }
            values = {
                key: value
                for key, value in sheet.items()
                if value != written[name].get(key) and key not in passing and not are_tables(value)
            }
            found[name] = Start(fighter.condition(), values, chapter)
    return found
