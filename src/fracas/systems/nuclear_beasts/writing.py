"""What a house rule in Python for Nuclear Beasts needs, in one place."""

from fracas.core.engine.dice import summed
from fracas.core.engine.table import roll_aloud, tell
from fracas.core.events import Happening
from fracas.core.house_rules.hooks import TurnRule
from fracas.core.settings import Setting

__all__ = ["BeastsRule", "Happening", "Setting", "roll_aloud", "summed", "tell"]


class BeastsRule(TurnRule):
    """Shifts are points on a roll's result, and armor shifts the soak roll."""
