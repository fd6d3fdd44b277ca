"""What a house rule in Python needs, in one place."""

from fracas.core.engine.dice import summed
from fracas.core.engine.table import roll_aloud, tell
from fracas.core.events import Happening
from fracas.core.settings import Setting
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import defends_with, how_many, picks, wants
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.tables.columns import GREEN, RED, WHITE, YELLOW

__all__ = [
    "GREEN", "RED", "WHITE", "YELLOW", "FaseripRule", "Happening", "Maneuver", "Setting", "defends_with",
    "how_many", "picks", "roll_aloud", "summed", "tell", "wants",
]  # fmt: skip
