"""On random sheets, an advantage never makes one attack worse for its owner.

Two exceptions follow from the rules:
- Crit is the total to beat, so a higher one means fewer critical hits.
- One point that makes a new die, as from 3d6+2 to 4d6, raises the mean but lowers the least roll by 1. So
  scores here rise by 2 or more.
"""

import random

import pytest

from attack_comparisons import assert_no_more_harm, harm
from nod_staging import HEX, cast

pytestmark = pytest.mark.slow

SEEDS = range(12)
ROLLED = ("hit", "dodge", "grip", "soak", "physical_power", "mental_power")
ATTACKS = ["Unarmed", "Hex", "Grapple"]


class Duel:
    """Anvil attacks Brute."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.attack = ATTACKS[seed % len(ATTACKS)]
        self.anvil, self.brute = self._sheet(), self._sheet()
        self.rulings = {
            "critical-damage": self.dice.choice(["rolled-twice", "doubled", "normal"]),
            "critical-failure-face": self.dice.randint(0, 3),
            "mental-armor": self.dice.random() < 0.5,
        }

    def _sheet(self):
        points = ("crit", "armor", "physical_toughness", "mental_toughness")
        return {key: self.dice.randint(3, 9) for key in (*ROLLED, *points)} | {"attacks": [HEX]}

    def raised(self, sheet, key):
        return {key: sheet[key] + self.dice.randint(2, 4)}

    def harm(self, anvil=None, brute=None, **terms):
        made = cast(self.anvil | (anvil or {}), self.brute | (brute or {}), rulings=self.rulings)
        return harm(made, "Anvil", "Brute", attack=self.attack, **terms)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dodge_is_as_good_as_none(seed):
    duel = Duel(seed)
    assert_no_more_harm(duel.harm(defense="dodge"), duel.harm(defense="none"))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_defender_is_never_harmed_more(seed):
    duel = Duel(seed)
    before = duel.harm()
    for key in ("dodge", "soak", "armor", "physical_toughness", "mental_toughness"):
        assert_no_more_harm(duel.harm(brute=duel.raised(duel.brute, key)), before, key)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_attacker_never_harms_less(seed):
    duel = Duel(seed)
    before = duel.harm()
    for key in ("hit", "grip", "physical_power", "mental_power"):
        assert_no_more_harm(before, duel.harm(anvil=duel.raised(duel.anvil, key)), key)
    assert_no_more_harm(before, duel.harm(anvil={"attacks": [HEX | {"bonus": 2}]}), "a weapon")
    assert_no_more_harm(before, duel.harm(modifier=2), "a bonus")


@pytest.mark.parametrize("power", ["d6", "d6-1", "d6-4", "2d4-6"])
@pytest.mark.parametrize("critical", ["rolled-twice", "doubled"])
def test_a_critical_hit_never_harms_less(power, critical):
    def harm_with(crit):
        anvil = {"crit": crit, "dice": {"physical_power": power}}
        return harm(cast(anvil, {"soak": 0}, rulings={"critical-damage": critical}), "Anvil", "Brute")

    assert_no_more_harm(harm_with(crit=100), harm_with(crit=0))
