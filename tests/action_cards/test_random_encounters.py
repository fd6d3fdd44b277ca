"""The contract, on Action Cards encounters that nobody would think to write."""

import random

import pytest

from contract_checks import check_random_play, check_twins
from staging import encounter

pytestmark = pytest.mark.slow

WEIGHTS = ["none", "light", "medium", "heavy"]
ORDERS = ["focus", "spread", "flee below 50%", "always parry", "always block", "never defend"]
SWITCHES = ["detailed-defenses", "all-out-attack", "penalties-as-bonuses", "bloody-heap-checks"]
CARDS = [
    *({"name": f"Plain {result}", "result": result} for result in range(9)),
    *({"name": each, "special": each} for each in ("fails", "deadlock")),
    *({"name": each, "special": each, "result": 3} for each in ("breakage", "twist")),
]


def sheet(dice, name, side):
    pick = dice.choice
    attack = {"name": "Weapon", "weight": pick(WEIGHTS), "power": pick(["muscle", "device", "magic"])}
    uses = dice.sample(["attack", "Unarmed", "defense", "dodge", "parry", "block"], pick([0, 1, 3]))
    return {
        "name": name,
        "side": side,
        "count": pick([1, 1, 3]),
        "mook": pick([False, False, True]),
        "armor": pick(WEIGHTS),
        "shield": pick([False, True]),
        "arrives": pick([1, 1, 1, 2]),
        "deck": pick(["standard", "standard", "Odd"]),
        "attacks": pick([[], [attack], [attack]]),
        "abilities": [{"name": f"Knack for {use}", "helps": use} for use in uses],
        **pick([{}, {"tactics": "plain"}, {"orders": pick(ORDERS)}]),
    }


@pytest.mark.parametrize("seed", range(16))
def test_any_encounter_keeps_the_contract(seed):
    dice = random.Random(seed)
    sides = ["heroes", "villains", *dice.sample(["heroes", "watch"], dice.randint(0, 2))]
    rulings = {switch: dice.random() < 0.6 for switch in SWITCHES}
    made = encounter(
        "action-cards",
        *(sheet(dice, "ABCD"[n], side) for n, side in enumerate(sides)),
        decks=[{"name": "Odd", "cards": dice.sample(CARDS, dice.randint(1, 6))}],
        rulings=rulings | {"max-rounds": 6, "reshuffle": ["every-pull", "when-empty"][seed % 2]},
    )
    check_twins(made, seed)
    check_random_play(made, seed, questions=150)
