"""Fracas runs tabletop fights by the rules: live, as exact odds, and by the million."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fracas.analysis.balancing.balance import Balance as Balance
    from fracas.analysis.balancing.balance import balance as balance
    from fracas.analysis.balancing.sweep import Sweep as Sweep
    from fracas.analysis.balancing.sweep import sweep as sweep
    from fracas.analysis.comparing.compare import compare as compare
    from fracas.analysis.comparing.contrasts import Contrast as Contrast
    from fracas.analysis.comparing.results import Comparison as Comparison
    from fracas.analysis.odds import AttackOdds as AttackOdds
    from fracas.analysis.odds import attack_odds as attack_odds
    from fracas.analysis.odds import grid as grid
    from fracas.analysis.pool import ClusterLost as ClusterLost
    from fracas.analysis.simulation import Simulation as Simulation
    from fracas.analysis.simulation import simulate as simulate
    from fracas.analysis.story import Story as Story
    from fracas.analysis.story import narrate as narrate
    from fracas.analysis.whole_fight import ExactOdds as ExactOdds
    from fracas.analysis.whole_fight import SampledOdds as SampledOdds
    from fracas.analysis.whole_fight import exact_odds as exact_odds
    from fracas.analysis.whole_fight import fight_odds as fight_odds
    from fracas.core.build import COMPILED as COMPILED
    from fracas.core.engine.trial import AttackQuery as AttackQuery
    from fracas.core.errors import BadInput as BadInput
    from fracas.core.errors import Cancelled as Cancelled
    from fracas.core.errors import FracasError as FracasError
    from fracas.core.errors import Illegal as Illegal
    from fracas.core.errors import TooBig as TooBig
    from fracas.core.left_out import left_out as left_out
    from fracas.core.plugins import rules_in_file as rules_in_file
    from fracas.core.sheets import Encounter as Encounter
    from fracas.files.encounters.loading import load as load
    from fracas.files.encounters.loading import loads as loads
    from fracas.files.rosters.importing import import_characters as import_characters
    from fracas.files.rosters.writing import sheets_as_toml as sheets_as_toml
    from fracas.play.campaign.campaigns import Campaign as Campaign
    from fracas.play.live import LiveFight as LiveFight
    from fracas.play.stepping.answering import essentials as essentials
    from fracas.play.stepping.questions import DecisionQuestion as DecisionQuestion
    from fracas.play.stepping.questions import Dice as Dice
    from fracas.play.stepping.questions import RollQuestion as RollQuestion
    from fracas.play.storage.saves import Saves as Saves
    from fracas.reports.handout import handout as handout
    from fracas.reports.lab.describing import report as report
    from fracas.reports.lab.saved import as_csv as as_csv
    from fracas.reports.lab.saved import as_html as as_html

# Each name is imported when first used, so that a command loads only what it needs.
_HOMES = {
    "analysis.balancing.balance": "Balance balance",
    "analysis.balancing.sweep": "Sweep sweep",
    "analysis.comparing.compare": "compare",
    "analysis.comparing.contrasts": "Contrast",
    "analysis.comparing.results": "Comparison",
    "analysis.whole_fight": "ExactOdds SampledOdds exact_odds fight_odds",
    "reports.lab.describing": "report",
    "reports.lab.saved": "as_csv as_html",
    "analysis.odds": "AttackOdds attack_odds grid",
    "analysis.pool": "ClusterLost",
    "analysis.simulation": "Simulation simulate",
    "analysis.story": "Story narrate",
    "core.build": "COMPILED",
    "core.engine.trial": "AttackQuery",
    "core.errors": "BadInput Cancelled FracasError Illegal TooBig",
    "core.left_out": "left_out",
    "core.plugins": "rules_in_file",
    "core.sheets": "Encounter",
    "files.encounters.loading": "load loads",
    "files.rosters.importing": "import_characters",
    "files.rosters.writing": "sheets_as_toml",
    "play.stepping.answering": "essentials",
    "play.campaign.campaigns": "Campaign",
    "play.live": "LiveFight",
    "play.storage.saves": "Saves",
    "play.stepping.questions": "DecisionQuestion Dice RollQuestion",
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
