import itertools
from collections import Counter
from fractions import Fraction
from functools import cache
from math import prod
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st
from librt.vecs import vec
from scipy.stats import chisquare

import fracas
from fracas.core.engine.dice import Roll, summed
from fracas.core.engine.explorer import Explorer, order_odds
from fracas.core.engine.participant import DEAD, DOWN, NOBODY, STANDING, Participant
from fracas.core.engine.seeded import Cup, SilentTable, generator
from fracas.core.engine.table import Table
from fracas.core.engine.turn_order import TurnOrder
from fracas.core.errors import TooBig
from fracas.core.fighter_sheet import FighterSeat

pools = st.lists(st.sampled_from([2, 4, 6]), min_size=1, max_size=3)


@given(pools, st.booleans())
def test_tickets_and_combinations_of_faces_pair_off(sides, highest):
    roll = Roll(sides, lambda total: total // 2, combine=max) if highest else Roll(sides)
    by_ticket = [roll.faces_of(ticket) for ticket in range(roll.size)]
    assert sorted(by_ticket) == list(itertools.product(*(range(1, n + 1) for n in sides)))
    assert [roll.read(faces) for faces in by_ticket] == [roll.reading_of(t) for t in range(roll.size)]


def test_a_roll_too_large_to_tabulate_still_reads_its_tickets():
    roll = summed(12, 6)
    for ticket in (0, 1, 12, 13, roll.size // 2, roll.size - 1):
        assert sum(roll.faces_of(ticket)) == roll.reading_of(ticket)
    assert [roll.reading_of(ticket) for ticket in (0, 12, 13, roll.size - 1)] == [12, 13, 14, 72]


def test_a_roll_whose_combinations_would_overflow_is_refused():
    with pytest.raises(TooBig):
        summed(40, 6)


def test_dice_are_named_as_players_write_them():
    assert [Roll(sides).dice for sides in ([100], [6, 6, 6], [8, 6, 6])] == ["d100", "3d6", "d8 & 2d6"]


def entered(rolls, rerolls_ties=False):
    fighters = [Participant(FighterSeat(n, f"F{n}", 0, "side", 0, 1)) for n in range(len(rolls))]
    order = TurnOrder(vec[Participant](fighters), rerolls_ties)
    for fighter, roll in enumerate(rolls):
        order.enter(fighter, roll)
    return order


@given(st.lists(st.sampled_from([1, 2, 3, 4]), min_size=1, max_size=4))
def test_the_odds_of_an_order_equal_those_of_rolling_for_it(dice):
    rolls = [summed(1, sides) for sides in dice]
    explorer, rolled = Explorer(), Counter()
    while explorer.next_path():
        order = entered(rolls)
        Table.settle(explorer, order)
        rolled[tuple(order.places)] += Fraction(explorer.ways, explorer.out_of)
    orders, out_of = order_odds(tuple(rolls))
    assert rolled == {arrangement: Fraction(ways, out_of) for arrangement, ways in orders}


@cache
def rolled_off(dice):
    """Each order's chance, from every fall of the dice. A die is its number and the scores on its faces."""
    if len(dice) == 1:
        return {(dice[0][0],): Fraction(1)}
    falls = Counter(
        tuple(
            tuple(die for die, score in zip(dice, fall, strict=True) if score == best)
            for best in sorted(set(fall), reverse=True)
        )
        for fall in itertools.product(*(scores for _, scores in dice))
    )
    # When all tie, it starts over.
    del falls[dice,]
    chances = Counter()
    for ties, ways in falls.items():
        for parts in itertools.product(*(rolled_off(tie).items() for tie in ties)):
            order = tuple(number for part, _ in parts for number in part)
            chances[order] += Fraction(ways, falls.total()) * prod(chance for _, chance in parts)
    return chances


def d10s(bonuses):
    """A 1 stays 1."""
    scores = [(1, *range(2 + bonus, 11 + bonus)) for bonus in bonuses]
    return [Roll([10], lambda face, own=own: own[face - 1]) for own in scores], tuple(enumerate(scores))


@pytest.mark.parametrize(
    "bonuses", [(0, 0), (0, 6), (0, 0, 0), (0, 2, 5), (3, 3, 1), (0, 0, 0, 0), (0, 1, 3, 6), (2, 0, 2, 0)]
)
def test_the_odds_of_an_order_with_ties_rolled_again_equal_a_count_of_every_fall(bonuses):
    rolls, dice = d10s(bonuses)
    orders, out_of = order_odds(tuple(rolls), True)
    assert {arrangement: Fraction(ways, out_of) for arrangement, ways in orders} == rolled_off(dice)


def test_rolling_ties_again_comes_to_those_odds():
    # Small dice tie often enough that settling ties at random would fail this.
    sides, trials = (2, 2, 4), 4000
    rolls, table, seen = [summed(1, each) for each in sides], SilentTable(generator(1)), Counter()
    for _ in range(trials):
        order = entered(rolls, True)
        table.settle(order)
        seen[tuple(order.places)] += 1
    exact = rolled_off(tuple(enumerate(range(1, each + 1) for each in sides)))
    assert {order: seen[order] / trials for order in exact} == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("fighters", [2, 9, 10, 37, 500])
def test_a_crowd_is_put_in_order_of_its_readings(fighters):
    order = entered([summed(1, 20)] * fighters)
    SilentTable(generator(1)).settle(order)
    assert sorted(order.places) == list(range(fighters))
    assert [order.scores[fighter] for fighter in order.places] == sorted(order.scores, reverse=True)


@pytest.mark.parametrize("size", [1, 6, 100, 1999, 2049])
def test_every_ticket_is_as_likely_and_says_nothing_of_the_next(size):
    cup, draws = Cup(generator(1)), 60_000
    tickets = [cup.ticket(size) for _ in range(draws)]
    counts = Counter(tickets)
    assert set(counts) == set(range(size))
    assert size == 1 or chisquare(list(counts.values())).pvalue > 0.001
    assert size == 1 or abs(correlation(tickets[1:], tickets[:-1])) < 4 / draws**0.5


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from([STANDING, DOWN, DOWN, DEAD]))))
def test_who_stands_first_and_how_many_stand_follow_every_change_of_status(changes):
    fighters = "".join(
        f'[[fighters]]\nname = "F{n}"\nside = "{side}"\n' for n, side in enumerate("aaabbcabca")
    )
    fight = fracas.loads(f'system = "nod"\n{fighters}').fight()
    for index, status in changes:
        fight.set_status(fight.participants[index], status)
        standing = [each for each in fight.participants if each.status == STANDING]
        for fighter in standing:
            foes = [each.index for each in standing if each.side != fighter.side]
            assert fight.first_enemy(fighter) == min(foes, default=NOBODY)
            assert fight.standing_for_and_against(fighter.side) == (len(standing) - len(foes), len(foes))
