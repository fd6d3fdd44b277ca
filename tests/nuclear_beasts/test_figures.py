"""The figures that our rulings were chosen to give."""

from fractions import Fraction

import pytest

import fracas
from beasts_staging import armed, beasts

EVEN = armed("Sword") | {"melee": "d6", "armor": "d6", "tactics": "plain"}


def odds(encounter, **query):
    return fracas.attack_odds(encounter, fracas.AttackQuery("Ash", "Bur", **query))


def test_even_fighters_hit_61_percent_of_the_time():
    # Of 1,296 rolls 286 tie and 505 are higher. One tie is a botch.
    assert odds(beasts(EVEN, EVEN)).hit == Fraction(505 + 285, 1296)


def test_ties_are_22_percent_of_even_rolls():
    assert odds(beasts(EVEN, EVEN, rulings={"attacker-wins-ties": False})).hit == Fraction(505, 1296)


@pytest.mark.slow
def test_an_even_duel_lasts_about_4_7_rounds():
    assert fracas.simulate(beasts(EVEN, EVEN), 3000, seed=1).mean_rounds == pytest.approx(4.7, abs=0.15)


def test_a_shooter_at_the_five_ranges():
    made = beasts(armed("Pistol") | {"ranged": "d6"})
    assert [round(100 * odds(made, distance=band).hit) for band in range(5)] == [85, 61, 34, 22, 15]


def test_fending_at_the_price_of_an_action_is_about_even():
    fender = EVEN | armed("Sword", reach=2) | {"tactics": "sensible", "orders": ["always fend"]}
    result = fracas.simulate(beasts(fender, EVEN), 3000, seed=1)
    assert result.wins["heroes"].p == pytest.approx(0.52, abs=0.03)


def test_fending_for_free_wins_most_duels():
    fender = EVEN | armed("Sword", reach=2) | {"tactics": "sensible", "orders": ["always fend"]}
    result = fracas.simulate(beasts(fender, EVEN, rulings={"fend-spends-action": False}), 3000, seed=1)
    assert result.wins["heroes"].p == pytest.approx(0.86, abs=0.025)


def test_our_numbers_can_be_replaced():
    def with_(ruling, value, **terms):
        return odds(beasts(EVEN, EVEN | {"hit_points": 1}, rulings={ruling: value}), **terms)

    # The best damage, 8, is 7 over the worst soak.
    assert max(with_("margin-per-wound", 1).damage) == 8
    doomed = with_("survival-target", 7).effects
    assert doomed["dead"] == doomed["down"]
    staying = with_("no-retreat-penalty", 0, defense="dodge-in-place")
    assert staying.hit == with_("no-retreat-penalty", 2, defense="dodge").hit


def test_the_odds_of_a_fend():
    found = odds(beasts(EVEN, EVEN | armed("Spear")), defense="fend")
    assert found.hit == found.effects["fended"] == Fraction(505, 1296)


def test_the_odds_of_wrestling():
    made, hits = beasts(), Fraction(5, 6)
    grab, pin, throw = (
        odds(made, attack="wrestle", maneuver=m, defense="none") for m in (None, "pin", "throw")
    )
    assert (grab.effects["grabbed"], pin.effects["pinned"], grab.damage) == (hits, hits, {0: 1})
    # A d6 that is no 1 matches the better of 2d6 in 4 + 9 + 16 + 25 + 36 rolls of 216.
    assert 1 - throw.damage[0] == hits * Fraction(90, 216)


@pytest.mark.parametrize(
    "query",
    [
        {"attack": "pistol", "defense": "parry"},
        {"attack": "pistol", "defense": "block"},
        {"attack": "pistol", "distance": 5},
        {"attack": "fist", "distance": 1},
        {"attack": "fist", "maneuver": "pin"},
    ],
)
def test_odds_refuse_what_the_rules_do(query):
    with pytest.raises(fracas.Illegal):
        odds(beasts(armed("Pistol"), {"shield": "d8"}), **query)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["beasts-duel", "beasts-ambush"])
def test_the_examples_are_fairly_even(name):
    assert 0.38 < fracas.simulate(fracas.load(name), 500, seed=1).wins["heroes"].p < 0.62
