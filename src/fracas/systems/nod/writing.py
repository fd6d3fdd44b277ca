"""What a house rule in Python for Nod's system needs, in one place."""

from fracas.core.engine.dice import summed
from fracas.core.engine.table import roll_aloud, tell
from fracas.core.events import Happening
from fracas.core.house_rules.hooks import TurnRule
from fracas.core.settings import Setting

__all__ = ["Happening", "NodRule", "Setting", "roll_aloud", "summed", "tell"]


class NodRule(TurnRule):
    """Shifts are points on a roll's total, and armor shifts the soak roll."""
