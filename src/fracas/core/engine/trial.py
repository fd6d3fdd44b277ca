"""One attack, taken out of its fight so that its odds can be found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from fracas.core.engine.table import Table


@dataclass(frozen=True)
class AttackQuery:
    """Which attack is meant. Whatever is left out is as it would be in the fight."""

    attacker: str
    target: str
    attack: str | None = None
    maneuver: str | None = None
    defense: str | None = None
    distance: int | None = None
    modifier: int = 0
    """The GM's own bonus or penalty to the attack roll."""
    helper: str | None = None
    """A friend who takes part: in FASERIP, the thrower of a Fastball Special."""
    spend: bool = False
    """Whether both fighters spend what their tactics would, such as Karma."""
    # Filled in by the game, for reports.
    distance_in_words: str | None = None
    spending_in_words: str | None = None


class Outcome(NamedTuple):
    hit: bool
    damage: int
    effects: tuple[str, ...]
    backlash: int = 0
    """Damage that the attacker takes."""
    rules: tuple[str, ...] = ()
    """The ids of the house rules that fired."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Trial:
    """An attack in two halves, each of which leaves the fight as it was.

    Attempts that end alike are concluded only once, so the paths of the halves add and do not multiply.
    """

    def __init__(self, query: AttackQuery, effects: tuple[str, ...]) -> None:
        # The query with its blanks filled in and its names as the encounter spells them.
        self.query = query
        # Those that are always reported, even at a chance of 0.
        self.effects = effects

    def attempt(self, table: Table) -> object:
        """Plays the rolls to hit, and returns a hashable summary of all that the rest depends on."""
        return None

    def conclude(self, table: Table, attempt: object) -> Outcome:
        raise NotImplementedError

    def play(self, table: Table) -> Outcome:
        return self.conclude(table, self.attempt(table))
