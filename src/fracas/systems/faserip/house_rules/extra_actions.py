"""Rules that build on multiple actions."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.systems.faserip.engine.attack.defenses import BLOCK, EVADE, REACTIONS, declare_guard
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import how_many
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.ranks import SHIFT_Y, UNEARTHLY

GIVES_UP: Final = Happening(
    "gives up attacks", "{fighter} gives up {amount:attack} to {thing}.", "action", "side"
)


@final
class ExpandedActions(FaseripRule):
    id: ClassVar[str] = "expanded-actions"
    name: ClassVar[str] = "Expanded Combat Actions"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "Roll Fighting against Unearthly for four actions, or against Shift Y for five. The penalties are "
        "the same as for two or three."
    )

    def more_actions(self) -> list[int]:
        return [UNEARTHLY, SHIFT_Y]

    def after_multiple_actions(self, table: Table, fighter: Fighter, wanted: i64) -> None:
        if wanted > 3:
            self.fire()


@final
class MultipleDefenses(FaseripRule):
    id: ClassVar[str] = "multiple-defenses"
    name: ClassVar[str] = "Multiple Evading and Blocking"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "Once you have won multiple actions, turn any of those attacks into evades or blocks before you "
        "declare. Each meets one attack, with the usual -1CS."
    )
    reading: ClassVar[str] = "They come on top of any reactions, and are used first."

    def after_multiple_actions(self, table: Table, fighter: Fighter, wanted: i64) -> None:
        if fighter.actions < 2:
            return
        for guard in (EVADE, BLOCK):
            word = REACTIONS[guard]
            prompt = f"give up how many attacks to {word}?"
            given = how_many(
                table, fighter, f"{word}s", prompt, fighter.actions, _advised(fighter, guard), is_extra=True
            )
            if given:
                fighter.actions -= given
                declare_guard(fighter, guard, given)
                tell(table, fighter, GIVES_UP, thing=word, amount=given, rule=self)


def _advised(fighter: Fighter, guard: i64) -> i64:
    """As many as each pay, short of the last attack."""
    given: i64 = 0
    while given < fighter.actions - 1 and fighter.tactics.guard_worth_an_attack() == guard:
        declare_guard(fighter, guard, 1)
        given += 1
    declare_guard(fighter, guard, -given)
    return given
