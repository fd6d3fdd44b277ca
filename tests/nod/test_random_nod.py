"""The contract, on encounters that nobody would think to write."""

import random

import pytest

from contract_checks import check_random_play, check_twins
from staging import encounter

pytestmark = pytest.mark.slow

ORDERS = ["focus", "spread", "flee below 50%", "always grapple", "always grapple", "never grapple"]
MISHAPS = [{"text": "a slip."}, {"text": "a fall.", "damage": 5}]


def sheet(dice, number):
    scores = {key: dice.randint(3, 11) for key in ("hit", "dodge", "grip", "physical_power", "mental_power")}
    return scores | {
        "name": "ABCD"[number],
        "side": ["heroes", "villains", "heroes", "police"][number],
        "count": dice.randint(1, 2),
        "soak": dice.choice([0, 2, 6]),
        "crit": dice.choice([0, 9, 16]),
        "physical_toughness": dice.randint(1, 25),
        "arrives": dice.choice([1, 1, 1, 2]),
        "attacks": dice.choice([[], [{"name": "Hex", "type": "mental"}]]),
        "dice": dice.choice([{}, {"soak": "d4-2"}, {"grip": "d8", "physical_power": "d3-1"}]),
        **dice.choice([{}, {"tactics": "plain"}, *[{"orders": [dice.choice(ORDERS)]}] * 2]),
    }


@pytest.mark.parametrize("seed", range(10))
def test_any_encounter_keeps_the_contract(seed):
    dice = random.Random(seed)
    rulings = {
        "max-rounds": 8,
        "initiative": dice.choice(["none", "none", "prowess"]),
        "critical-damage": dice.choice(["rolled-twice", "doubled", "normal"]),
        "critical-failure-face": dice.choice([0, 2, 2, 3]),
    }
    mishaps = dice.choice([{}, {"attacker": MISHAPS, "defender": MISHAPS[1:]}])
    fighters = [sheet(dice, number) for number in range(dice.randint(2, 4))]
    made_up = encounter("nod", *fighters, rulings=rulings, mishaps=mishaps)
    check_twins(made_up, seed)
    check_random_play(made_up, seed, questions=150)
