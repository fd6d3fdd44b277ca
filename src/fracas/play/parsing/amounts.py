"""Dice typed in place of an amount. They are rolled at once, and the line goes on with their total."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fracas.core.choices import Amount
from fracas.core.engine.seeded import generator
from fracas.core.events import Happening
from fracas.play.parsing.typed_dice import GIVES_DAMAGE
from fracas.play.parsing.typed_line import FILLERS, options_fitting
from fracas.play.stepping.draft import Draft
from fracas.play.stepping.questions import DecisionQuestion

ROLLS_DICE = Happening("rolls dice", "The GM rolls {thing}.", "action", "gm")
NOTATION = re.compile(r"[-+*/x\u00d7\u00f7()\[\]&!%0-9.dfkhl]+", re.IGNORECASE)
DIE = re.compile(r"d ?(?:[0-9%]|f\b)", re.IGNORECASE)
# Not "1-3", which is a run of thugs, nor "12 +1", which is a number and a modifier.
SUM = re.compile(r"[0-9)](?:[+*/x]| [-+*/x] )[0-9(]")
EXPLODES = re.compile(r"d ?[0-9%]+(?: ?[kd][hl]? ?[0-9]*)?!\s*$", re.IGNORECASE)
TWO_NUMBERS = re.compile(r"[0-9%!)] [0-9]")


def length_of_dice(words: Sequence[str]) -> int:
    """How many of the first words make one expression that is more than a number."""
    length = 0
    for word in words:
        if not NOTATION.fullmatch(word) or TWO_NUMBERS.search(" ".join(words[: length + 1])):
            break
        length += 1
    text = " ".join(words[:length])
    return length if DIE.search(text) or SUM.search(text) else 0


def ends_in_an_explosion(line: str) -> bool:
    """The line's last ! touches a die, so it forces nothing if that die is rolled."""
    return bool(EXPLODES.search(line))


def roll(draft: Draft, dice: str, is_an_amount: bool = False) -> int:
    from fracas.core.notation import parse

    # Seeded by the entry, so that going back shows the same dice.
    rolled = parse(dice).roll(generator(draft.policy.seed, draft.number, len(draft.events)))
    is_nothing = is_an_amount and rolled.total < 0
    draft.tell("", ROLLS_DICE, rolled.working + ", which counts as 0" * is_nothing)
    return 0 if is_nothing else rolled.total


def place_of_dice(words: Sequence[str]) -> int:
    """After a list of fighters. A "d6" there is a die, and not Drone 6, unless an amount follows it."""
    for place in range(1, len(words)):
        if DIE.match(" ".join(words[place:])) and words[place - 1] not in (",", "and"):
            later = words[place + length_of_dice(words[place:]) :]
            if not any(map(NOTATION.fullmatch, later)):
                return place
    return len(words)


def with_totals(draft: Draft, words: list[str], last_die_explodes: bool) -> list[str]:
    """For an answer, such as "67 damage 2d6" or "collision 3d10". A minus before dice is a slip."""
    for place in range(len(words)):
        end = place + length_of_dice(words[place:])
        if end > place and not words[place].startswith("-") and _takes_an_amount(draft, words, place):
            explodes = last_die_explodes and end == len(words)
            draft.is_forced = draft.is_forced and not explodes
            total = roll(draft, " ".join(words[place:end]) + "!" * explodes, is_an_amount=True)
            words = [*words[:place], str(total), *words[end:]]
    return words


def _takes_an_amount(draft: Draft, words: list[str], place: int) -> bool:
    question, stage = draft.now.question, draft.stage
    if not place:
        return isinstance(question, DecisionQuestion) and isinstance(question.decision, Amount)
    if (keyword := words[place - 1].lower()) in GIVES_DAMAGE:
        return True
    attacks = [
        name for each in stage.fighters.values() for tier in stage.fight.attack_names(each) for name in tier
    ]
    names = [*stage.fighters, *attacks, *stage.referee.places()]
    is_a_name = options_fitting(keyword, names) or options_fitting(words[place], names)
    return keyword.isalpha() and keyword not in FILLERS and not is_a_name
