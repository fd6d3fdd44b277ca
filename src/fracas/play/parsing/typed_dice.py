"""Real dice, as people read them out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from fracas.core.errors import Ambiguous, BadInput
from fracas.core.purposes import Purpose
from fracas.core.short_names import ambiguous, best_fits
from fracas.core.words import listed, quoted
from fracas.play.stepping.questions import Dice, RollQuestion

NUMBER = re.compile(r"[0-9]{1,9}")
TENS, ONES = re.compile(r"[0-9]0?"), re.compile(r"[0-9]")
GIVES_DAMAGE = ("damage", "dmg")
SHORTEST_NAME = 3
LONGEST_NAME = 4


def is_number(word: str) -> bool:
    return bool(NUMBER.fullmatch(word))


def take_dice(words: Sequence[str], question: RollQuestion) -> tuple[Dice, int] | None:
    """What the first words say of this roll, and how many of them that takes."""
    dice, taken = _faces(words, question) if words and is_number(words[0]) else _named(words, question)
    rest = words[taken:]
    if len(rest) > 1 and rest[0].lower() in GIVES_DAMAGE and question.roll.plain_hit is not None:
        if not is_number(rest[1]):
            raise BadInput(f"Damage is a whole number, 0 or more, not {quoted(rest[1])}.")
        dice, taken = Dice(dice.faces, dice.reading, int(rest[1])), taken + 2
    if not taken:
        return None
    question.read(dice)
    return dice, taken


def all_as_dice(words: Sequence[str], question: RollQuestion) -> Dice:
    found = take_dice(words, question)
    if found is None or found[1] < len(words):
        raise BadInput(f"{quoted(' '.join(words))} is no roll of {question.key.dice}.")
    return found[0]


def names_of(question: RollQuestion) -> dict[str, str]:
    """Each word that can stand for the roll, with its reading: a color, a card, or a result such as Slam."""
    names = {name: name for name in question.roll.names if not is_number(name.lstrip("-"))}
    bands = question.scale.bands if question.scale else ()
    return {band.result: band.name for band in reversed(bands) if band.result[:1].isalpha()} | names


def _named(words: Sequence[str], question: RollQuestion) -> tuple[Dice, int]:
    names = names_of(question)
    # "damage 12" is never the Damage result of a catch.
    if not words or (words[0].lower() in GIVES_DAMAGE and question.roll.plain_hit is not None):
        return Dice(), 0
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        typed = " ".join(words[:length])
        fitting = best_fits(typed, names) if len(typed) >= SHORTEST_NAME else []
        if len(fitting) > 1:
            raise ambiguous(typed, fitting)
        if fitting:
            return Dice(reading=_only_reading(fitting[0], question)), length
    return Dice(), 0


def _only_reading(name: str, question: RollQuestion) -> str:
    """Two colors may give one result, and still differ in what follows."""
    colors = [band.name for band in question.scale.bands if band.result == name] if question.scale else []
    if len(colors) > 1 and question.key.purpose == Purpose.ATTACK:
        raise Ambiguous(f"{quoted(name)} could be {listed(colors, 'or')}. Give the color.")
    return names_of(question)[name]


def leading_numbers(words: Sequence[str]) -> list[str]:
    return list(takewhile(is_number, words))


def _faces(words: Sequence[str], question: RollQuestion) -> tuple[Dice, int]:
    sides, run = question.roll.sides, leading_numbers(words)
    if question.is_a_card:  # A card is known by its name, which may be a number.
        return Dice(reading=run[0]), 1
    if sides == (100,):
        return percentile(run)
    numbers = [int(word) or (10 if 10 in sides else 0) for word in run[: len(sides)]]
    if len(run) == 1 and len(sides) > 1:
        return Dice(reading=int(run[0]) if question.roll.is_a_sum else numbers[0]), 1
    # A pool's dice can be read out in any order.
    if len(numbers) == len(sides) and any(face > die for face, die in zip(numbers, sides, strict=True)):
        by_size = dict(zip(sorted(range(len(sides)), key=sides.__getitem__), sorted(numbers), strict=True))
        numbers = [by_size[place] for place in range(len(sides))]
    return Dice(tuple(numbers)), len(numbers)


def percentile(run: Sequence[str]) -> tuple[Dice, int]:
    """A tens die and a ones die are two numbers, in either order, and both at zero make 100."""
    for tens, ones in (run[:2], run[1::-1]) if len(run) > 1 else ():
        if TENS.fullmatch(tens) and ONES.fullmatch(ones):
            if len(run) > 2:
                raise Ambiguous(
                    f"{quoted(' '.join(run[:2]))} could be one roll or two. Give the d100 on its own line."
                )
            return Dice((int(tens[0]) * 10 + int(ones) or 100,)), 2
    if run[0] == "0" or int(run[0]) > 100:
        raise BadInput(
            f'A d100 has no {run[0]}. Type both dice, such as "00 0" or "90 0", or the number that they make.'
        )
    return Dice((int(run[0]) or 100,)), 1
