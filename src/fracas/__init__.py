"""Fracas runs tabletop fights by the rules: live, as exact odds, and by the million."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fracas.analysis.odds import AttackOdds as AttackOdds
    from fracas.analysis.odds import attack_odds as attack_odds
    from fracas.analysis.odds import grid as grid
    from fracas.analysis.simulation import Simulation as Simulation
    from fracas.analysis.simulation import simulate as simulate
    from fracas.analysis.story import Story as Story
    from fracas.analysis.story import narrate as narrate
    from fracas.core.build import COMPILED as COMPILED
    from fracas.core.engine.trial import AttackQuery as AttackQuery
    from fracas.core.errors import BadInput as BadInput
    from fracas.core.errors import FracasError as FracasError
    from fracas.core.errors import Illegal as Illegal
    from fracas.core.errors import TooBig as TooBig
    from fracas.core.plugins import rules_in_file as rules_in_file
    from fracas.core.sheets import Encounter as Encounter
    from fracas.files.encounters import load as load
    from fracas.files.encounters import loads as loads
    from fracas.files.importing import import_characters as import_characters
    from fracas.files.roster_toml import sheets_as_toml as sheets_as_toml
    from fracas.play.answering import essentials as essentials
    from fracas.play.campaigns import Campaign as Campaign
    from fracas.play.live import LiveFight as LiveFight
    from fracas.play.questions import DecisionQuestion as DecisionQuestion
    from fracas.play.questions import Dice as Dice
    from fracas.play.questions import RollQuestion as RollQuestion
    from fracas.play.saves import Saves as Saves
    from fracas.reports.handout import handout as handout

# Each name is imported when first used, so that a command loads only what it needs.
_HOMES = {
    "analysis.odds": "AttackOdds attack_odds grid",
    "analysis.simulation": "Simulation simulate",
    "analysis.story": "Story narrate",
    "core.build": "COMPILED",
    "core.engine.trial": "AttackQuery",
    "core.errors": "BadInput FracasError Illegal TooBig",
    "core.plugins": "rules_in_file",
    "core.sheets": "Encounter",
    "files.encounters": "load loads",
    "files.importing": "import_characters",
    "files.roster_toml": "sheets_as_toml",
    "play.answering": "essentials",
    "play.campaigns": "Campaign",
    "play.live": "LiveFight",
    "play.saves": "Saves",
    "play.questions": "DecisionQuestion Dice RollQuestion",
    "reports.handout": "handout",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> Any:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'fracas' has no attribute {name!r}")
        return getattr(import_module(f"fracas.{_HOME_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
