"""On random sheets, an advantage never makes one attack worse for its owner.

Three exceptions follow from the text:
- Medium and heavy armor hinder a dodge under `detailed-defenses`.
- Under `penalties-as-bonuses`, a dodge in heavy armor raises the attack, and an attacker's penalty goes to a
  defender who pulls. Either can make a defense worse than none.
- A repull's new card stands. One taken against a blow that little can stop may widen its margin, so a repull
  on defense is held only to lowering the chance of a hit.
"""

import random

import pytest

from attack_comparisons import assert_no_more_harm, assert_no_more_harm_by_defense, defenses_tried, harm
from cards_staging import able, armed, cast, odds

pytestmark = pytest.mark.slow

SEEDS = range(12)
WEIGHTS = ["none", "light", "medium", "heavy"]
DEFENSES = ["none", "dodge", "parry", "block"]


class Duel:
    """Ash attacks Bram, who can parry and block."""

    def __init__(self, seed):
        dice = self.dice = random.Random(seed)
        self.weight, self.armor = dice.randrange(3), seed % 3
        self.power = dice.choice(["muscle", "muscle", "device", "magic"])
        self.ash = self.weapon(self.weight) | able(*["attack"] * dice.randint(0, 1))
        self.bram = armed() | {"shield": True, "armor": WEIGHTS[self.armor]}
        self.wounds = {"Ash": dice.choice([0, 5]), "Bram": dice.choice([0, 4, 5])}
        self.rulings = {"detailed-defenses": seed % 4 > 0, "wide-margin": dice.randint(1, 4)}

    def weapon(self, weight, **keys):
        return armed(WEIGHTS[weight], power=self.power, **keys)

    def edges(self):
        areas = ("combat", "physical", "knowledge")
        return {"edges": [{"card": self.dice.randint(1, 14), "area": area} for area in areas * 2]}

    def fight(self, ash=None, bram=None, **wounds):
        fight = cast(self.ash | (ash or {}), self.bram | (bram or {}), rulings=self.rulings).fight()
        for fighter in fight.fighters:
            fighter.wounds = (self.wounds | wounds)[fighter.name]
        return fight

    def harms(self, fight, **terms):
        return defenses_tried(fight, "Ash", "Bram", DEFENSES, **terms)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_defense_is_as_good_as_none(seed):
    duel = Duel(seed)
    fight = duel.fight(bram={"armor": WEIGHTS[seed // 3 % len(WEIGHTS)]} | able(*["defense"] * (seed % 2)))
    harms = duel.harms(fight, modifier=duel.dice.randint(-2, 2))
    for defense, found in harms.items():
        assert_no_more_harm(found, harms["none"], defense)


@pytest.mark.parametrize("seed", SEEDS)
def test_heavier_armor_never_lets_more_through(seed):
    duel = Duel(seed)
    heavier = duel.harms(duel.fight(bram={"armor": WEIGHTS[duel.armor + 1]}))
    if duel.rulings["detailed-defenses"] and WEIGHTS[duel.armor + 1] != "light":
        del heavier["dodge"]
    assert_no_more_harm_by_defense(heavier, duel.harms(duel.fight()), "armor")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_defender_is_never_harmed_more(seed):
    duel = Duel(seed)
    before = duel.harms(duel.fight())
    assert_no_more_harm_by_defense(duel.harms(duel.fight(bram=duel.edges())), before, "edges")
    assert_no_more_harm_by_defense(before, duel.harms(duel.fight(Bram=6)), "Death's Door")
    for defense, found in duel.harms(duel.fight(bram=able("defense"))).items():
        assert found["hit"] <= before[defense]["hit"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_better_attacker_never_harms_less(seed):
    duel = Duel(seed)
    before = duel.harms(duel.fight())
    changes = [duel.weapon(duel.weight + 1), duel.weapon(duel.weight, bonus=1), able("attack", "attack")]
    for change in changes:
        assert_no_more_harm_by_defense(before, duel.harms(duel.fight(ash=change)), change)
    assert_no_more_harm_by_defense(duel.harms(duel.fight(Ash=6)), before, "Death's Door")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bump_never_harms_less(seed):
    duel = Duel(seed)
    before = duel.harms(duel.fight())
    assert_no_more_harm_by_defense(before, duel.harms(duel.fight(ash=duel.edges())), "edges")
    for terms in ({"modifier": 1}, {"maneuver": "aim"}, {"maneuver": "all-out-attack"}):
        assert_no_more_harm_by_defense(before, duel.harms(duel.fight(), **terms), terms)


@pytest.mark.parametrize("seed", SEEDS)
def test_tactics_never_do_worse_for_having_a_shield_or_a_weapon(seed):
    duel = Duel(seed)
    own = duel.edges() | able(*duel.dice.sample(DEFENSES[1:], seed % 2))
    bare = own | {"shield": False, "attacks": []}
    before = odds(duel.fight(bram=bare, Ash=0, Bram=0)).mean_damage
    for gear in ({"shield": True}, armed()):
        assert odds(duel.fight(bram=bare | gear, Ash=0, Bram=0)).mean_damage <= before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mook_is_never_safer(seed):
    duel = Duel(seed)
    named, mook = (duel.fight(bram={"mook": is_mook}, Bram=0) for is_mook in (False, True))
    assert_no_more_harm(harm(named, "Ash", "Bram"), harm(mook, "Ash", "Bram"))
