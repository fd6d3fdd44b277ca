from fractions import Fraction

import pytest

import fracas
from fracas import AttackQuery, BadInput, Illegal
from samples import DUEL


def odds(text=DUEL, attacker="Anvil", target="Rook", **terms):
    return fracas.attack_odds(fracas.loads(text), AttackQuery(attacker, target, **terms))


@pytest.mark.parametrize(
    ("terms", "hit"),
    [
        ({}, 70),
        ({"maneuver": "aim"}, 75),
        ({"maneuver": "blindside"}, 80),
        ({"maneuver": "strike-all"}, 50),
        ({"modifier": -1}, 65),
        ({"distance": 8}, 60),
        ({"attack": "fists"}, 60),
        ({"attack": "charge", "distance": 3}, 80),
        ({"attack": "fists", "defense": "evade"}, 27),
    ],
)
def test_the_terms_of_an_attack_move_its_odds(terms, hit):
    assert odds(**terms).hit == Fraction(hit, 100)


def test_damage_is_not_capped_by_what_the_target_has_left():
    found = odds(DUEL + "health = 3")
    assert found.damage == {0: Fraction(3, 10), 16: Fraction(7, 10)}
    assert found.effects["knocked_out"] == Fraction(7, 10)


def test_a_grapple_reports_holds():
    assert odds(attack="grapple").effects == {
        "stunned": 0,
        "partly_held": Fraction(24, 100),
        "held": Fraction(6, 100),
    }


def test_the_defense_is_the_one_that_the_targets_tactics_choose():
    sensible = DUEL.replace('tactics = "plain"', "")
    assert odds().query.defense == "none"
    assert "block" in odds(sensible).query.defense
    assert odds(sensible + 'orders = ["never defend"]').damage == odds().damage


@pytest.mark.slow
def test_karma_is_left_out_unless_asked_for():
    lavish = DUEL.replace('tactics = "plain"', 'orders = ["spend karma"]')
    assert odds(lavish, defense="none").hit == Fraction(7, 10)
    assert odds(lavish, defense="none", spend=True).hit == 1


@pytest.mark.parametrize(
    ("terms", "error", "message"),
    [
        ({"attacker": "Anvill"}, BadInput, 'Did you mean "Anvil"'),
        ({"attack": "shock wave"}, BadInput, 'Did you mean "Shockwave"'),
        ({"defense": "parry"}, BadInput, "unknown defense"),
        ({"target": "anvil"}, Illegal, "different fighters"),
        ({"defense": "evade"}, Illegal, "Use none, block or dodge"),
        ({"defense": "dodge", "maneuver": "blindside"}, Illegal, "Use none"),
        ({"attack": "fists", "distance": 1}, Illegal, "in the same area"),
        ({"attack": "grab"}, Illegal, "carries nothing"),
    ],
)
def test_an_impossible_question_says_why(terms, error, message):
    with pytest.raises(error, match=message):
        odds(**terms)


def test_the_grid_falls_back_on_a_charge_only_when_nothing_else_hurts():
    assert [each.query.attack for each in fracas.grid(fracas.loads(DUEL))] == ["Shockwave", "Fists"]
    armored = fracas.loads(DUEL.replace('body_armor = "Poor"', "body_armor = 25"))
    assert fracas.grid(armored)[0].query.attack == "Charge"
