"""Exact odds branch on bands of the d100. They must agree with playing all 100 faces."""

from collections import Counter

import pytest

from faserip_staging import armed, scene
from fracas import AttackQuery
from fracas.core.engine.dice import summed
from fracas.play.scripted import ScriptedTable
from house_rules.watching import odds, percent

pytestmark = pytest.mark.slow

CASES = {
    "a bonus": (["fighting-difference"], armed("blunt", 40) | {"fighting": 17}, {}),
    "a penalty": (["fighting-difference"], armed("blunt", 40), {"fighting": 23}),
    "a bonus past the ends": (["fighting-difference"], armed("blunt", 40) | {"fighting": 75}, {}),
    "cover": (["cover-and-concealment"], armed("force", 40), {"cover": {"visible": 50, "material": 6}}),
    "cover below Shift 0": (
        ["cover-and-concealment", "color-shift"],
        armed("force", 40) | {"agility": 20},
        {"cover": {"visible": 25, "material": 6}},
    ),
}


class Loaded(ScriptedTable):
    """Gives the attack this very face in place of its band, rolls 3 for extra damage, and passes checks."""

    def __init__(self, face):
        super().__init__()
        self.face, self.extra = face, summed(3, 1)

    def roll(self, roll, who, purpose):
        if purpose == "extra damage":
            self.extra = roll
        return {"attack": self.face, "extra damage": 3}.get(purpose, 100)


@pytest.mark.parametrize("more", [[], ["variable-damage"]])
@pytest.mark.parametrize("case", CASES)
def test_bands_give_the_same_odds_as_every_face(case, more):
    rules, anvil, brute = CASES[case]
    fight = scene(anvil=anvil, brute=brute, rules=rules + more)
    trial, counted = fight.fight.encounter.fight().trial(AttackQuery("Anvil", "Brute")), Counter()
    for face in range(1, 101):
        table = Loaded(face)
        least = trial.play(table).damage
        for total, ways in zip(table.extra.readings, table.extra.weights, strict=True):
            counted[least + total - 3] += percent(1) * ways / table.extra.size
    assert odds(fight).damage == counted
