"""One fight, with everything that happened in it."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.engine.seeded import NarratedTable, fresh_seed, generator
from fracas.core.events import Event
from fracas.core.sheets import Encounter


@dataclass(frozen=True)
class Story:
    seed: int
    winner: str | None
    rounds: int
    events: list[Event]
    fighters: dict[str, str]
    """How each one ended."""


def narrate(encounter: Encounter, *, seed: int | None = None) -> Story:
    """Plays one fight by the fighters' tactics. It is the first fight of the simulation with that seed."""
    seed = fresh_seed() if seed is None else seed
    fight, table = encounter.fight(), NarratedTable(generator(seed, 0))
    while not fight.finished:
        fight.step(table)
    conditions = {fighter.name: fighter.condition() for fighter in fight.participants}
    return Story(seed, fight.winning_side(), fight.length, table.events, conditions)
