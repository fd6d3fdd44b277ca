"""One fight, with everything that happened in it."""

from __future__ import annotations

from dataclasses import dataclass

from fracas.core.engine.seeded import NarratedTable, dice_of_fight, fresh_seed
from fracas.core.errors import BadInput
from fracas.core.events import Event
from fracas.core.left_out import left_out
from fracas.core.sheets import Encounter

MOST_FIGHTS = 10**10


@dataclass(frozen=True)
class Story:
    """One fight that was played by tactics, with all its events."""

    seed: int
    number: int
    winner: str | None
    rounds: int
    events: list[Event]
    fighters: dict[str, str]
    """How each one ended."""
    left_out: str


def check_number(number: int) -> None:
    if not 1 <= number <= MOST_FIGHTS:
        raise BadInput(f"Fights are counted from 1 to {MOST_FIGHTS:,}.")


def narrate(encounter: Encounter, *, seed: int | None = None, number: int = 1) -> Story:
    """Plays one fight by the fighters' tactics: the one with this number in the simulation with this seed."""
    check_number(number)
    seed = fresh_seed() if seed is None else seed
    fight, table = encounter.fight(), NarratedTable(dice_of_fight(seed, number - 1))
    while not fight.finished:
        fight.step(table)
    conditions = {fighter.name: fighter.condition() for fighter in fight.participants}
    return Story(
        seed, number, fight.winning_side(), fight.length, table.events, conditions, left_out(encounter)
    )
