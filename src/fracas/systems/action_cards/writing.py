"""What a house rule in Python for Action Cards needs, in one place."""

from fracas.core.engine.dice import summed
from fracas.core.engine.table import roll_aloud, tell
from fracas.core.events import Happening
from fracas.core.house_rules.hooks import TurnRule
from fracas.core.settings import Setting

__all__ = ["CardsRule", "Happening", "Setting", "roll_aloud", "summed", "tell"]


class CardsRule(TurnRule):
    """Shifts are bumps on the ladder. Armor is in steps, and never goes below none."""
