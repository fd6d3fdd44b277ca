"""What a person may add to an attack: its maneuvers, and a spot to aim at."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from fracas.core.asking import Asker
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.state.maneuvers import (
    NO_MANEUVER,
    STRIKE_ALL,
    Maneuver,
    fits_a_throw,
    open_to,
)
from fracas.systems.faserip.engine.tables.results import BULLSEYE

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.attack.blow import Blow
    from fracas.systems.faserip.engine.state.attacks import Attack
    from fracas.systems.faserip.engine.state.fighter import Fighter

SPOTS = ("head", "arm", "leg", "held item", "chosen spot")


def ask_maneuvers(
    table: Table,
    fighter: Fighter,
    attack: Attack,
    is_usable: Callable[[Maneuver], bool],
    suggested: int,
    purpose: str,
    is_alone: bool = False,
) -> int:
    """Maneuvers of different families combine, so the question is put again until it is declined.

    `is_alone` says that the target has no friend beside it.
    """
    chosen, pick = NO_MANEUVER, Asker(table, fighter).pick
    while True:
        usable = [each for each in open_to(fighter.rules.maneuvers, attack, chosen) if is_usable(each)]
        hint = next((each.bits() for each in usable if each.bit & suggested), NO_MANEUVER)
        options = {NO_MANEUVER: "none"} | {each.bits(): each.id for each in usable}
        asked, which = (f"another {purpose}", "another") if chosen else (purpose, "a")
        pointless = [each.id for each in usable if is_alone and each.does & STRIKE_ALL and each.to_hit <= 0]
        secret = [each.bits() for each in usable if each.is_secret()]
        prompt = f"with {which} maneuver?"
        if not (more := pick(asked, prompt, options, hint, True, pointless=pointless, secret=secret)):
            return chosen
        chosen |= more


def ask_fastball_maneuvers(table: Table, blow: Blow) -> int:
    return ask_maneuvers(table, blow.attacker, blow.attack, fits_a_throw, NO_MANEUVER, "fastball maneuver")


def ask_spot(table: Table, blow: Blow) -> str:
    """What a Bullseye would hit, if anything."""
    if blow.is_one_of_many or BULLSEYE not in list(blow.attacker.rules.known_results_of(blow.type.row)):
        return ""
    spots = {"": "anywhere"} | {each: each for each in SPOTS}
    return Asker(table, blow.attacker).pick("spot", "aim where, for a Bullseye?", spots, "", True)
