"""An expression's exact distribution, and an estimate of the work that it takes."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from math import log2
from operator import add
from typing import NamedTuple

import icepool

from fracas.core.errors import TooBig
from fracas.core.notation.terms import OPERATIONS, Arithmetic, Dice, Pool, Term, Wrapped

# A step is about what icepool takes over one pair of totals: under a microsecond.
MOST_STEPS = 2_400_000
STEPS_FOR_A_TOTAL = 10
# Of the ways that the dice can fall. Python will not print a number of over 4,300 digits.
MOST_BITS = 4000


class Work(NamedTuple):
    totals: int
    steps: float


def distribution(term: Term) -> dict[int, Fraction]:
    if steps_for(term) > MOST_STEPS:
        raise TooBig("its exact odds would take too long. Use fewer or smaller dice. It can still be rolled.")
    die = _die(term)
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


def steps_for(term: Term) -> float:
    bits = sum(each.count * (each.explosions + 1) * log2(len(each.faces)) for each in term.dice)
    work = _work(term)
    # Long numbers slow each step, and each fraction must be reduced and printed.
    steps = work.steps * (1 + bits / 1500) + work.totals * (25 + bits / 20 + (bits / 400) ** 2)
    return steps if bits <= MOST_BITS else float("inf")


def _work(term: Term) -> Work:
    span = term.high - term.low + 1
    match term:
        case Dice():
            return _work_on_dice(term)
        case Wrapped():
            totals, steps = _work(term.inner)
            return Work(totals, steps + STEPS_FOR_A_TOTAL * totals * (term.sign < 0))
        case Pool():
            parts = [_work(each) for each in term.members]
            totals = sum(each.totals for each in parts)
            steps = sum(each.steps for each in parts) + STEPS_FOR_A_TOTAL * totals * len(parts)
            return Work(min(totals, span), steps)
        case Arithmetic():
            left, right = _work(term.left), _work(term.right)
            totals = min(pairs := left.totals * right.totals, span)
            return Work(totals, left.steps + right.steps + pairs + STEPS_FOR_A_TOTAL * totals)
    return Work(1, 0)


def _work_on_dice(dice: Dice) -> Work:
    """The factors are fitted to timings."""
    count, kept, faces = dice.count, dice.kept, len(dice.faces) * (dice.explosions + 1)
    totals, steps = kept * (faces - 1) + 1, STEPS_FOR_A_TOTAL * faces * (1.0 + dice.explosions)
    if kept == count:
        steps += (faces + STEPS_FOR_A_TOTAL) * (count - 1) * totals / 2
    elif kept == 1:
        steps += STEPS_FOR_A_TOTAL * faces * 2
    else:
        steps += faces**2 * kept * (kept * (kept + 10) + count) / 6 + 12 * faces * count * kept + count**2
    return Work(totals, steps)


def _die(term: Term) -> icepool.Die[int]:
    match term:
        case Dice():
            die = icepool.Die(term.faces).explode(depth=term.explosions)
            if term.kept == term.count:
                return reduce(add, [die] * term.count)
            return (die.highest if term.keeps_highest else die.lowest)(term.count, term.kept)
        case Wrapped():
            return -_die(term.inner) if term.sign < 0 else _die(term.inner)
        case Pool():
            return icepool.highest([_die(each) for each in term.members])
        case Arithmetic():
            both: icepool.Die[int] = OPERATIONS[term.sign](_die(term.left), _die(term.right))
            return both
    return icepool.Die([term.low])
