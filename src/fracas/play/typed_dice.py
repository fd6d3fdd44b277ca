"""Real dice, as people read them out."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fracas.core.errors import BadInput
from fracas.core.short_names import best_fits
from fracas.core.words import quoted
from fracas.play.questions import Dice, RollQuestion

NUMBER = re.compile(r"[0-9]{1,9}")
GIVES_DAMAGE = ("damage", "dmg")
SHORTEST_NAME = 3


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
    for length in range(min(len(words), 3), 0, -1):
        typed = " ".join(words[:length])
        # "damage 12" is never the Damage result of a catch.
        gives_damage = words[0].lower() in GIVES_DAMAGE and question.roll.plain_hit is not None
        if len(typed) >= SHORTEST_NAME and not gives_damage and len(fitting := best_fits(typed, names)) == 1:
            return Dice(reading=names[fitting[0]]), length
    return Dice(), 0


def _faces(words: Sequence[str], question: RollQuestion) -> tuple[Dice, int]:
    sides = question.roll.sides
    run = list(words[: next((n for n, word in enumerate(words) if not is_number(word)), len(words))])
    if not question.key.dice[-1].isdecimal():  # A card is known by its name, which may be a number.
        return Dice(reading=run[0]), 1
    if sides == (100,):
        return _percentile(run)
    if len(run) == 1 and len(sides) > 1:
        return Dice(reading=int(run[0])), 1
    faces = [10 if die == 10 and not int(word) else int(word) for word, die in zip(run, sides, strict=False)]
    # A pool's dice can be read out in any order.
    if (
        len(set(sides)) > 1
        and len(faces) == len(sides)
        and any(f > s for f, s in zip(faces, sides, strict=True))
    ):
        by_size = dict(
            zip(
                sorted(range(len(sides)), key=sides.__getitem__),
                sorted(int(w) or 10 for w in run[: len(sides)]),
                strict=True,
            )
        )
        faces = [by_size[place] for place in range(len(sides))]
    return Dice(tuple(faces)), len(faces)


def _percentile(run: list[str]) -> tuple[Dice, int]:
    """A tens die and a ones die are two numbers, and both at zero make 100."""
    if len(run) == 2 and re.fullmatch(r"\d0?", run[0]) and len(run[1]) == 1:
        return Dice((int(run[0][0]) * 10 + int(run[1]) or 100,)), 2
    if run[0] == "0":
        raise BadInput(
            'A d100 has no 0. Type both dice, such as "00 0" or "90 0", or the number that they make.'
        )
    return Dice((int(run[0]) or 100,)), 1
