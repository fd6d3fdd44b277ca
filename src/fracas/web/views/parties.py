"""Each campaign's party as it stands, and which campaign an encounter is for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from fracas.core.errors import FracasError
from fracas.core.sheets import Encounter
from fracas.core.words import slug
from fracas.play.campaign.campaigns import Campaign, Outdated
from fracas.play.parsing.durations import in_words
from fracas.play.storage.saves import Saves


@dataclass(frozen=True)
class Standing:
    name: str
    system: str
    conditions: dict[str, str]
    problem: str
    rested: str | None
    """For how long, if a rest is the last thing that happened."""
    outdated: list[Outdated]


def standings(saves: Saves) -> list[Standing]:
    """The campaign that was played last comes first."""
    systems = {each.campaign: each.system for each in saves.fights() if each.campaign}
    return [_standing(saves, name, system) for name, system in systems.items()]


def _standing(saves: Saves, name: str, system: str) -> Standing:
    rested = None
    try:
        campaign = Campaign(saves, name)
        last = campaign.chapters()[-1]
        rested = None if last.fight else in_words(last.hours)
        return Standing(name, system, campaign.conditions(), "", rested, campaign.outdated())
    except FracasError as error:
        return Standing(name, system, {}, str(error), rested, [])


def campaign_for(encounter: Encounter | None, campaigns: Iterable[Standing]) -> str:
    """The first whose party has one of its heroes, if any has."""
    if encounter is None:
        return ""
    heroes = {slug(name) for sheet in encounter.heroes for name in sheet.names()}
    same_game = (each for each in campaigns if each.system == encounter.system)
    return next((each.name for each in same_game if heroes & set(map(slug, each.conditions))), "")
