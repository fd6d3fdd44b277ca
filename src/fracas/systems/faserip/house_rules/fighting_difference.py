from __future__ import annotations

from typing import ClassVar, final

from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter


@final
class FightingDifference(FaseripRule):
    id: ClassVar[str] = "fighting-difference"
    name: ClassVar[str] = "Fighting Difference"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "When you attack with Fighting, add your Fighting number to the roll and take away your target's. "
        "Amazing against Excellent is +30, and the other way round is -30."
    )
    reading: ClassVar[str] = (
        "It uses the numbers before any shift, and not for evades. The total stays within 1 to 100, and "
        "Karma is added after it."
    )

    def before_roll(self, blow: Blow) -> None:
        if blow.is_on_fighting:
            lead = blow.attacker.character.fighting.number - blow.target.character.fighting.number
            blow.add_to_roll(lead, self)

    def card_notes(self, fighter: Fighter) -> list[str]:
        return [f"Add {fighter.character.fighting.number} to the roll, less your target's Fighting."]
