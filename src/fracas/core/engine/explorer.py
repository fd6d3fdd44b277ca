"""The table of exact odds: it gives every reading in turn."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from itertools import permutations
from math import comb, factorial, lcm, prod
from typing import Any, Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.dice import Roll
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table
from fracas.core.engine.turn_order import TurnOrder
from fracas.core.errors import TooBig

MOST_IN_EXACT_ORDER: Final = 6
MOST_ROLLS_IN_A_STEP: Final[i64] = 1000


@mypyc_attr(allow_interpreted_subclasses=True)
class Explorer(Table):
    """Walks every path through some rules, which are rerun from the same state for each:

    while explorer.next_path():
        fight.restore(start)
        fight.step(explorer)
        ...  # this path's chance is explorer.ways / explorer.out_of
    """

    def __init__(self, listening: bool = False) -> None:
        super().__init__(listening)
        self.ways = 1
        self.out_of = 1
        # For each roll on the path: which of its readings is being tried, and how many it has.
        self._tried = vec[i64]()
        self._widths = vec[i64]()
        self._depth: i64 = 0
        self._started = False

    def next_path(self) -> bool:
        self.ways = self.out_of = 1
        self._depth = 0
        if not self._started:
            self._started = True
            return True
        while len(self._tried):
            last = len(self._tried) - 1
            self._tried[last] += 1
            if self._tried[last] < self._widths[last]:
                return True
            self._tried = pop(self._tried)[0]
            self._widths = pop(self._widths)[0]
        self._started = False
        return False

    def _branch(self, width: i64) -> i64:
        if self._depth == len(self._tried):
            if self._depth == MOST_ROLLS_IN_A_STEP:
                raise TooBig(f"One action can lead to over {MOST_ROLLS_IN_A_STEP} rolls.")
            self._tried = append(self._tried, 0)
            self._widths = append(self._widths, width)
        self._depth += 1
        return self._tried[self._depth - 1]

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        branch = self._branch(len(roll.readings))
        self.ways *= int(roll.weights[branch])
        self.out_of *= int(roll.size)
        return roll.readings[branch]

    def settle(self, order: TurnOrder) -> None:
        """Branches once, on the order itself, and not on each fighter's dice."""
        entrants = [int(order.places[place]) for place in range(order.length)]
        orders, out_of = order_odds(tuple([order.rolls[fighter] for fighter in entrants]), order.rerolls_ties)
        arrangement, ways = orders[self._branch(len(orders))]
        self.ways *= ways
        self.out_of *= out_of
        for place, entrant in enumerate(arrangement):
            order.places[place] = entrants[entrant]


@cache
def order_odds(
    rolls: tuple[Roll, ...], rerolls_ties: bool = False
) -> tuple[list[tuple[tuple[int, ...], int]], int]:
    """Each possible order of these rolls with its number of ways, and the number of ways in all."""
    if len(rolls) > MOST_IN_EXACT_ORDER:
        raise TooBig(f"Turn order is worked out exactly for at most {MOST_IN_EXACT_ORDER} fighters.")
    orders = list(permutations(range(len(rolls))))
    chances = [_chance_in_order(tuple([rolls[i] for i in each]), rerolls_ties) for each in orders]
    out_of = lcm(*[chance.denominator for chance in chances])
    return [(each, int(p * out_of)) for each, p in zip(orders, chances, strict=True) if p], out_of


@cache
def _chance_in_order(rolls: tuple[Roll, ...], rerolls_ties: bool) -> Fraction:
    # placed[n] counts the ways for the first n to be in order on the scores seen so far. It is
    # scaled by n!, which keeps whole the 1/k! chance that a tie of k falls the right way at random.
    weights = [{int(r.readings[i]): int(r.weights[i]) for i in range(len(r.readings))} for r in rolls]
    placed: list[Any] = [1] + [0] * len(rolls)
    all_tied = 0
    for score in sorted({score for each in weights for score in each}, reverse=True):
        for end in range(len(rolls), 0, -1):
            tie = 1
            for start in range(end - 1, -1, -1):
                tie *= weights[start].get(score, 0)
                ways = placed[start] * tie * comb(end, start)
                if not rerolls_ties or end - start == 1:
                    placed[end] += ways
                elif end - start == len(rolls):
                    all_tied += tie
                else:
                    placed[end] += ways * factorial(end - start) * _chance_in_order(rolls[start:end], True)
    return Fraction(placed[-1], factorial(len(rolls)) * (prod([int(roll.size) for roll in rolls]) - all_tied))
