"""Rules written in plain Python, which run inside the compiled engine."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.settings import Setting
from fracas.systems.faserip.engine.hooks import FaseripRule
from samples import DUEL


class HighGround(FaseripRule):
    id = "high-ground"
    name = "High Ground"
    settings = (Setting("high-ground-shift", "Columns gained.", 1, range(1, 4)),)

    def __init__(self, rulings):
        self.shift = rulings["high-ground-shift"]

    def shift_to_hit(self, blow, shifts):
        if blow.attacker.side_name == "heroes":
            shifts.add(self.shift, self)


class LuckySevens(FaseripRule):
    id = "lucky-sevens"
    needs = ("high-ground",)
    conflicts = ("variable-damage",)

    def attack_bands(self, thresholds):
        return [77, 78]

    def change_damage(self, blow, table):
        if blow.face == 77:
            blow.change_damage(777, "for luck", self)


def duel(head):
    return fracas.loads(f"{head}\n{DUEL}", own_rules=[HighGround, LuckySevens])


def odds(encounter):
    return fracas.attack_odds(encounter, fracas.AttackQuery("Anvil", "Rook"))


def test_a_rule_shifts_the_roll_and_is_named_for_it():
    found = odds(duel('rules = ["high-ground"]\nrulings = { high-ground-shift = 2 }'))
    assert found.hit == Fraction(80, 100)
    assert "Anvil, attack: Incredible Agility, +2CS High Ground = Monstrous (21/51/86)" in found.rolls


def test_a_rule_that_is_off_changes_nothing():
    assert odds(duel("")).hit == Fraction(70, 100)


def test_a_rule_can_ask_for_a_finer_reading():
    assert odds(duel('rules = ["lucky-sevens", "high-ground"]')).damage[777 - 4] == Fraction(1, 100)


def test_a_rule_is_called_only_at_the_stages_that_it_overrides():
    rules = duel('rules = ["high-ground", "variable-damage"]').rules_in_force()
    assert [rule.id for rule in rules.shift_to_hit] == ["high-ground"]
    assert [rule.id for rule in rules.change_damage] == ["variable-damage"]


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ('rules = ["lucky-sevens"]', '"lucky-sevens" needs "high-ground". Add that'),
        ('rules = ["lucky-sevens", "high-ground", "variable-damage"]', 'conflicts with "variable-damage"'),
        ("rulings = { high-ground-shift = 2 }", 'it belongs to "high-ground", which is not among the rules'),
        ('rules = ["high-ground"]\nrulings = { high-ground-shift = 9 }', "a whole number from 1 to 3"),
    ],
)
def test_a_bad_rule_set_says_what_to_change(head, message):
    with pytest.raises(fracas.BadInput, match=message):
        duel(head)
