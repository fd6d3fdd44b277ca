"""Opening one of a simulation's fights at the table."""

from __future__ import annotations

from fracas.analysis.story import check_number
from fracas.core.engine.seeded import Cup, dice_of_fight
from fracas.core.sheets import Encounter
from fracas.play.live import LiveFight
from fracas.play.stepping.questions import Dice, Question, RollQuestion
from fracas.play.storage.saves import Saves


def _is_a_roll(question: Question) -> bool:
    return isinstance(question, RollQuestion)


def retell(saves: Saves, encounter: Encounter, name: str, seed: int, number: int) -> LiveFight:
    """It is played to its end and undone, so `redo` tells it roll by roll, and anything else takes over."""
    check_number(number)
    cup, rolls = Cup(dice_of_fight(seed, number - 1)), 0
    with saves.changing():
        journal = saves.new_row(name, encounter.title, encounter.system, seed)
        live = LiveFight(encounter, seed=seed, ask=_is_a_roll, journal=journal)
        while isinstance(question := live.question, RollQuestion):
            live.answer(Dice(question.roll.faces_of(cup.ticket(question.roll.size))))
            rolls += 1
        live.back(rolls)
    return saves.open(journal.name)
