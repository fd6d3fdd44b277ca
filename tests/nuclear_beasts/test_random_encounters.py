"""The contract, on Nuclear Beasts encounters that nobody would think to write."""

import random

import pytest

from beasts_staging import beasts
from contract_checks import check_random_play, check_twins

pytestmark = pytest.mark.slow

POOLS = ["none", "none", "d4", "d8", "d12 & d4", "d6+3", "d6-2"]
ATTACKS = [
    *({"name": name} for name in ("Knife", "Spear", "Fist", "Rifle")),
    {"name": "Coils", "type": "wrestling", "dice": "d6", "reach": 1},
    {"name": "Stone", "fires": "thrown", "range": "long"},
    {"name": "Bow", "fires": "arrow", "dice": "d8"},
]
ORDERS = ["focus", "spread", "flee below 50%", "always fend", "always dodge", "never defend"]


def sheet(dice):
    tactics = [{"tactics": "plain"}, {}, {"orders": [dice.choice(ORDERS)]}]
    return {
        **{key: dice.choice(["d4", "d6", "d10"]) for key in ("muscles", "guts", "speed", "perception")},
        **{key: dice.choice(POOLS) for key in ("melee", "wrestling", "ranged", "acrobatics", "shield")},
        **{key: dice.random() < 0.3 for key in ("cover", "cornered")},
        "attacks": dice.sample(ATTACKS, dice.randint(0, 2)),
        "hit_points": dice.randint(1, 4),
        "count": dice.randint(1, 2),
        "arrives": dice.choice([1, 1, 1, 2]),
        **dice.choice(tactics),
    }


@pytest.mark.parametrize("seed", range(6))
def test_any_encounter_keeps_the_contract(seed):
    dice = random.Random(seed)
    rulings = {"max-rounds": 6, "attacker-wins-ties": dice.random() < 0.5, "risk": dice.randint(0, 2)}
    made_up = beasts(*(sheet(dice) for _ in range(dice.randint(2, 3))), rulings=rulings)
    check_twins(made_up, seed)
    check_random_play(made_up, seed, questions=120)
