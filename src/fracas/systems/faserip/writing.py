"""What a power, a house rule or a hazard in Python needs, in one place."""

from fracas.core.engine.dice import summed
from fracas.core.engine.table import roll_aloud, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting
from fracas.systems.faserip.engine.conditions import Bonds, TimedCondition
from fracas.systems.faserip.engine.feats import saves
from fracas.systems.faserip.engine.harm.checks import hurt_without_a_roll
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import defends_with, how_many, picks, wants
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.state.sheet_keys import SheetKey
from fracas.systems.faserip.engine.tables.attack_types import AttackType
from fracas.systems.faserip.engine.tables.columns import GREEN, RED, WHITE, YELLOW
from fracas.systems.faserip.engine.tables.results import HIT, KILL, MISS, SLAM, STUN, Result
from fracas.systems.faserip.pickling import teach_pickle

teach_pickle()

__all__ = [
    "GREEN", "HIT", "KILL", "MISS", "RED", "SLAM", "STUN", "WHITE", "YELLOW", "AttackType", "Bonds",
    "FaseripRule", "Happening", "Maneuver", "Result", "Setting", "SheetKey", "TimedCondition",
    "defends_with", "how_many", "hurt_without_a_roll", "picks", "roll_aloud",
    "saves", "summed", "tell", "wants",
]  # fmt: skip
